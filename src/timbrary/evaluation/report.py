"""An evaluation as one HTML page that needs no other file."""

from base64 import b64encode
from itertools import islice
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from timbrary.descriptors.catalogue import select
from timbrary.evaluation import figures
from timbrary.evaluation.dataset import Dataset
from timbrary.evaluation.scores import MOST_CLASSES_IN_A_MATRIX, Scores
from timbrary.evaluation.trials import Answers
from timbrary.evaluation.views import View, views
from timbrary.learn.methods import Method
from timbrary.learn.network import NetworkModel

_MOST_VIEWS = 16
_MOST_MISTAKES = 15
_AXES_SHOWN = 8


def render(data: Dataset, method: Method, answers: Answers, scores: Scores) -> str:
    model = method.fit(data.X, data.y, data.groups)
    shown = list(islice(views(model, data.X, data.y), _MOST_VIEWS + 1))
    pages = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["percent"] = lambda share, places=0: f"{share:.{places}%}"
    pages.filters["image"] = lambda svg: f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    return pages.get_template("report.html").render(
        data=data,
        method=method,
        scores=scores,
        has_matrix=len(scores.recall) <= MOST_CLASSES_IN_A_MATRIX,
        mistakes=_most_confused(data, answers),
        views=[_drawn(view, method) for view in shown[:_MOST_VIEWS] if view.points.size],
        has_more_views=len(shown) > _MOST_VIEWS,
        curve=figures.ncc_curve(model) if isinstance(model, NetworkModel) else None,
    )


def _drawn(view: View, method: Method) -> dict[str, Any]:
    descriptors, weights = list(select(method.descriptors).items()), view.weights[:, :_AXES_SHOWN]
    # Many columns top some axis, and then the earlier axes decide the order.
    order = np.argsort(-(np.abs(weights) / np.sqrt(np.arange(weights.shape[1]) + 1)).max(axis=1))
    return {
        "node": view.node,
        "figure": figures.classes_on_axes(view),
        "axes": weights.shape[1],
        "descriptors": [(*descriptors[view.columns[row]], weights[row].tolist()) for row in order],
    }


def _most_confused(data: Dataset, answers: Answers) -> list[tuple[str, str, str, float]]:
    """The sounds with the surest wrong answers, each once."""
    wrong = np.flatnonzero(answers.truth != answers.predicted)
    wrong = wrong[np.argsort(-answers.confidence[wrong], kind="stable")]
    firsts = np.sort(np.unique(answers.rows[wrong], return_index=True)[1])
    return [
        (
            data.names[answers.rows[each]],
            answers.classes[answers.truth[each]],
            answers.classes[answers.predicted[each]],
            answers.confidence[each],
        )
        for each in wrong[firsts[:_MOST_MISTAKES]]
    ]
