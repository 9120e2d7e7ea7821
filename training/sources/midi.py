"""Play notes through FluidSynth or TiMidity."""

import struct
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from . import clips
from .clips import RATE
from .downloads import run
from .takes import SLOT, take

TICKS = 200  # a second, at MIDI's default tempo of two beats a second


class Note(NamedTuple):
    program: int  # from 0
    key: int
    velocity: int
    seconds: float
    channel: int = 0  # 9 plays drums


def midi_file(notes: Sequence[Note]) -> bytes:
    track = b""
    for program, key, velocity, seconds, channel in notes:
        held, rest = round(seconds * TICKS), round((clips.SECONDS - seconds) * TICKS)
        track += _event(0, 0xC0 | channel, program)
        track += _event(0, 0x90 | channel, key, velocity)
        track += _event(held, 0x80 | channel, key, 0)
        track += _event(rest, 0xB0 | channel, 120, 0)  # all sound off: cymbals outlast a slot
        track += _event(round(SLOT * TICKS) - held - rest, 0xB0 | channel, 123, 0)
    track += _event(0, 0xFF, 0x2F, 0)
    return struct.pack(">4sIHHH4sI", b"MThd", 6, 0, 1, TICKS // 2, b"MTrk", len(track)) + track


def render(bank: Path, notes: Sequence[Note], folder: Path) -> list[Path]:
    """Return a clip of each note that sounds. `bank` is a SoundFont or a folder of GUS patches."""
    play = partial(_timidity if bank.is_dir() else _fluidsynth, bank)
    names = [f"{note.program}_{note.key}_{note.velocity}" for note in notes]
    return take(midi_file(notes), names, play, folder / bank.stem)


def _event(ticks: int, *message: int) -> bytes:
    return bytes([0x80 | ticks >> 7, ticks & 0x7F, *message] if ticks > 0x7F else [ticks, *message])


def _fluidsynth(bank: Path, mid: Path, wav: Path) -> None:
    options = f"-ni -R0 -C0 -g1 -r{RATE} -Ofloat -o synth.dynamic-sample-loading=1"
    run("fluidsynth", *options.split(), "-F", wav, bank, mid)


def _timidity(bank: Path, mid: Path, wav: Path) -> None:
    lines = []
    for heading, folder in ("bank 0", "Tone_000"), ("drumset 0", "Drum_000"):
        patches = sorted((bank / folder).glob("*.pat"))
        lines += [heading, *(f'{int(patch.name[:3])} "{patch}"' for patch in patches)]
    config = mid.with_suffix(".cfg")
    config.write_text("\n".join(lines) + "\n")
    options = f"-OwM2 -s{RATE} -A50 -EFreverb=0 -EFchorus=0 --preserve-silence"
    run("timidity", "-c", config, *options.split(), "-o", wav, mid)
