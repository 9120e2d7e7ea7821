"""Cut sounds to a common form: mono FLAC that starts at the onset."""

import io
from pathlib import Path

import av
import numpy as np
import soundfile
from numpy.typing import NDArray

Signal = NDArray[np.float32]

RATE = 44100  # of everything rendered or synthesised
SECONDS = 4.0
LEAD_IN = 0.005  # seconds kept before the onset
ONSET = 0.01  # of the peak
SILENCE = 1e-4  # of full scale for a whole sound, and of its peak for its tail


def read(path: Path) -> tuple[Signal, int]:
    """Decode a file to mono."""
    data = path.read_bytes()
    if path.suffix == ".ogg":  # some of LMMS's have a WAV header in front
        data = data[data.index(b"OggS") :]
    try:
        samples, rate = soundfile.read(io.BytesIO(data), dtype="float32", always_2d=True)
        return samples.mean(axis=1), rate
    except soundfile.LibsndfileError:  # G.722 or WavPack
        with av.open(str(path)) as container:
            planar = av.AudioResampler(format="fltp")
            frames = [out for frame in container.decode(audio=0) for out in planar.resample(frame)]
        return np.hstack([frame.to_ndarray() for frame in frames]).mean(axis=0), frames[0].rate


def write(path: Path, signal: Signal, rate: int) -> bool:
    """Write `signal` from its onset, or return False if it is silent."""
    level = np.abs(signal)
    peak = level.max(initial=0)
    if peak < SILENCE:
        return False
    start = max(0, int(np.argmax(level >= ONSET * peak)) - round(LEAD_IN * rate))
    stop = min(np.flatnonzero(level >= SILENCE * peak)[-1] + 1, start + round(SECONDS * rate))
    path.parent.mkdir(parents=True, exist_ok=True)
    # Normalised, so that 16 bits are enough for a quiet note.
    soundfile.write(path, signal[start:stop] * (0.9 / peak), rate, subtype="PCM_16")
    return True
