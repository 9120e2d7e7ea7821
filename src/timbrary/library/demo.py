"""Scan, teach, classify and find similar, on the sounds that come with Timbrary."""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from timbrary.library.classifying import Classification
from timbrary.library.examples import read_examples
from timbrary.library.neighbours import Neighbour
from timbrary.library.scanning import ScanReport
from timbrary.library.training import Training

if TYPE_CHECKING:
    from timbrary.library.library import Library

DEMO_SOUNDS = Path(__file__).parents[1] / "data" / "demo"


@dataclass(frozen=True)
class Demo:
    scan: ScanReport
    training: Training
    classifications: list[Classification]  # of sounds held back from training
    truth: dict[str, str]  # the right class for each of those
    query: str
    neighbours: list[Neighbour]


def run_demo(kind: type["Library"]) -> Demo:
    taught, held_back = DEMO_SOUNDS / "taught", DEMO_SOUNDS / "held_back"
    truth = {each.path: each.label for each in read_examples(held_back)[0]}
    query = next(path for path, label in truth.items() if label == "drum/kick")
    with tempfile.TemporaryDirectory() as folder:
        library = kind(Path(folder, "demo.db"), n_jobs=None)
        scan, training = library.scan(taught), library.train("demo", taught)
        classifications = library.classify(held_back, "demo")
        return Demo(scan, training, classifications, truth, query, library.similar(query, 5))
