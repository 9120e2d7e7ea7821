"""The amplitude envelope, and where its attack and sustain lie. Times count from the onset."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from timbrary.arrays import Floats
from timbrary.audio.levels import after_last_reaching, first_reaching, peak
from timbrary.descriptors.front.frames import Signal
from timbrary.kernels import kernel

STEP_SECONDS = 64 / 44100
SUSTAIN_LEVEL = 0.4
_SMOOTHING_SECONDS = 0.02  # a Hann window this long is 6 dB down at 50 Hz
_TOP = 0.98  # ripple puts the very maximum anywhere on a plateau


@dataclass(frozen=True)
class Envelope:
    """Amplitude, scaled to a maximum of 1, every STEP_SECONDS from `start`."""

    levels: Floats
    start: float = 0.0

    @cached_property
    def times(self) -> Floats:
        return self.start + STEP_SECONDS * np.arange(len(self.levels), dtype=float)

    @cached_property
    def rise_times(self) -> list[float]:
        """When the envelope first reaches 0.1, 0.2 and so on up to 1."""
        return [self.start + STEP_SECONDS * step for step in _rise_steps(self.levels).tolist()]

    @cached_property
    def attack(self) -> tuple[float, float]:
        """Start and end by the weakest-effort method, which ignores slow creep at either end."""
        times = self.rise_times
        efforts = [later - earlier for earlier, later in pairwise(times)]
        limit = 3 * sum(efforts[2:6]) / 4
        first = max((i + 1 for i in range(3) if efforts[i] > limit), default=0)
        last = min((i for i in range(4, 9) if efforts[i] > limit), default=9)
        # The envelope is rising, so its extremes lie a quarter of an effort further out.
        return times[first] - efforts[first] / 4, times[last] + efforts[last - 1] / 4

    @cached_property
    def sustain(self) -> tuple[float, float]:
        """From midway between the attack's end and the maximum to the last time above 0.4."""
        start = (self.attack[1] + self.rise_times[-1]) / 2
        return start, max(start, self.times[self.span_above(SUSTAIN_LEVEL).stop - 1])

    def span_above(self, level: float) -> slice:
        """From the first to the last point that reaches a level."""
        return slice(first_reaching(self.levels, level), after_last_reaching(self.levels, level))


def span_between(times: Floats, start: float, end: float) -> slice:
    return slice(int(times.searchsorted(start)), int(times.searchsorted(end, "right")))


def find_envelope(signal: Signal, pitch: float) -> Envelope:
    """The root of the smoothed power. Smoothing spans two periods, so low notes leave no ripple."""
    seconds = 2 / pitch if pitch < 2 / _SMOOTHING_SECONDS else _SMOOTHING_SECONDS
    half = int(seconds / STEP_SECONDS / 2)
    power = _block_power(signal.samples, round(STEP_SECONDS * signal.rate))
    return Envelope(_smooth_root(power, half, seconds), start=-half * STEP_SECONDS)


@kernel
def _block_power(samples: Floats, step: int) -> Floats:
    """Power every `step` samples, under triangles: rectangles would alias ripple into tremolo."""
    power = np.zeros(len(samples) // step + 2, np.float32)
    ramp = np.empty(step, np.float32)
    for n in range(step):
        ramp[n] = n / step
    for b in range(len(power) - 1):
        block = samples[b * step : (b + 1) * step]
        whole = later = np.float32(0)
        for n in range(len(block)):
            whole += block[n] * block[n]
            later += block[n] * block[n] * ramp[n]
        power[b] += whole - later
        power[b + 1] += later
    return power


@kernel
def _smooth_root(power: Floats, half: int, seconds: float) -> Floats:
    levels = np.zeros(len(power) + 2 * half, np.float32)
    for shift in range(2 * half + 1):
        weight = np.float32(1 + np.cos(2 * np.pi * STEP_SECONDS / seconds * (shift - half)))
        shifted = levels[shift:]
        for n in range(len(power)):
            shifted[n] += weight * power[n]
    top = np.float32(peak(levels))
    for n in range(len(levels)):
        levels[n] = np.sqrt(levels[n] / top)
    return levels


@kernel
def _rise_steps(levels: Floats) -> Floats:
    steps, n = np.empty(10), 0
    for tenth in range(10):
        target = min((tenth + 1) / 10, _TOP)
        n += first_reaching(levels[n:-1], target)
        steps[tenth] = n - (levels[n] - target) / (levels[n] - (levels[n - 1] if n else 0))
    return steps
