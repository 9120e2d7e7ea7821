"""The methods that `train` and `evaluate` offer. Each is an estimator at its default settings.

`--help` lists them, so nothing is imported here until it is needed.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from timbrary.descriptors.sets import Selection
from timbrary.errors import TimbraryError

if TYPE_CHECKING:
    from timbrary.arrays import Floats, Labels
    from timbrary.learn.model import Model

# Each with its usual set of descriptors.
METHODS = {
    "auto": "timbre",
    "gaussian": "cuidado",
    "gaussian-da": "cuidado",
    "gaussian-mi": "cuidado",
    "rbf": "park",
    "ebf": "park",
    "hierarchical": "timbre",
}


@dataclass(frozen=True)
class Method:
    name: str
    descriptors: Selection

    @classmethod
    def named(cls, name: str, descriptors: Selection | None = None) -> Self:
        from timbrary.descriptors.catalogue import descriptor_names

        if name not in METHODS:
            raise TimbraryError(f"There is no method {name!r}; choose from {', '.join(METHODS)}.")
        chosen = METHODS[name] if descriptors is None else descriptors
        names = descriptor_names(chosen)
        return cls(name, chosen if isinstance(chosen, str) else names)

    def fit(self, X: "Floats", y: "Labels", groups: "Labels | None" = None) -> "Model":
        """`groups` says which rows are near twins."""
        from timbrary.learn import detector, gaussians, growth, hierarchy, prototypes, selection

        match self.name:
            case "auto" if detector.REST in y:
                return detector.Detector.fit(X, y)
            case "gaussian":
                return gaussians.Gaussians.fit(X, y)
            case "gaussian-da":
                return selection.Selected.fit(X, y, selection.by_discriminant_weight(X, y).columns)
            case "gaussian-mi":
                return selection.Selected.fit(X, y, selection.by_mutual_information(X, y).columns)
            case "rbf":
                return growth.Growth("radial").fit(X, y, groups)
            case "ebf":
                return growth.Growth("elliptical").fit(X, y, groups)
            case "hierarchical":
                return hierarchy.Hierarchy.fit(X, y)
        return prototypes.Prototypes.fit(X, y)
