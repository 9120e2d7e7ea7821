"""How a descriptor is declared. Names, sets, scaling and the reference page all come from here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from itertools import pairwise
from typing import Any, Self, TypeVar

_Compute = TypeVar("_Compute", bound=Callable[[Any], Any])
_LISTED = 10


class Aspect(Enum):
    """What a listener would say that a descriptor is about. `similar --by` takes these."""

    SPECTRUM = "spectrum"
    ENVELOPE = "envelope"
    PITCH = "pitch"
    TEXTURE = "texture"


ASPECTS = [aspect.value for aspect in Aspect]


class Scale(Enum):
    """How a quantity is best compared, which decides its form in the set "timbre"."""

    LINEAR = "by differences"
    RATIO = "by ratios"
    LEVEL = "follows the gain, so only its relative changes are timbre"
    NONE = "is no use to models"


@dataclass(frozen=True)
class Statistic:
    """A way of summing up a track over time."""

    name: str
    unit: str  # "{}" stands for the track's unit
    meaning: str
    steps: float = 1.0  # how many of a track's steps make one step of this statistic


STATISTICS = (
    Statistic("mean", "{}", "Mean, weighted by loudness"),
    Statistic("std", "{}", "Standard deviation, weighted by loudness"),
    Statistic("derivative", "{}/s", "Mean absolute change from frame to frame", 10),
    Statistic("correlation", "", "Correlation of the track with itself 46 ms later"),
    Statistic("slope", "{}/s", "Slope of a straight line fitted over time", 2),
    Statistic("modulation_rate", "Hz", "Frequency of the strongest 1-10 Hz wave in the sustain"),
    Statistic("modulation_depth", "{}", "Amplitude of that wave"),
)
EVERY_STATISTIC = tuple(statistic.name for statistic in STATISTICS)
MEAN, STD = ("mean",), ("std",)
MEAN_AND_STD = MEAN + STD


def between(edges: Iterable[float]) -> list[str]:
    """The bands between some edges, as parts of a series."""
    return [f"{low}-{high}" for low, high in pairwise(edges)]


@dataclass(frozen=True)
class Quantity:
    name: str
    unit: str
    meaning: str
    scale: Scale = Scale.LINEAR
    step: float = 0.0  # about the smallest amount that matters; logarithms level off below it
    series: tuple[str, str] | None = None  # if it is one of several, their names and meaning

    def numbered(self, parts: int | Sequence[str]) -> list[Self]:
        """One like this for each part, which takes the place of {} in the meaning."""
        parts = [str(n + 1) for n in range(parts)] if isinstance(parts, int) else parts
        listed = ", ".join(parts if len(parts) <= _LISTED else [*parts[:2], "…", parts[-1]])
        series = f"{self.name}_1 … {self.name}_{len(parts)}", self.meaning.format(listed)
        return [
            replace(self, name=f"{self.name}_{n}", meaning=self.meaning.format(part), series=series)
            for n, part in enumerate(parts, 1)
        ]


@dataclass(frozen=True)
class Value(Quantity):
    """One number for a whole sound."""

    cuidado: bool = False


@dataclass(frozen=True)
class Track(Quantity):
    """One number for each frame. The three tuples name its statistics in each set."""

    statistics: tuple[str, ...] = EVERY_STATISTIC
    timbre: tuple[str, ...] = ("mean", "correlation")  # the others mostly tell recordings apart
    cuidado: tuple[str, ...] = MEAN

    def numbered(self, parts: int | Sequence[str], in_cuidado: range | None = None) -> list[Self]:
        """Of these tracks, only the numbers `in_cuidado` are in that set."""
        return [
            track if in_cuidado is None or number in in_cuidado else replace(track, cuidado=())
            for number, track in enumerate(super().numbered(parts), 1)
        ]


@dataclass(frozen=True, eq=False)
class Measure:
    """A function of an `Analysis`, and what it returns: a row per track, or a number per value."""

    compute: Callable[[Any], Any]
    aspect: Aspect
    tracks: Sequence[Track] = ()
    values: Sequence[Value] = ()


@dataclass
class Family:
    """The measures of one module, gathered by its two decorators."""

    name: str
    aspect: Aspect  # unless a measure names another
    measures: list[Measure] = field(default_factory=list)

    def tracks(
        self, *tracks: Track, aspect: Aspect | None = None
    ) -> Callable[[_Compute], _Compute]:
        return self._register(aspect, tracks=tracks)

    def values(
        self, *values: Value, aspect: Aspect | None = None
    ) -> Callable[[_Compute], _Compute]:
        return self._register(aspect, values=values)

    def _register(self, aspect: Aspect | None, **declared: Any) -> Callable[[_Compute], _Compute]:
        def register(compute: _Compute) -> _Compute:
            self.measures.append(Measure(compute, aspect or self.aspect, **declared))
            return compute

        return register
