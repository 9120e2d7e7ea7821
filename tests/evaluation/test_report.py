import re
from base64 import b64decode
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest

from timbrary.evaluation.dataset import Dataset
from timbrary.evaluation.protocols import plan
from timbrary.evaluation.report import render
from timbrary.evaluation.scores import score
from timbrary.evaluation.trials import run_trials
from timbrary.learn.methods import Method

from patterns import blobs

DESCRIPTORS = ["pitch", "duration", "jitter"]
HOSTILE = '<script>alert("x")</script>'


class Page(HTMLParser):
    def __init__(self, X, y, method="auto"):
        super().__init__()
        self.tags, self.texts, self.figures = set(), [], []
        data = Dataset(HOSTILE, [f"{HOSTILE}{n}.wav" for n in range(len(y))], X, np.asarray(y, str))
        method, protocol = Method.named(method, DESCRIPTORS), plan(data, None, 0)
        answers = run_trials(data, method, protocol)
        self.html = render(data, method, answers, score(answers, protocol))
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            svg = b64decode(dict(attributes)["src"].removeprefix("data:image/svg+xml;base64,"))
            self.figures.append("|".join(ElementTree.fromstring(svg).itertext()))

    def handle_data(self, text):
        self.texts.append(text.strip())


@pytest.mark.parametrize(
    ("method", "figures"), [("gaussian-mi", 1), ("rbf", 2), ("hierarchical", 2)]
)
def test_the_page_is_whole_and_needs_nothing_else(method, figures):
    X, y = blobs(each=30, columns=3)
    page = Page(X + 9 * y[:, None], np.array(["a/x", "a/y", "b"])[y], method)
    assert len(page.figures) == figures
    assert ("Validation" in page.figures[0]) == (method == "rbf")
    assert {"100.0%", "Every answer was right.", "a/x", *DESCRIPTORS} <= set(page.texts)
    assert not re.search(r'http:|https:|href=|src="(?!data:)', page.html)


def test_a_mislabelled_sound_heads_the_mistakes_and_names_stay_text():
    X, y = blobs(columns=3)
    X += 9 * y[:, None]
    y[7] = 2
    page = Page(X, np.array([HOSTILE, "_$\\frac$\x01", "太鼓"])[y])
    assert next(text for text in page.texts if text.endswith(".wav")) == f"{HOSTILE}7.wav"
    assert "script" not in page.tags
    assert all(name in page.figures[0] for name in (HOSTILE, "_$\\frac$", "太鼓"))


def test_many_classes_get_a_list_in_place_of_a_matrix():
    X = np.random.default_rng(0).normal(size=(200, 3))
    assert Page(X, np.arange(200) % 100).html.count('class="cell') < 100


def test_classes_that_nothing_separates():
    assert "No descriptor tells these classes apart." in Page(np.ones((6, 3)), [0, 1] * 3).texts
