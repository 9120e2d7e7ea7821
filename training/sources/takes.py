"""Have a program play many sounds in one take, which saves starting it for each."""

import hashlib
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from . import clips
from .clips import RATE

SLOT = 4.2  # seconds from one sound to the next
EARLY = 0.02  # seconds by which a program may round a sound's start down


def take(
    score: bytes, names: Sequence[str], play: Callable[[Path, Path], None], folder: Path
) -> list[Path]:
    """Return a clip of each slot that sounds. `play` turns a score's file into a WAV file."""
    folder /= hashlib.sha256(score).hexdigest()[:12]
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            file, wav, cut = (Path(scratch, name) for name in ("score", "take.wav", "cut"))
            file.write_bytes(score)
            play(file, wav)
            signal, _ = clips.read(wav)
            cut.mkdir()
            for i, name in enumerate(names):
                start = max(0, round((i * SLOT - EARLY) * RATE))
                slot = signal[start : start + round(clips.SECONDS * RATE)]
                clips.write(cut / f"{i:03}_{name}.flac", slot, RATE)
            cut.rename(folder)
    return sorted(folder.iterdir())
