"""Look at a fitted model's columns through their discriminant axes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from timbrary.arrays import Floats, Integers, Labels
from timbrary.learn.gaussians import Gaussians
from timbrary.learn.hierarchy import Hierarchy
from timbrary.learn.model import Model
from timbrary.learn.prototypes import DEFAULT_SHRINKAGE
from timbrary.learn.selection import Selected


@dataclass(frozen=True)
class View:
    node: str  # a fork of a hierarchy, or empty for the whole taxonomy
    columns: Integers
    weights: Floats  # (columns, axes), as shares of each axis's largest
    points: Floats  # (sounds, axes)
    labels: Labels


def views(model: Model, X: Floats, y: Labels) -> Iterator[View]:
    """One for each choice that the model makes. A model without such axes borrows some."""
    match model:
        case Hierarchy():
            members = model.classes.searchsorted(y)
            for node in model.nodes:
                rows, labels = node.examples(members)
                yield _view(node.path, node.model, X[rows], labels)
        case Selected():
            yield _view("", model, X, y)
        case _:
            if not isinstance(model, Gaussians):
                model = Gaussians.fit(X, y, shrinkage=DEFAULT_SHRINKAGE)
            yield _view("", Selected(np.arange(X.shape[1]), model), X, y)


def _view(node: str, model: Selected, X: Floats, y: Labels) -> View:
    projection = model.gaussians.projection
    weights = projection.axes / np.abs(projection.axes).max(axis=0)
    return View(node, model.columns, weights, projection.apply(X[:, model.columns]), y)
