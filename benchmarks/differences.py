"""One tone in each tool, at its defaults: `python benchmarks/differences.py`.

The tone is ten harmonics of 220 Hz, with amplitudes 1/h, for two seconds at 44.1 kHz.
"""

import essentia.standard as es
import numpy as np
from librosa import feature
from timing import print_table

import timbrary

RATE, FRAME = 44100, 2048
times = np.arange(2 * RATE) / RATE
tone = sum(np.sin(2 * np.pi * 220 * h * times) / h for h in range(1, 11)).astype(np.float32)

own = timbrary.describe(tone, RATE)
frame = tone[RATE : RATE + FRAME]
spectrum = es.Spectrum()(es.Windowing()(frame))
spread, _, kurtosis = es.DistributionShape()(es.CentralMoments(range=RATE / 2)(spectrum))
harmonics = es.HarmonicPeaks()(*es.SpectralPeaks(minFrequency=20)(spectrum), 220)

rows = {
    "spectral_centroid": (
        np.median(feature.spectral_centroid(y=tone, sr=RATE)),
        es.Centroid(range=RATE / 2)(spectrum),
    ),
    "spectral_spread": (np.median(feature.spectral_bandwidth(y=tone, sr=RATE)), spread),
    "spectral_kurtosis": (None, kurtosis),
    "spectral_rolloff": (
        np.median(feature.spectral_rolloff(y=tone, sr=RATE)),
        es.RollOff()(spectrum),
    ),
    "spectral_decrease": (None, es.Decrease()(spectrum)),
    "zero_crossing_rate": (
        np.median(feature.zero_crossing_rate(tone)),
        es.ZeroCrossingRate()(frame),
    ),
    "energy": (np.median(feature.rms(y=tone)), es.Energy()(frame)),
    "odd_to_even_ratio": (None, es.OddToEvenHarmonicEnergyRatio()(*harmonics)),
    "mfcc_1": (np.median(feature.mfcc(y=tone, sr=RATE)[1]), es.MFCC()(spectrum)[1][1]),
}
print_table(
    ["", "Timbrary", "librosa", "Essentia"],
    [
        [f"`{name}`", *("" if v is None else f"{v:.4g}" for v in (own[f"{name}.mean"], *theirs))]
        for name, theirs in rows.items()
    ],
)
