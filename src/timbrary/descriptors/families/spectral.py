"""The shape of each frame's magnitude spectrum, from 0 Hz to half the sample rate."""

import numpy as np

from timbrary.arrays import Floats
from timbrary.descriptors.declarations import Aspect, Family
from timbrary.descriptors.families.shape import shape_tracks, shapes
from timbrary.descriptors.front.analysis import Analysis

FAMILY = Family("spectral", Aspect.SPECTRUM)


@FAMILY.tracks(
    *shape_tracks(
        "spectral",
        "the spectrum",
        slope_step=1e-7,
        in_cuidado={
            "centroid": "slope",
            "spread": "std",
            "decrease": "derivative",
            "rolloff": "correlation",
            "variation": "std",
        },
        in_timbre=("mean", "derivative"),
        smooth=("centroid", "spread", "rolloff", "variation"),
    )
)
def spectral_shape(analysis: Analysis) -> Floats:
    spectra = analysis.spectra
    frames, bins = spectra.magnitudes.shape
    return shapes(spectra.frequencies[None], spectra.magnitudes, np.full(frames, bins))
