"""How well a taxonomy has learned, judged by hiding some of its own labels from it."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from timbrary.arrays import Floats, Labels
from timbrary.descriptors.catalogue import ALL
from timbrary.descriptors.plain import PLAIN
from timbrary.descriptors.subsets import for_models, in_units, parent_set
from timbrary.evaluation.dataset import Dataset
from timbrary.evaluation.protocols import plan
from timbrary.evaluation.scores import Scores, score
from timbrary.evaluation.trials import run_trials
from timbrary.learn.explanation import medians
from timbrary.learn.selection import scaled_inertia
from timbrary.learn.splits import sample_rows
from timbrary.library import explaining, lessons, models, taxonomies
from timbrary.library.explaining import Separator
from timbrary.library.names import BUILT_IN
from timbrary.library.store import AMONG, Database, listed

_MOST_TESTED, _FEWEST_TESTED = 2000, 3  # in all, and in each of two classes
_FEWEST_FOLDERS = 3
_MIX_UPS, _CONTRASTS = 6, 6
_CLEAR = 0.25  # the least separation that is worth putting in words


@dataclass(frozen=True)
class Contrast(Separator):
    title: str
    more: str  # completes "the highest class is … than the lowest"


@dataclass(frozen=True)
class MixUp:
    truth: str
    answer: str  # this way round is the commoner
    times: int  # either way round
    contrast: Contrast | None  # between these two alone


@dataclass(frozen=True)
class Assessment:
    tested: int
    by_folder: bool  # whether each folder's sounds were hidden together
    scores: Scores | None  # None with too few labels
    mix_ups: list[MixUp]
    contrasts: list[Contrast]  # those of the plain descriptors that differ most between classes
    separators: list[Separator]  # as `explain` gives them


def assess(db: Database, name: str, n_jobs: int | None) -> Assessment:
    if (trained := models.current(db, name)) is None:
        return Assessment(0, False, None, [], [], [])
    return db.memory.get(
        ("assessment", trained.name), trained.version, lambda: _assess(db, trained, n_jobs)
    )


def _assess(db: Database, trained: models.Trained, n_jobs: int | None) -> Assessment:
    separators, method = explaining.explain(db, trained, None).separators, trained.method
    if trained.name == BUILT_IN:
        return Assessment(0, False, None, [], [], separators)
    taxonomy = taxonomies.find(db, trained.name)
    taught = lessons.gather(db, taxonomy, parent_set(method.descriptors), n_jobs, None)
    counts = np.unique(taught.labels, return_counts=True)[1]
    if (counts >= _FEWEST_TESTED).sum() < 2:
        return Assessment(0, False, None, [], [], separators)
    rows = sample_rows(np.array(taught.labels), _MOST_TESTED)
    values, y = taught.values[rows], np.array(taught.labels)[rows]
    groups = _folders(db, np.array(taught.sounds)[rows], y)
    data = Dataset(trained.name, [], for_models(values, method.descriptors), y, groups=groups)
    protocol = plan(data, None, 0)
    scores = score(run_trials(data, method, protocol), protocol)

    def contrasts(among: Labels) -> list[Contrast]:
        kept = np.isin(y, among)
        return _contrasts(in_units(values[kept], [*PLAIN]), y[kept]) if trained.is_stored else []

    pairs = Counter[tuple[str, str]]()
    for truth, answer, times in scores.confusions(len(y)):
        pairs[(answer, truth) if (answer, truth) in pairs else (truth, answer)] += times
    mix_ups = [
        MixUp(truth, answer, times, next(iter(contrasts(np.array([truth, answer]))), None))
        for (truth, answer), times in pairs.most_common(_MIX_UPS)
    ]
    return Assessment(len(y), groups is not None, scores, mix_ups, contrasts(y), separators)


def _folders(db: Database, sounds: Labels, y: Labels) -> Labels | None:
    """Sounds in one folder are often near twins, but a class may have nothing else to go by."""
    query = f"SELECT sound, min(folder) FROM files WHERE sound {AMONG} GROUP BY sound"
    by_sound = dict(db.execute(query, (listed(sounds),)))
    groups = np.array([by_sound.get(sound, -sound) for sound in sounds.tolist()])
    fewest = min(len(set(groups[y == label])) for label in np.unique(y))
    return groups if fewest >= _FEWEST_FOLDERS else None


def _contrasts(values: Floats, y: Labels) -> list[Contrast]:
    classes, members = np.unique(y, return_inverse=True)
    typical, ratios = medians(values, members), scaled_inertia(values, members).ratios
    found = [
        Contrast(
            *(name, ALL[name].unit, ALL[name].meaning),
            dict(zip(classes.tolist(), map(explaining.known, column), strict=True)),
            *(float(ratio), *words),
        )
        for (name, words), column, ratio in zip(PLAIN.items(), typical.T, ratios, strict=True)
        if ratio >= _CLEAR and len(set(column[~np.isnan(column)])) > 1
    ]
    return sorted(found, key=lambda each: -each.separation)[:_CONTRASTS]
