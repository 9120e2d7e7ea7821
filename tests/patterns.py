"""Small labelled matrices for the tests of learning."""

import numpy as np


def blobs(seed=0, each=20, columns=6):
    random = np.random.default_rng(seed)
    y = np.repeat([0, 1, 2], each)
    return random.uniform(-1, 1, (3, columns))[y] + random.uniform(-1, 1, (len(y), columns)), y


def pinwheel(seed=0, each=150):
    """Three curved arms in two dimensions, which a few round bases cannot follow."""
    random = np.random.default_rng(seed)
    y = np.repeat([0, 1, 2], each)
    radius = random.uniform(0.3, 2, len(y))
    angle = 2 * np.pi / 3 * y + 2.5 * radius + random.normal(0, 0.25, len(y))
    return np.c_[radius * np.cos(angle), radius * np.sin(angle)], y
