"""The results that several commands share. Each other result is in its command's own module.

Every field of a result is also a key of that command's JSON.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    path: str
    reason: str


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
class Change:
    taxonomy: str
    summary: str
    sounds: int  # whose label it changed
