import numpy as np
from pytest import approx
from sklearn.pipeline import make_pipeline

from timbrary.learn import GaussianClassifier, HierarchicalClassifier, InertiaRatioSelector


def tree(classes):
    """Column 0 tells the first two classes from the others, and columns 1 and 2 split each pair."""
    members = np.arange(200) % 4
    X = np.random.default_rng(0).normal(size=(200, 5))
    X[:, :3] += 2 * np.array([[-1, -1, 0], [-1, 1, 0], [1, 0, -1], [1, 0, 1]])[members]
    return X, np.array(classes)[members]


def test_each_fork_chooses_its_own_columns():
    model = HierarchicalClassifier(1).fit(*tree(["a/x", "a/y", "b/c/x", "b/c/y"])).model_
    assert {node.path: list(node.model.columns) for node in model.nodes} == {
        "": [0],
        "a": [1],
        "b/c": [2],
    }


def test_probabilities_multiply_along_each_path():
    X, y = tree(["a/x", "a/y", "b/x", "b/y"])
    families = np.array([label[0] for label in y])

    def fork(rows, labels):
        chain = make_pipeline(InertiaRatioSelector(2), GaussianClassifier(shrinkage=0.1))
        return chain.fit(X[rows], labels[rows]).predict_proba(X)

    top = fork(slice(None), families)
    expected = np.c_[top[:, :1] * fork(families == "a", y), top[:, 1:] * fork(families == "b", y)]
    assert HierarchicalClassifier(2).fit(X, y).predict_proba(X) == approx(expected)


def test_a_class_can_have_classes_below_it():
    # "a b" sorts between "a" and "a/y".
    X, y = tree(["a", "a/y", "a b", "c"])
    model = HierarchicalClassifier().fit(X, y)
    assert model.predict_proba(X).sum(axis=1) == approx(1)
    assert model.score(X, y) > 0.9


def test_a_fork_with_too_few_examples_to_choose_by_keeps_every_column():
    X, y = tree(["a/x", "a/y", "b/x", "b/y"])
    nodes = HierarchicalClassifier(3).fit(X[:4], y[:4]).model_.nodes
    assert {node.path: len(node.model.columns) for node in nodes} == {"": 3, "a": 5, "b": 5}
