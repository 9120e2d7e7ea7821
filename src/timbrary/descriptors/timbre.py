"""Derive the set "timbre" from the set "all", with no constant learned from any sounds.

A skewed quantity x becomes asinh(x / step): linear below its step, logarithmic above, and defined
for zero and negative values. Where a track is compared by ratios, the step of its variations
grows with its mean, which also removes the gain from tracks of level.
"""

from functools import cache

import numpy as np

from timbrary.arrays import Floats, Integers
from timbrary.descriptors.catalogue import ALL, Descriptor, select
from timbrary.descriptors.declarations import Scale

_RELATIVE_STEP = 0.02


def to_timbre(everything: Floats) -> Floats:
    """Convert one row or many."""
    columns, bent, means, fixed, relative = _recipe()
    timbre = everything.take(columns, axis=-1)
    steps = fixed + relative * np.abs(everything.take(means, axis=-1))
    timbre[..., bent] = np.arcsinh(timbre.take(bent, axis=-1) / steps)
    return timbre


@cache
def _recipe() -> tuple[Integers, Integers, Integers, Floats, Floats]:
    places = {name: place for place, name in enumerate(ALL)}
    columns, bent, means, steps = [], [], [], []
    for place, (name, descriptor) in enumerate(select("timbre").items()):
        columns.append(places[name])
        if step := _step(descriptor):
            bent.append(place)
            means.append(places.get(f"{descriptor.source.name}.mean", places[name]))
            steps.append(step)
    fixed, relative = np.array(steps, np.float32).T
    return np.array(columns), np.array(bent), np.array(means), fixed, relative


def _step(descriptor: Descriptor) -> tuple[float, float] | None:
    """The step's fixed part and its share of the track's mean; None to leave the value alone."""
    source, statistic = descriptor.source, descriptor.statistic
    if statistic is None or statistic.name == "mean":
        return (source.step, 0) if source.scale is Scale.RATIO else None
    if "{}" not in statistic.unit:
        return None
    if source.scale is Scale.LINEAR:
        return statistic.steps * source.step, 0
    return statistic.steps * _RELATIVE_STEP * source.step, statistic.steps * _RELATIVE_STEP
