"""Choose notes from General MIDI banks, whose program and key numbers give the labels."""

from collections.abc import Collection, Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import NamedTuple

from .downloads import download
from .midi import Note, render
from .records import Recording, spread

# Label: {program, from 0: the instrument's lowest and highest key}.
PROGRAMS = {
    "strings/violin": {40: (55, 96)},
    "strings/viola": {41: (48, 84)},
    "strings/cello": {42: (36, 76)},
    "strings/double_bass": {43: (28, 60)},
    "woodwind/flute": {73: (60, 96)},
    "woodwind/oboe": {68: (58, 91)},
    "woodwind/clarinet": {71: (50, 91)},
    "woodwind/bassoon": {70: (34, 74)},
    "woodwind/saxophone": {64: (56, 87), 65: (49, 80), 66: (44, 75), 67: (37, 68)},
    "brass/horn": {60: (36, 77)},
    "brass/trumpet": {56: (54, 84)},
    "brass/trombone": {57: (40, 72)},
    "brass/tuba": {58: (26, 62)},
    "plucked": {**dict.fromkeys([24, 25, 26, 27], (40, 83)), 46: (30, 98), 105: (48, 81)},
    "electric_bass": dict.fromkeys([33, 34, 35, 36, 37], (28, 60)),
    "keys/piano": dict.fromkeys([0, 1], (24, 103)),
    "keys/electric_piano": dict.fromkeys([4, 5], (33, 96)),
    "keys/harpsichord": dict.fromkeys([6, 7], (29, 88)),
    "organ": {**dict.fromkeys([16, 17, 18, 19, 20], (36, 96)), 21: (48, 88), 23: (48, 88)},
    "mallets": {8: (60, 103), 9: (79, 108), 11: (53, 89), 12: (45, 96), 13: (65, 108)},
    "synth/bass": dict.fromkeys([38, 39], (24, 55)),
    "synth/lead": dict.fromkeys([80, 81, 84, 87], (55, 91)),
    "synth/pad": dict.fromkeys([50, 51, 88, 89, 90, 92, 93, 94, 95], (45, 81)),
    "voice": dict.fromkeys([52, 53], (45, 79)),
    "ambience": dict.fromkeys([122, 125], (58, 62)),
}
DRUM_KEYS = {
    "drum/kick": (35, 36),
    "drum/snare": (38, 40),
    "drum/tom": (41, 43, 45, 47, 48, 50),
    "drum/hihat_closed": (42, 44),
    "drum/hihat_open": (46,),
    "drum/crash": (49, 55, 57),
    "drum/ride": (51, 53, 59),
    "drum/clap": (39,),
    "drum/rim": (37,),
    "drum/cowbell": (56,),
    "drum/hand_drum": (60, 61, 62, 63, 64),
    "drum/small_percussion": (54, 67, 69, 70, 73, 74, 75, 76, 77, 80, 81, 82),
}
# The AVL kits have choked cymbals on some of those keys, and Gimme A Hand's sounds on others.
AVL_KEYS = frozenset({36, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 49, 51, 53, 55, 57})
AVL_SHARED = frozenset({42, 44, 46, 51, 53, 55})  # also in Black Pearl or GMRockKit
FREEPATS_808 = frozenset({36, 39, 41, 43, 45, 47, 48, 50, 75})
EVERY = frozenset(range(128))

VELOCITIES = (50, 85, 120)
HELD = (2.0, 0.25, 2.0, 0.8)  # seconds, in turn
SLOW = {"synth/pad", "voice", "ambience"}  # too slow to speak in a short note


class Bank(NamedTuple):
    source: str
    path: str  # under usr/share
    library: str
    programs: Collection[int] = ()
    kits: Mapping[int, Collection[int]] = {}  # the keys to take from each drum kit
    limit: int = 48  # for a label


SKINS = frozenset({35, 36, 38, 40, 41, 45, 48})  # most kits differ from the standard only in these
TR808 = frozenset({36, 37, 38, 41, 42, 44, 45, 46, 48, 56, 62, 63, 64, 70, 75})
FLUID = "fluid-soundfont-gm", "sounds/sf2/FluidR3_GM.sf2"
MUSESCORE = "musescore-general-soundfont-lossless", "sounds/sf2/MuseScore_General_Full.sf2"
FREEPATS = "freepats", "midi/freepats"
AVL = "avldrums.lv2-soundfont"

