"""Gather labelled recordings for the built-in taxonomy `sounds`.

Labels come from the publishers' file names, kit files and General MIDI numbers.
Needs apt-get, dpkg, git, fluidsynth, timidity and lmms.
"""

import csv
import hashlib
from pathlib import Path

from .banks import from_banks
from .beats import beats
from .corpora import from_corpora
from .credits import SOURCES, Source
from .drumsynth import from_drumsynth
from .noise import synthesised
from .records import Recording
from .samples import from_samples

__all__ = ["SOURCES", "Recording", "Source", "gather"]


def gather(corpora: Path, work: Path) -> list[Recording]:
    """Download, cut and render into `work`, and list the result in `work/sounds.csv`.

    Downloads and clips that `work` already holds are reused. Paths are absolute.
    """
    corpora, work = corpora.resolve(), work.resolve()
    recordings = list(from_corpora(corpora))
    makers = from_samples, from_banks, from_drumsynth, synthesised
    recordings += distinct([recording for make in makers for recording in make(work)])
    recordings += list(beats(recordings, work))
    partial = work / "sounds.csv.partial"
    with partial.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([Recording._fields, *recordings])
    partial.replace(work / "sounds.csv")
    return recordings


def distinct(recordings: list[Recording]) -> list[Recording]:
    """Keep the first of identical files: kits share drums, and many ignore velocity."""
    first: dict[bytes, Recording] = {}
    for recording in recordings:
        first.setdefault(hashlib.sha256(recording.path.read_bytes()).digest(), recording)
    return list(first.values())
