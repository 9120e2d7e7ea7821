"""Put a model's profile, and the evidence in one file, into descriptors' names and units."""

import math
from typing import Any

from timbrary.arrays import Floats
from timbrary.descriptors.catalogue import select
from timbrary.descriptors.declarations import Aspect
from timbrary.descriptors.subsets import for_models, in_units
from timbrary.learn.detector import REST
from timbrary.learn.explanation import SHOWN, evidence
from timbrary.library.files import describe_one
from timbrary.library.models import Trained
from timbrary.library.results import Decision, Explanation, Reason, Separator
from timbrary.library.store import Database

_AGAINST = 3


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
    aspects = dict.fromkeys((aspect.value for aspect in Aspect), 0.0)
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