BANKS = [
    Bank(*FLUID, "fluidr3", EVERY, {0: EVERY} | dict.fromkeys([*range(1, 20), 24, 32], SKINS)),
    Bank(*FLUID, "tr808", kits={25: TR808}),
    # The rest of MuseScore General is FluidR3 again, or Versilian's recordings.
    Bank(*MUSESCORE, "splendid", {0}),
    Bank(*MUSESCORE, "collins", {5, 38, 50, 51, 80, 81, 87, 88, 90, 92, 95}),
    # Its viola plays the violin's samples.
    Bank(
        "timgm6mb-soundfont",
        "sounds/sf2/TimGM6mb.sf2",
        "timgm",
        EVERY - {41},
        {0: EVERY, 8: SKINS, 16: SKINS, 24: SKINS, 25: TR808, 32: SKINS},
    ),
    # TimGM shares most of this bank's samples; these programs differ.
    Bank("csound-soundfont", "sounds/sf2/sf_GMbank.sf2", "timgm", {56, 60, 65, 68, 73}, limit=24),
    # Its viola is a violin, its horn a brass section, and its low brass and drums are TimGM's kin.
    Bank(
        "denemo-data",
        "sounds/sf2/A320U.sf2",
        "airfont",
        {0, 6, 24, 33, 40, 42, 43, 56, 64, 65, 66, 67, 68, 70, 71, 73},
        limit=36,
    ),
    # An FM chip: its imitations of acoustic instruments would teach the wrong thing.
    Bank(
        "opl3-soundfont",
        "sounds/sf2/OPL-3_FM_128M.sf2",
        "opl3",
        {4, 5, 16, 17, 18, 38, 39, 50, 51, *range(80, 96)},
        {0: {35, 36, 38, 40, 41, 42, 44, 45, 46, 48, 49, 51}},
    ),
    # Key 35 is under a licence for documents, and 53 is an 808 cymbal that stands in for a bell.
    Bank(*FREEPATS, "freepats", EVERY, {0: EVERY - FREEPATS_808 - {35, 53}}),
    Bank(*FREEPATS, "tr808", kits={0: FREEPATS_808}),
    # Hydrogen's GMRockKit is made from the Black Pearl recordings.
    Bank(AVL, "sounds/sf2/Black_Pearl_4_LV2.sf2", "GMRockKit", kits={0: AVL_KEYS}, limit=6),
    Bank(AVL, "sounds/sf2/Red_Zeppelin_4_LV2.sf2", "RedZeppelin", kits={0: AVL_KEYS - AVL_SHARED}),
]


def from_banks(work: Path) -> Iterator[Recording]:
    for bank in BANKS:
        path = download(bank.source, work) / "usr/share" / bank.path
        if path.is_dir():  # TiMidity would play something else in place of a missing patch
            present = {int(patch.name[:3]) for patch in path.glob("Tone_000/*.pat")}
            bank = bank._replace(programs=present.intersection(bank.programs))
        for label in [*PROGRAMS, *DRUM_KEYS]:
            if notes := choose(bank, label):
                for clip in render(path, notes, work / "clips" / bank.source):
                    yield Recording(clip, label, bank.library, bank.source)


def choose(bank: Bank, label: str) -> list[Note]:
    """The notes to play for one label."""
    if label in DRUM_KEYS:
        channel = 0 if bank.source == AVL else 9  # its kits are stored as melodic presets
        hits = [
            Note(kit, key, velocity, 3.9, channel)
            for kit, keys in bank.kits.items()
            for key, velocity in product(DRUM_KEYS[label], VELOCITIES)
            if key in keys
        ]
        return spread(hits, bank.limit)
    notes = [
        Note(program, key, velocity, 2.0)
        for program, (low, high) in PROGRAMS[label].items()
        if program in bank.programs
        for key, velocity in product(range(low, high + 1), VELOCITIES)
    ]
    notes = spread(notes, min(bank.limit, len(notes) // len(VELOCITIES)))
    if label in SLOW:
        return notes
    return [note._replace(seconds=HELD[i % len(HELD)]) for i, note in enumerate(notes)]
