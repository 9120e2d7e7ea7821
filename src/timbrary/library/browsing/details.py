"""All that is shown of one file, and what is needed to play it or to find its like."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from timbrary.descriptors.audition import matching_gain
from timbrary.descriptors.catalogue import ALL
from timbrary.descriptors.plain import PLAIN
from timbrary.descriptors.subsets import for_models, in_units
from timbrary.errors import TimbraryError
from timbrary.learn.detector import REST
from timbrary.library import explaining, labels, models
from timbrary.library.browsing.pages import one_file, outlines
from timbrary.library.browsing.view import Example
from timbrary.library.derived import vectors
from timbrary.library.explaining import Decision
from timbrary.library.store import Database

_LIKELIEST = 4


@dataclass(frozen=True)
class Fact:
    title: str
    name: str
    unit: str
    meaning: str
    value: float | None


@dataclass(frozen=True)
class Chance:
    label: str
    probability: float


@dataclass(frozen=True)
class Details:
    facts: list[Fact]
    chances: list[Chance]  # of the likeliest classes
    decision: Decision | None  # None without a model, or without current descriptors


class Audition(NamedTuple):
    path: str
    onset: float
    gain: float


def details(db: Database, file: int, taxonomy: str) -> Details:
    row, trained = one_file(db, file), models.current(db, taxonomy)
    values = vectors(db, sounds := np.array([row.sound]))
    facts = [
        Fact(words.title, name, ALL[name].unit, ALL[name].meaning, explaining.known(value))
        for (name, words), value in zip(PLAIN.items(), in_units(values, [*PLAIN])[0], strict=True)
    ]
    if not (trained and trained.is_stored) or np.isnan(values).all():
        return Details(facts, [], None)
    model = trained.judge.model
    chances = np.exp(model.log_probabilities(for_models(values, trained.method.descriptors))[0])
    likeliest = [
        Chance(str(model.classes[k]), float(chances[k]))
        for k in (-chances).argsort(kind="stable")[:_LIKELIEST]
        if model.classes[k] != REST
    ]
    own = labels.of_sounds(db, taxonomy, sounds).get(row.sound)
    return Details(facts, likeliest, explaining.decide(trained, row.path, values[0], own))


def audition(db: Database, file: int) -> Audition:
    row = one_file(db, file)
    [outline] = outlines(db, sounds := np.array([row.sound]))
    return Audition(row.path, outline.onset, matching_gain(vectors(db, sounds)[0], outline.peak))


def example(db: Database, file: int) -> Example:
    row = one_file(db, file)
    if np.isnan(values := vectors(db, np.array([row.sound]))[0]).all():
        raise TimbraryError("That sound must be analysed again; scan its folder.")
    return Example(values, row.path)
