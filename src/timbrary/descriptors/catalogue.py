"""Every descriptor by name, and the named sets."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache

from timbrary.descriptors.declarations import STATISTICS, Measure, Scale, Statistic, Track, Value
from timbrary.descriptors.families import (
    energy,
    formant,
    harmonic,
    motion,
    onset,
    park,
    perceptual,
    rhythm,
    settling,
    spectral,
    temporal,
    texture,
)
from timbrary.descriptors.sets import SETS, Selection
from timbrary.errors import TimbraryError

# Raise this with any change to the names, order or values of "all", or to the scaling of "timbre".
ANALYSIS_VERSION = 1

_OF_THE_PAPERS = (temporal, energy, spectral, harmonic, perceptual, park)
_OTHERS = (texture, formant, onset, settling, motion, rhythm)
FAMILIES = tuple(module.FAMILY for module in _OF_THE_PAPERS + _OTHERS)


@dataclass(frozen=True)
class Descriptor:
    """One column: a value, or one statistic of a track."""

    family: str
    measure: Measure
    source: Value | Track
    statistic: Statistic | None = None

    @property
    def name(self) -> str:
        return self.source.name + (f".{self.statistic.name}" if self.statistic else "")

    @property
    def unit(self) -> str:
        if self.statistic is None:
            return self.source.unit
        unit = self.statistic.unit.format(self.source.unit)
        return ("1" if unit.startswith("/") else "") + unit.replace("/s/s", "/s²")

    @property
    def meaning(self) -> str:
        """A track's meaning stands for its mean; any other statistic adds its own."""
        if self.statistic is None or self.statistic.name == "mean":
            return self.source.meaning
        return f"{self.source.meaning}. {self.statistic.meaning}"

    @property
    def in_cuidado(self) -> bool:
        if isinstance(self.source, Track) and self.statistic:
            return self.statistic.name in self.source.cuidado
        return bool(self.source.cuidado)

    @property
    def in_timbre(self) -> bool:
        source = self.source
        if isinstance(source, Track) and self.statistic:
            is_level = source.scale is Scale.LEVEL and self.statistic.name == "mean"
            if is_level or self.statistic.name not in source.timbre:
                return False
        return source.scale is not Scale.NONE


def _declared() -> Iterator[Descriptor]:
    for family in FAMILIES:
        for measure in family.measures:
            for value in measure.values:
                yield Descriptor(family.name, measure, value)
            for track in measure.tracks:
                for statistic in STATISTICS:
                    if statistic.name in track.statistics:
                        yield Descriptor(family.name, measure, track, statistic)


ALL = {descriptor.name: descriptor for descriptor in _declared()}


def select(selection: Selection) -> dict[str, Descriptor]:
    """The columns of a set or of a list of names, each with the descriptor behind it."""
    return _select(selection if isinstance(selection, str) else tuple(selection))


def descriptor_names(descriptors: Selection = "all") -> list[str]:
    """The names in a set, in the order of its columns."""
    return list(select(descriptors))


@cache
def _select(selection: str | tuple[str, ...]) -> dict[str, Descriptor]:
    match selection:
        case "all":
            return ALL
        case "timbre":
            return {name: found for name, found in ALL.items() if found.in_timbre}
        case "cuidado":
            return {name: found for name, found in ALL.items() if found.in_cuidado}
        case "park":
            return {name: ALL[original] for name, original in park.TWELVE.items()}
        case str():
            raise TimbraryError(f"There is no set {selection!r}; choose from {', '.join(SETS)}.")
    if not selection:
        raise TimbraryError("Name a set, or at least one descriptor.")
    for name in selection:
        if name not in ALL:
            hints = "".join(f"; did you mean {n!r}?" for n in get_close_matches(name, ALL, 1, 0.4))
            raise TimbraryError(f"There is no descriptor {name!r}{hints or '.'}")
    return {name: ALL[name] for name in selection}
