"""The descriptors that need no training to understand, in a listener's words."""

from typing import NamedTuple


class Words(NamedTuple):
    title: str
    more: str  # completes "this is … than that"


PLAIN = {
    "spectral_centroid.mean": Words("Brightness", "brighter"),
    "dominant_frequency": Words("Strongest frequency", "tuned higher"),
    "pitch": Words("Pitch", "higher in pitch"),
    "attack_time": Words("Attack", "slower to rise"),
    "effective_duration": Words("Body", "longer at full strength"),
    "temporal_centroid": Words("Centre in time", "more drawn out"),
    "periodicity.mean": Words("Tonality", "more tonal"),
    "roughness.mean": Words("Roughness", "rougher"),
    "spectral_spread.mean": Words("Bandwidth", "wider in frequency"),
    "spectral_flux.mean": Words("Movement", "more restless"),
    "vibrato_depth": Words("Vibrato", "deeper in vibrato"),
}
