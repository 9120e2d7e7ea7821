"""The methods that `train` and `evaluate` offer. Each is an estimator at its default settings."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from timbrary.arrays import Floats, Labels
from timbrary.descriptors.catalogue import Selection, select
from timbrary.errors import TimbraryError
from timbrary.learn.detector import REST, Detector
from timbrary.learn.gaussians import Gaussians
from timbrary.learn.growth import Growth
from timbrary.learn.hierarchy import Hierarchy
from timbrary.learn.model import Model
from timbrary.learn.prototypes import Prototypes
from timbrary.learn.selection import Selected, by_discriminant_weight, by_mutual_information

# Takes a matrix, its labels, and which of its rows are near twins.
Fit = Callable[[Floats, Labels, Labels | None], Model]

# Each with its usual set of descriptors.
METHODS: dict[str, tuple[str, Fit]] = {
    "auto": ("timbre", lambda X, y, _: Detector.fit(X, y) if REST in y else Prototypes.fit(X, y)),
    "gaussian": ("cuidado", lambda X, y, _: Gaussians.fit(X, y)),
    "gaussian-da": (
        "cuidado",
        lambda X, y, _: Selected.fit(X, y, by_discriminant_weight(X, y).columns),
    ),
    "gaussian-mi": (
        "cuidado",
        lambda X, y, _: Selected.fit(X, y, by_mutual_information(X, y).columns),
    ),
    "rbf": ("park", Growth("radial").fit),
    "ebf": ("park", Growth("elliptical").fit),
    "hierarchical": ("timbre", lambda X, y, _: Hierarchy.fit(X, y)),
}


@dataclass(frozen=True)
class Method:
    name: str
    descriptors: Selection

    @classmethod
    def named(cls, name: str, descriptors: Selection | None = None) -> Self:
        if name not in METHODS:
            raise TimbraryError(f"There is no method {name!r}; choose from {', '.join(METHODS)}.")
        chosen = METHODS[name][0] if descriptors is None else descriptors
        names = list(select(chosen))
        return cls(name, chosen if isinstance(chosen, str) else names)

    def fit(self, X: Floats, y: Labels, groups: Labels | None = None) -> Model:
        return METHODS[self.name][1](X, y, groups)
