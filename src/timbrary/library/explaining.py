"""Put a model's profile, and the evidence in one file, into descriptors' names and units."""

import math
from dataclasses import dataclass
from typing import Any

from timbrary.arrays import Floats
from timbrary.descriptors.catalogue import select
from timbrary.descriptors.declarations import ASPECTS
from timbrary.descriptors.subsets import for_models, in_units
from timbrary.learn.detector import REST
from timbrary.learn.explanation import SHOWN, evidence
from timbrary.library.files import describe_one
from timbrary.library.models import Trained
from timbrary.library.store import Database

_AGAINST = 3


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


def explain(db: Database, trained: Trained, path: str | None) -> Explanation:
    profile = trained.judge.profile
    separators = [
        Separator(**_trait(trained, column), separation=float(separation))
        for column, separation in zip(profile.separating, profile.separations, strict=True)
    ]
    decision = None
    if path is not None:
        parent, digest = describe_one(db, path, trained.set_name)
        decision = decide(trained, path, parent, trained.own_label(db, digest))
    return Explanation(trained.name, trained.method.name, separators, decision)


def decide(trained: Trained, path: str, parent: Floats, own_label: str | None) -> Decision:
    """From a row of the set that holds the model's descriptors."""
    model, descriptors = trained.judge.model, trained.method.descriptors
    X = for_models(parent[None], descriptors).astype(float)
    values = in_units(parent[None], descriptors)[0]
    logs = model.log_probabilities(X)[0]
    winner, rival = (-logs).argsort(kind="stable")[:2]
    weights = evidence(model, trained.judge.profile, X[0], winner, rival).round(9)
    order = weights.argsort(kind="stable")
    strongest = [column for column in order[::-1][:SHOWN] if weights[column] > 0]
    strongest += [column for column in order[:_AGAINST] if weights[column] < 0]
    reasons = [
        Reason(
            **_trait(trained, column), value=known(values[column]), evidence=float(weights[column])
        )
        for column in strongest
    ]
    label, runner_up = (_class_names(trained)[place] for place in (winner, rival))
    aspects = dict.fromkeys(ASPECTS, 0.0)
    for descriptor, weight in zip(select(descriptors).values(), weights.tolist(), strict=True):
        aspects[descriptor.measure.aspect.value] += weight
    return Decision(path, label, math.exp(logs[winner]), runner_up, own_label, reasons, aspects)


def _trait(trained: Trained, column: int) -> dict[str, Any]:
    name, descriptor = list(select(trained.method.descriptors).items())[column]
    medians = map(known, trained.judge.profile.typical_in_units[:, column])
    return {
        "name": name,
        "unit": descriptor.unit,
        "meaning": descriptor.meaning,
        "typical": dict(zip(_class_names(trained), medians, strict=True)),
    }


def _class_names(trained: Trained) -> list[str]:
    return ["(the rest)" if name == REST else name for name in trained.judge.model.classes.tolist()]


def known(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
