"""Draw a three-class case like Park and Cook's, before and after NCC: `draw_ncc.py FILE.png`."""

import sys

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from timbrary.learn import RBFNetwork

COLOURS = ListedColormap(["#1f77b4", "#ff7f0e", "#2ca02c"])
START = 6
EDGE = 2.4


def sounds(seed, each):
    """Three classes that curl around each other."""
    random = np.random.default_rng(seed)
    y = np.repeat([0, 1, 2], each)
    radius = random.uniform(0.3, 2, len(y))
    angle = 2 * np.pi / 3 * y + 2.5 * radius + random.normal(0, 0.3, len(y))
    return np.c_[radius * np.cos(angle), radius * np.sin(angle)], y


def draw(axes, title, network, X, y):
    steps = np.linspace(-EDGE, EDGE, 400)
    regions = network.predict(np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2))
    axes.pcolormesh(steps, steps, regions.reshape(400, 400), cmap=COLOURS, alpha=0.15)
    axes.scatter(*X.T, c=y, cmap=COLOURS, s=12, linewidths=0)
    axes.plot(*X[network.predict(X) != y].T, "x", color="#d62728", ms=7)
    scaler = network.model_.scaler
    for number, (centre, spread) in enumerate(zip(network.centres_, network.spreads_, strict=True)):
        place, radius = centre / scaler.gains + scaler.means, spread[0] / scaler.gains.mean()
        style = {"color": "0.55", "linestyle": "--"} if number < START else {"color": "0.1"}
        axes.add_patch(Circle(place, radius, fill=False, linewidth=0.7, **style))
    axes.set(xlim=(-EDGE, EDGE), ylim=(-EDGE, EDGE), xticks=[], yticks=[], aspect=1)
    axes.set_title(
        f"{title}: {len(network.centres_)} centroids\n{network.score(X, y):.0%} of these points "
        f"right, and {network.score(*sounds(1, 2000)):.0%} of new ones",
        fontsize=11,
    )


if __name__ == "__main__":
    X, y = sounds(0, 80)
    figure = Figure(figsize=(9, 4.9), layout="constrained")
    before, after = figure.subplots(1, 2)
    draw(before, "Before NCC", RBFNetwork(n_centroids=START, max_rounds=0).fit(X, y), X, y)
    draw(after, "After NCC", RBFNetwork(n_centroids=START).fit(X, y), X, y)
    figure.savefig(sys.argv[1], dpi=110, bbox_inches="tight", metadata={"Software": None})
