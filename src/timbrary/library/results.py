"""What a `Library` returns. Each field is also a key of the matching command's JSON."""

from dataclasses import dataclass, field

from timbrary.descriptors.catalogue import Selection
from timbrary.evaluation.scores import Scores


@dataclass(frozen=True)
class Problem:
    path: str
    reason: str


@dataclass(frozen=True)
class ScanReport:
    analysed: int
    unchanged: int
    failed: int
    moved: int  # of the unchanged files
    removed: int  # deleted from disk
    offline: int
    failures: list[Problem]
    warnings: list[Problem]  # of the files analysed in this scan


@dataclass(frozen=True)
class TaxonomySummary:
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
    taxonomies: list[TaxonomySummary]
    failures: list[Problem]


@dataclass(frozen=True)
class Match:
    path: str
    duration: float
    offline: bool
    label: str | None  # in the built-in taxonomy
    confidence: float
    kind: str | None
    note: str | None
    character: list[str]
    description: str  # the text embedded in the file


@dataclass(frozen=True)
class Suggestion:
    path: str
    label: str | None  # the model's guess
    confidence: float


@dataclass(frozen=True)
class Neighbour(Match):
    distance: float


@dataclass(frozen=True)
class Labelling:
    taxonomy: str
    labelled: int  # files
    failures: list[Problem]


@dataclass(frozen=True)
class Change:
    taxonomy: str
    summary: str
    sounds: int  # whose label it changed


@dataclass(frozen=True)
class Duplicates:
    identical: bool  # or else near copies
    paths: list[str]
    offline: list[str]  # those of the paths


@dataclass(frozen=True)
class Placement:
    path: str
    target: str


@dataclass(frozen=True)
class Export:
    destination: str
    exported: int
    present: int  # files that the folder held already
    placements: list[Placement]  # of copies or links
    failures: list[Problem]


@dataclass(frozen=True)
class Training:
    taxonomy: str
    method: str
    descriptors: Selection
    classes: dict[str, int]  # how many sounds it learned each class from
    failures: list[Problem]


@dataclass(frozen=True)
class Evaluation(Scores):
    method: str
    descriptors: Selection
    sounds: int  # copies of the same audio count once
    failures: list[Problem]


@dataclass(frozen=True)
class Trait:
    """A descriptor, in its physical unit. None stands for a value that cannot be measured."""

    name: str
    unit: str
    meaning: str
    typical: dict[str, float | None]  # each class's median


@dataclass(frozen=True)
class Separator(Trait):
    separation: float  # the share of its variance that lies between the classes


@dataclass(frozen=True)
class Reason(Trait):
    value: float | None
    evidence: float  # what it adds to the log odds of the answer over the runner-up


@dataclass(frozen=True)
class Decision:
    path: str
    label: str  # the model's answer
    probability: float
    runner_up: str
    your_label: str | None
    reasons: list[Reason]  # the strongest for the answer, then the strongest against
    aspects: dict[str, float]  # the evidence of all descriptors, summed for each aspect


@dataclass(frozen=True)
class Explanation:
    taxonomy: str
    method: str
    separators: list[Separator]
    decision: Decision | None  # given a file


@dataclass(frozen=True)
class Classification:
    path: str
    label: str | None  # a class, a parent of classes, or None for an unknown sound
    confidence: float | None
    probabilities: dict[str, float]
    source: str | None  # "model", or "label" where a person has labelled this audio
    kind: str | None = None
    note: str | None = None
    character: list[str] = field(default_factory=list)
    error: str | None = None


@dataclass(frozen=True)
class Demo:
    scan: ScanReport
    training: Training
    classifications: list[Classification]  # of sounds held back from training
    truth: dict[str, str]  # the right class for each of those
    query: str
    neighbours: list[Neighbour]
