"""What a `Library` returns. Each field is also a key of the matching command's JSON."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    path: str
    reason: str


@dataclass(frozen=True)
class ScanReport:
    analysed: int
    unchanged: int
    failed: int
    removed: int  # deleted from disk, or found again at another path
    offline: int
    failures: list[Problem]
    warnings: list[Problem]  # of the files analysed in this scan


@dataclass(frozen=True)
class Taxonomy:
    name: str
    classes: dict[str, int]  # how many sounds have each label
    trained: bool


@dataclass(frozen=True)
class Status:
    library: str
    sounds: int  # files that were analysed, the offline ones included
    offline: int
    failed: int
    folders: list[str]
    taxonomies: list[Taxonomy]
    failures: list[Problem]


@dataclass(frozen=True)
class Match:
    path: str
    duration: float
    offline: bool


@dataclass(frozen=True)
class Neighbour(Match):
    distance: float


@dataclass(frozen=True)
class Labelling:
    taxonomy: str
    labelled: int  # files
    failures: list[Problem]


@dataclass(frozen=True)
class Training:
    taxonomy: str
    classes: dict[str, int]  # how many sounds it learned each class from
    failures: list[Problem]


@dataclass(frozen=True)
class Classification:
    path: str
    label: str | None
    confidence: float | None
    probabilities: dict[str, float]
    source: str | None  # "model", or "label" where a person has labelled this audio
    error: str | None = None


@dataclass(frozen=True)
class Demo:
    scan: ScanReport
    training: Training
    classifications: list[Classification]  # of sounds held back from training
    truth: dict[str, str]  # the right class for each of those
    query: str
    neighbours: list[Neighbour]
