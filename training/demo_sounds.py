"""Rebuild the demo's sounds: `python training/demo_sounds.py`.

Needs Debian's sonic-pi-samples, fluid-soundfont-gm and fluidsynth. Drums take their classes from
Sonic Pi's file names, and notes from their General MIDI programs. Every fourth sound of a class
is held back from training.
"""

import shutil
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from timbrary.arrays import Floats
from timbrary.audio.read import read_file

SONIC_PI = Path("/usr/share/sonic-pi/samples")
SOUNDFONT = "/usr/share/sounds/sf2/FluidR3_GM.sf2"
DESTINATION = Path(__file__).parents[1] / "src/timbrary/data/demo"
SECONDS = 1.5

DRUMS = {
    "drum/kick": ("bd_*", "drum_bass_*", "drum_heavy_kick*"),
    "drum/snare": ("sn_*", "drum_snare_*", "elec_*snare*"),
    "drum/tom": ("drum_tom_*",),
    "drum/cymbal": ("drum_cymbal_*", "drum_splash_*", "elec_cymbal*"),
}
# The program, counted from 0, and the lowest of eight notes a minor third apart.
INSTRUMENTS = {
    "keys/piano": (0, 48),
    "strings/guitar": (24, 45),
    "strings/cello": (42, 39),
    "brass/trumpet": (56, 57),
    "woodwind/clarinet": (71, 53),
    "woodwind/flute": (73, 63),
}
NOTE_NAMES = "C Cs D Ds E F Fs G Gs A As B".split()  # noqa: SIM905


def drum_hits(patterns: tuple[str, ...]) -> Iterator[tuple[str, Floats, int]]:
    for path in sorted(path for pattern in patterns for path in SONIC_PI.glob(pattern)):
        sound = read_file(path, SECONDS)
        yield path.stem, sound.samples, sound.rate


def notes(name: str, program: int, lowest: int) -> Iterator[tuple[str, Floats, int]]:
    for key in range(lowest, lowest + 24, 3):
        with tempfile.TemporaryDirectory() as folder:
            score, audio = Path(folder, "note.mid"), Path(folder, "note.wav")
            score.write_bytes(one_note(program, key))
            dry = ["--reverb=0", "--chorus=0", "--sample-rate=44100", "--audio-file-format=float"]
            subprocess.run(["fluidsynth", "-niq", *dry, "-F", audio, SOUNDFONT, score], check=True)
            sound = read_file(audio, SECONDS)
        yield f"{name}_{NOTE_NAMES[key % 12]}{key // 12 - 1}", sound.samples, sound.rate


def one_note(program: int, key: int) -> bytes:
    """A MIDI file that holds a note for a second: two beats of 48 ticks."""
    events = bytes([0, 0xC0, program, 0, 0x90, key, 96, 96, 0x80, key, 0, 96, 0xFF, 0x2F, 0])
    return struct.pack(">4sIHHH4sI", b"MThd", 6, 0, 1, 48, b"MTrk", len(events)) + events


def write(label: str, sounds: Iterator[tuple[str, Floats, int]]) -> None:
    for number, (name, samples, rate) in enumerate(sounds):
        folder = DESTINATION / ("held_back" if number % 4 == 2 else "taught") / label
        folder.mkdir(parents=True, exist_ok=True)
        fade = np.minimum(1, np.arange(len(samples))[::-1] / (0.01 * rate))
        soundfile.write(folder / f"{name}.ogg", 0.8 * fade * samples / np.abs(samples).max(), rate)


if __name__ == "__main__":
    for part in ("taught", "held_back"):
        shutil.rmtree(DESTINATION / part, ignore_errors=True)
    for label, patterns in DRUMS.items():
        write(label, drum_hits(patterns))
    for label, (program, lowest) in INSTRUMENTS.items():
        write(label, notes(label.split("/")[-1], program, lowest))
