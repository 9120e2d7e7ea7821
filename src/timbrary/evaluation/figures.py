"""The report's drawings, as SVG."""

import io
import warnings

import numpy as np
from matplotlib import patheffects, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from timbrary.arrays import at_most
from timbrary.evaluation.views import View
from timbrary.learn.network import NetworkModel

_MOST_POINTS = 2000
_MOST_NAMES = 24
_MOST_NUMBERS = 100
_LONGEST_NAME = 28
_COLOURS = 10  # in Matplotlib's cycle
_MARKERS = "o^sPvD"
_HALO = [patheffects.withStroke(linewidth=3, foreground="white")]


def classes_on_axes(view: View) -> bytes:
    """The first two axes. With only one, each class gets a strip."""
    figure, axes = _figure(6.0)
    classes, members = np.unique(view.labels, return_inverse=True)
    across = view.points[:, 0]
    if view.points.shape[1] > 1:
        up = view.points[:, 1]
        axes.set_ylabel("Axis 2")
    else:
        up = members + np.random.default_rng(0).uniform(-0.3, 0.3, len(members))
        axes.set_yticks([])
    axes.set_xlabel("Axis 1")
    places = []
    for k in range(len(classes)):
        rows = np.flatnonzero(members == k)
        places.append((float(np.median(across[rows])), float(np.median(up[rows]))))
        rows = at_most(max(1, _MOST_POINTS // len(classes)), rows)
        marker = _MARKERS[k // _COLOURS % len(_MARKERS)]
        axes.plot(across[rows], up[rows], marker, color=f"C{k}", ms=4.5, mew=0, alpha=0.7)
    if len(classes) <= _MOST_NAMES:
        names = [f"{k}  {_shortened(name)}" for k, name in enumerate(classes, 1)]
        key = figure.legend(
            axes.lines, names, loc="outside right upper", frameon=False, markerscale=2
        )
        for text in key.get_texts():
            text.set_parse_math(False)
    for k, place in enumerate(places[:_MOST_NUMBERS], 1):
        axes.text(*place, str(k), ha="center", va="center", weight="bold", path_effects=_HALO)
    return _svg(figure)


def ncc_curve(model: NetworkModel) -> bytes:
    figure, axes = _figure(3.6)
    history = model.history
    axes.plot([each.training_accuracy for each in history], "o-", color="0.55", label="Training")
    validation = [each.validation_accuracy for each in history]
    if None not in validation:
        axes.plot(np.array(validation), "o-", color="C0", label="Validation")
        axes.axvline(model.rounds, color="0.3", linestyle=":", label="Round kept")
    ticks = [f"{number}\n{each.centroids}" for number, each in enumerate(history)]
    axes.set_xticks(range(len(history)), ticks)
    axes.set(xlabel="Round, and its centroids", ylabel="Accuracy")
    axes.set_ylim(min(axes.get_ylim()[0], 0.8), 1.01)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.legend(loc="outside right upper", frameon=False)
    return _svg(figure)


def _shortened(name: str) -> str:
    """Its end, where classes differ, and without the control characters that SVG forbids."""
    name = "".join(filter(str.isprintable, name))
    return name if len(name) <= _LONGEST_NAME else f"…{name[1 - _LONGEST_NAME :]}"


def _figure(height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(9.6, height), layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _svg(figure: Figure) -> bytes:
    """The browser draws the text, so it is no matter if Matplotlib's font lacks a letter."""
    buffer = io.BytesIO()
    with (
        rc_context({"svg.fonttype": "none", "svg.hashsalt": "timbrary"}),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure.savefig(buffer, format="svg", metadata={"Date": None})
    return buffer.getvalue()
