"""Choose from the corpora that the benchmarks use. Their files stay where they are."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from .records import Recording, spread

ORCHESTRA = {
    "violin": "strings/violin",
    "viola": "strings/viola",
    "cello": "strings/cello",
    "double_bass": "strings/double_bass",
    "(alto_|bass_)?flute": "woodwind/flute",
    "oboe": "woodwind/oboe",
    "clarinet": "woodwind/clarinet",
    "bassoon": "woodwind/bassoon",
    "saxophone": "woodwind/saxophone",
    "horn": "brass/horn",
    "trumpet": "brass/trumpet",
    "(bass_)?trombone": "brass/trombone",
    "tuba": "brass/tuba",
}
PLAIN = "(normal|arco-normal|(non-|molto-)?vibrato)"
HIT = r"\S*__(?!phrase)(?!\S*(roll|rhythm|flam|shaken|cresc))"
SMALL = "(agogo_bells|\\w+_shaker|shaker|cabasa|castanets|guiro|tambourine|triangle|woodblock)"

# Source, a pattern for the start of "instrument articulation path", label, limit for a library.
RULES = [
    *[("philharmonia", f"{name} {PLAIN} ", label, 240) for name, label in ORCHESTRA.items()],
    ("philharmonia", r"(banjo|guitar|mandolin) normal |\w+ pizz-normal ", "plucked", 120),
    ("philharmonia", rf"snare_drum \S* {HIT}", "drum/snare", 12),
    ("philharmonia", rf"(tom_toms|tenor_drum) \S* {HIT}", "drum/tom", 12),
    ("philharmonia", rf"cowbell \S* {HIT}", "drum/cowbell", 12),
    ("philharmonia", rf"djembe \S* {HIT}", "drum/hand_drum", 12),
    ("philharmonia", rf"{SMALL} \S* {HIT}", "drum/small_percussion", 60),
    *[("iowa", f"{name} ", label, 100) for name, label in ORCHESTRA.items()],
    ("karoryfer", "cello (arco|staccato)", "strings/cello", 70),
    ("karoryfer", "double_bass arco", "strings/double_bass", 70),
    ("karoryfer", "saxophone", "woodwind/saxophone", 60),
    ("karoryfer", r"\w+ pizzicato", "plucked", 40),
    ("karoryfer", "electric_bass", "electric_bass", 60),
    ("hydrogen", "hand_drum", "drum/hand_drum", 60),
    ("hydrogen", SMALL, "drum/small_percussion", 60),
    # NSynth names only families, so its reeds, brass, strings and keyboards are of no use.
    ("nsynth", ".*/bass_synthetic", "synth/bass", 60),
    ("nsynth", ".*/bass_electronic", "electric_bass", 40),
    ("nsynth", "guitar", "plucked", 60),
    ("nsynth", "mallet", "mallets", 60),
    ("nsynth", "organ", "organ", 60),
    ("nsynth", ".*/vocal_acoustic", "voice", 60),
    ("esc10", "rain|sea_waves|fire_crackling|helicopter|chainsaw", "ambience", 150),
]
# NSynth plays each patch on every key that sounds at all.
NSYNTH_PITCHES = {
    "synth/bass": range(24, 56),
    "electric_bass": range(28, 65),
    "plucked": range(40, 85),
    "mallets": range(45, 109),
    "organ": range(36, 97),
    "voice": range(40, 85),
}


def from_corpora(corpora: Path) -> Iterator[Recording]:
    manifest = sorted(_rows(corpora / "manifest.csv"), key=lambda row: (_pitch(row), row["path"]))
    kits = {}
    for row in _rows(corpora / "drums.csv"):
        path = Path(row["path"])
        kits[path.parent] = row["fold"]
        yield Recording(corpora / path, f"drum/{row['label']}", row["fold"], path.parts[0])
    for source, pattern, label, limit in RULES:
        libraries = defaultdict(list)
        for row in manifest:
            if row["source"] != source:
                continue
            if source == "nsynth" and _pitch(row) not in NSYNTH_PITCHES[label]:
                continue
            if re.match(pattern, f"{row['instrument']} {row['articulation']} {row['path']}"):
                path = Path(row["path"])
                library = kits.get(path.parent, row["group"]) if source == "hydrogen" else source
                libraries[library].append(Recording(corpora / path, label, library, source))
        for recordings in libraries.values():
            yield from spread(recordings, limit)


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _pitch(row: dict[str, str]) -> int:
    return int(row["pitch_midi"] or 0)
