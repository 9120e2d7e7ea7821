"""Reproduce both papers' tables: `python benchmarks/papers.py CORPORA [SEED]`.

Scores are plain accuracy in per cent, over 10 random splits and then on the task's own folds.
The splits are those of `timbrary evaluate`, and every step is fitted inside each.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from scoring import Task, column
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC

from timbrary import DescriptorExtractor
from timbrary.evaluation.dataset import Dataset
from timbrary.evaluation.protocols import RandomSplits, plan
from timbrary.learn import (
    DiscriminantSelector,
    GaussianClassifier,
    InertiaRatioSelector,
    MutualInformationSelector,
    RBFNetwork,
)
from timbrary.learn.scaling import Scaler

PARK_COOK = {"RBF": "71 / 88", "EBF": "67 / 85"}
PEETERS_RODET = {
    "All descriptors": ("96 / 89 / 86", "passthrough"),
    "Discriminant selection": ("96 / 84 / 84", DiscriminantSelector()),
    "Mutual information": ("98 / 87 / 81", MutualInformationSelector()),
    "The same, with β = 0.5": ("", MutualInformationSelector(beta=0.5)),
    "Inertia ratio": ("", InertiaRatioSelector()),
}


class Experiment:
    def __init__(self, file, descriptors, targets, test_size, seed):
        task = Task.read(file)
        X = DescriptorExtractor(descriptors, n_jobs=-1).transform(task.paths)
        data = Dataset(file.name, list(task.paths), X, task.labels, task.folds, task.groups)
        self.datasets = [replace(data, y=column(file, target)) for target in targets]
        self.splits, self.seed = RandomSplits(10, test_size), seed
        print(f"\n{file.stem}: {' / '.join(targets)}")
        print("Method | Published | Random splits | Own folds | Centroids or descriptors")

    def run(self, title, published, fit, size):
        on_splits = [self.trials(data, self.splits, fit, size) for data in self.datasets]
        on_folds = [self.trials(data, None, fit, size) for data in self.datasets]
        cells = (
            (f"{100 * accuracy:.1f}" for accuracy, _ in on_splits),
            (f"{100 * accuracy:.1f}" for accuracy, _ in on_folds),
            (f"{mean_size:.0f}" for _, mean_size in on_splits),
        )
        print(title, published, *map(" / ".join, cells), sep=" | ", flush=True)

    def trials(self, data, splits, fit, size):
        protocol, is_right, sizes = plan(data, splits, self.seed), [], []
        for held in protocol.held_out:
            groups = None if protocol.groups is None else protocol.groups[~held]
            model = fit(data.X[~held], data.y[~held], groups)
            is_right.extend(model.predict(data.X[held]) == data.y[held])
            sizes.append(size(model))
        return np.mean(is_right), np.mean(sizes)


def park_and_cook(corpora, seed):
    experiment = Experiment(corpora / "park12.csv", "park", ["label", "family"], 0.2, seed)
    for (name, published), basis in zip(PARK_COOK.items(), ("radial", "elliptical"), strict=True):

        def as_many(X, y, groups, basis=basis):
            count = len(RBFNetwork(basis).fit(X, y, groups).centres_)
            return RBFNetwork(basis, n_centroids=count, max_rounds=0).fit(X, y, groups)

        for title, cited, fit in (
            (f"{name} with NCC", published, RBFNetwork(basis).fit),
            ("Its starting network", "", RBFNetwork(basis, max_rounds=0).fit),
            ("k-means with as many centroids", "", as_many),
        ):
            experiment.run(title, cited, fit, lambda network: len(network.centres_))

    # What a strong general classifier makes of the same twelve, scaled as the networks scale them.
    def svm(X, y, _):
        scaled = FunctionTransformer(Scaler.fit(X, box_cox=True).apply)
        return make_pipeline(scaled, SVC(C=10)).fit(X, y)

    experiment.run("An SVM", "", svm, lambda model: len(model[-1].support_))


def peeters_and_rodet(corpora, seed):
    targets = ["excitation", "family", "label"]
    experiment = Experiment(corpora / "cuidado16.csv", "cuidado", targets, 1 / 3, seed)
    for title, (published, selector) in PEETERS_RODET.items():
        chain = make_pipeline(selector, GaussianClassifier())
        experiment.run(
            title,
            published,
            lambda X, y, _, chain=chain: chain.fit(X, y),
            lambda model: model[-1].n_features_in_,
        )


if __name__ == "__main__":
    corpora, seed = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
    park_and_cook(corpora, seed)
    peeters_and_rodet(corpora, seed)
