"""How often `pitch` names the note: `python benchmarks/pitch.py CORPORA SOURCE...`."""

import csv
import sys
from pathlib import Path

import numpy as np

from timbrary import DescriptorExtractor

if __name__ == "__main__":
    corpora = Path(sys.argv[1])
    with (corpora / "manifest.csv").open(encoding="utf-8", newline="") as file:
        notes = [row for row in csv.DictReader(file) if row["pitch_midi"]]
    for source in sys.argv[2:]:
        rows = [row for row in notes if row["source"] == source]
        extractor = DescriptorExtractor(["pitch"], n_jobs=-1)
        pitches = extractor.transform([corpora / row["path"] for row in rows])[:, 0]
        errors = 69 + 12 * np.log2(pitches / 440) - [float(row["pitch_midi"]) for row in rows]
        is_right = np.abs(errors) <= 0.5
        print(f"{source}: {is_right.mean():.1%} of {len(rows)} within half a semitone")
        for place in np.flatnonzero(~is_right):
            print(f"    {rows[place]['path']}: {errors[place]:+.2f} semitones")
