"""Which columns set classes apart, and which decided one row. It works for any model."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from timbrary.arrays import Floats, Integers, Labels
from timbrary.learn.hierarchy import Hierarchy
from timbrary.learn.model import Model
from timbrary.learn.selection import Selected, by_inertia_ratio, scaled_inertia

SHOWN = 8


@dataclass(frozen=True)
class Profile:
    """What a model's examples were like. Rows follow its classes."""

    separating: Integers  # columns, each the best at what those before it leave unsaid
    separations: Floats  # the share of each one's variance that lies between classes
    typical: Floats  # medians of all columns, as the model takes them
    typical_in_units: Floats

    @classmethod
    def of(cls, model: Model, X: Floats, in_units: Floats, y: Labels) -> Self:
        members = np.unique(y, return_inverse=True)[1]
        used = _columns_used(model, X.shape[1])
        best = used[by_inertia_ratio(X[:, used], members, SHOWN).columns]
        ratios = scaled_inertia(X[:, best], members).ratios
        return cls(best, ratios, medians(X, members), medians(in_units, members))


def evidence(model: Model, profile: Profile, row: Floats, winner: int, rival: int) -> Floats:
    """How much each column adds to the log odds of `winner` over `rival`.

    That is the fall in the odds when its value is replaced by a typical one, averaged over the two
    classes. In a linear model, it is the column's weight times its distance from their midpoint.
    """

    def log_odds(rows: Floats) -> Floats:
        logs = model.log_probabilities(rows)
        return logs[:, winner] - logs[:, rival]

    is_replaced = np.eye(len(row), dtype=bool)
    without = [log_odds(np.where(is_replaced, profile.typical[k], row)) for k in (winner, rival)]
    return np.asarray(log_odds(row[None]) - np.mean(without, axis=0))


def _columns_used(model: Model, columns: int) -> Integers:
    match model:
        case Selected():
            return model.columns
        case Hierarchy():
            return np.unique(np.concatenate([node.model.columns for node in model.nodes]))
    return np.arange(columns)


def medians(X: Floats, members: Integers) -> Floats:
    """NaN where most of a class has no value, as for the pitch of hi-hats."""
    found = []
    for k in range(members.max() + 1):
        ordered = np.sort(X[members == k], axis=0)  # NaN comes last
        known = np.count_nonzero(~np.isnan(ordered), axis=0)
        middle = np.take_along_axis(ordered, np.array([(known - 1) // 2, known // 2]), axis=0)
        found.append(np.where(2 * known >= len(ordered), middle.mean(axis=0), np.nan))
    return np.array(found)
