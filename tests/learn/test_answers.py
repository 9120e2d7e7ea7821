"""The steps on top of a model: parents, "unknown", a single class, and what to label next."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from timbrary.evaluation.scores import calibration_error
from timbrary.learn.answers import SURE, Tree
from timbrary.learn.detector import REST, Detector
from timbrary.learn.suggestions import margins, suggest
from timbrary.learn.territory import Territory

# Plain sorting would put "brass band" between "brass" and its children.
CLASSES = np.array(["brass", "brass band", "brass/horn", "brass/low/trombone", "brass/low/tuba"])


@pytest.mark.parametrize(
    ("probabilities", "answer", "confidence"),
    [
        ([0, 0.1, 0.7, 0.1, 0.1], "brass/horn", 0.7),
        ([0, 0.1, 0.1, 0.45, 0.35], "brass/low", 0.8),
        ([0.1, 0.3, 0.25, 0.2, 0.15], "brass", 0.7),
        ([0.7, 0.1, 0.2, 0, 0], "brass", 0.9),
        ([0, 0.5, 0.3, 0.2, 0], "brass band", 0.5),
    ],
)
def test_the_deepest_sure_node_is_named(probabilities, answer, confidence):
    tree = Tree(CLASSES)
    [node], [found] = tree.choose(np.array([probabilities]))
    assert (tree.nodes[node], found) == (answer, approx(confidence))


@given(
    st.sets(st.from_regex(r"[ab ]{1,2}(/[ab]){0,2}", fullmatch=True), min_size=1), st.integers(0)
)
def test_confidence_is_the_sum_below_the_node(names, seed):
    classes = np.array(sorted(names))
    probabilities = np.random.default_rng(seed).dirichlet(np.full(len(classes), 0.5))
    tree = Tree(classes)
    [node], [confidence] = tree.choose(probabilities[None])
    is_below = [f"{name}/".startswith(f"{tree.nodes[node]}/") for name in classes]
    assert confidence == approx(probabilities[is_below].sum())
    assert confidence >= SURE or tree.nodes[node] == classes[probabilities.argmax()]


def test_calibration_error():
    confidences, is_right = np.array([0.95, 1, 0.55, 0.55]), np.array([True, False, True, False])
    assert calibration_error(confidences, is_right) == approx((0.95 + 0.1) / 4)


def drawn(centres, each, random):
    y = np.repeat(np.arange(len(centres)), each)
    return centres[y] + random.normal(0, 0.4, (len(y), centres.shape[1])), y


@pytest.mark.parametrize("each", [2, 5, 100])
def test_a_territory_holds_its_classes_and_no_others(each):
    random = np.random.default_rng(0)
    own, foreign = random.normal(size=(2, 6, 100))
    territory = Territory.fit(*drawn(own, each, random))
    assert territory.holds(drawn(own, 50, random)[0]).mean() > 0.95
    assert territory.holds(drawn(foreign, 50, random)[0]).mean() < 0.05


@pytest.mark.parametrize("classes", [2, 3, 6])
def test_one_example_a_class_rejects_none_of_its_like(classes):
    random = np.random.default_rng(0)
    own = random.normal(size=(classes, 100))
    assert Territory.fit(*drawn(own, 1, random)).holds(drawn(own, 50, random)[0]).all()


def test_gaps_are_strange_only_where_the_examples_have_none():
    random = np.random.default_rng(0)
    X, y = drawn(random.normal(size=(3, 100)), 30, random)
    gappy = X.copy()
    gappy[:, :25] = np.nan
    assert not Territory.fit(X, y).holds(gappy).any()
    assert Territory.fit(np.r_[X, gappy], np.r_[y, y]).holds(gappy).all()


@pytest.mark.parametrize("classes", [2, 20])
@pytest.mark.parametrize("examples", [1, 5])
def test_a_single_class_finds_its_kin_whether_common_or_rare(classes, examples):
    random = np.random.default_rng(0)
    X, truth = drawn(random.normal(size=(classes, 100)), 50, random)
    y = np.where(np.arange(len(X)) < examples, "mine", REST)
    is_found = Detector.fit(X, y).log_probabilities(X).argmax(axis=1) == 1
    assert is_found[truth == 0].mean() > 0.8
    assert is_found[truth != 0].mean() < 0.05


def test_suggestions_are_close_calls_that_are_not_twins():
    points = np.array([[0.0], [0.01], [0.02], [5], [5.01], [5.02], *[[9]] * 20])
    closeness = margins(np.log([[0.5, 0.5]] * 3 + [[0.6, 0.4]] * 3 + [[0.99, 0.01]] * 20))
    assert closeness[3] == approx(np.log(1.5))
    chosen = suggest(closeness[:6], points.__getitem__, 2)
    assert sorted(chosen // 3) == [0, 1]
    assert suggest(closeness, points.__getitem__, 1) < 6
    assert sorted(suggest(closeness, points.__getitem__, 99)) == list(range(26))
