"""The sounds that an evaluation works on."""

from dataclasses import dataclass

from timbrary.arrays import Floats, Labels


@dataclass(frozen=True)
class Dataset:
    """A row for each distinct audio, so that no copy can sit on the other side of a split."""

    title: str
    names: list[str]
    X: Floats
    y: Labels
    folds: Labels | None = None
    groups: Labels | None = None
