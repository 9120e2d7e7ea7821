"""Ways to hold out or sample sounds. Each gives every class its share, as far as it can."""

import numpy as np

from timbrary.arrays import Flags, Integers, Labels, Random, at_most

_FEWEST_SAMPLED = 40


def deal_folds(y: Labels, groups: Labels | None, count: int, random: Random) -> Integers:
    """A fold for each row, from 0. A group stays whole, and counts as the class of its first row.

    The groups are dealt like cards, one class after another.
    """
    groups = np.arange(len(y)) if groups is None else groups
    _, firsts, group_of = np.unique(groups, return_index=True, return_inverse=True)
    places = _shuffled_within(y[firsts], random).argsort()
    return np.asarray(places[group_of] % count)


def draw_test_set(y: Labels, share: float, random: Random) -> Flags:
    """That share of each class, but at least one row of it on each side if it has two."""
    _, members, counts = np.unique(y, return_inverse=True, return_counts=True)
    ranks = _shuffled_within(members, random).argsort() - (counts.cumsum() - counts)[members]
    wanted = np.minimum(np.maximum(np.round(share * counts), 1), counts - 1)
    return np.asarray(ranks < wanted[members])


def sample_rows(y: Labels, count: int) -> Integers:
    """About `count` rows at most, in the order of their classes, and enough of each class."""
    order = y.argsort(kind="stable")
    starts = np.unique(y[order], return_index=True)[1]
    each = max(_FEWEST_SAMPLED, count // len(starts))
    return np.concatenate([at_most(each, rows) for rows in np.split(order, starts[1:])])


def _shuffled_within(y: Labels, random: Random) -> Integers:
    order = random.permutation(len(y))
    return order[y[order].argsort(kind="stable")]
