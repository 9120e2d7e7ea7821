"""Each frame's mean square, where full scale is 1, and its harmonic and noisy parts."""

import numpy as np

from timbrary.arrays import Floats
from timbrary.descriptors.declarations import Aspect, Family, Scale, Track
from timbrary.descriptors.front.analysis import Analysis

FAMILY = Family("energy", Aspect.ENVELOPE)


@FAMILY.tracks(
    Track("energy", "FS²", "Mean square of the waveform", Scale.LEVEL, cuidado=("mean", "slope"))
)
def energy(analysis: Analysis) -> Floats:
    return analysis.spectra.energy[None] * analysis.gain**2


@FAMILY.tracks(
    Track(
        "harmonic_energy",
        "FS²",
        "Energy in the harmonics; 0 in an unpitched frame",
        Scale.NONE,
        cuidado=("mean", "modulation_depth"),
    ),
    Track("noise_energy", "FS²", "Energy outside the harmonics", Scale.NONE),
)
def energy_parts(analysis: Analysis) -> Floats:
    share = analysis.harmonics.share
    return energy(analysis) * np.array([share, 1 - share])
