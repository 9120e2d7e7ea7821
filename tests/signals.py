"""Signals with known descriptors, and ways of putting them in files."""

import struct

import av
import numpy as np
import soundfile

RATE = 44100


def clock(seconds=1.0, rate=RATE):
    return np.arange(round(seconds * rate)) / rate


def partials(frequencies, amplitudes, seconds=1.0, rate=RATE):
    t = clock(seconds, rate)
    return sum(a * np.sin(2 * np.pi * f * t) for f, a in zip(frequencies, amplitudes, strict=True))


def sine(frequency=1000.0, amplitude=1.0, seconds=1.0, rate=RATE):
    return partials([frequency], [amplitude], seconds, rate)


def saw(pitch=220.0, seconds=1.0, rate=RATE):
    """Ten harmonics of amplitude 1/h."""
    numbers = np.arange(1, 11)
    return partials(pitch * numbers, 1 / numbers, seconds, rate)


def vibrato(pitch, depth, speed, seconds=2.0):
    """A saw whose frequency swings by the share `depth`."""
    frequency = pitch * (1 + depth * np.sin(2 * np.pi * speed * clock(seconds)))
    phase = 2 * np.pi * np.cumsum(frequency) / RATE
    return sum(np.sin(h * phase) / h for h in range(1, 11))


def noise(seconds=1.0, seed=0, rate=RATE):
    return np.random.default_rng(seed).standard_normal(round(seconds * rate))


def pluck(pitch=220.0, seconds=0.5, rate=RATE):
    t = clock(seconds, rate)
    return 0.3 * saw(pitch, seconds, rate) * np.minimum(t / 0.02, 1) * np.exp(-3 * t)


def kick(seed=0):
    t = clock(0.3)
    frequency = 50 + 2 * seed + 90 * np.exp(-t / 0.03)
    return 0.8 * np.sin(2 * np.pi * np.cumsum(frequency) / RATE) * np.exp(-t / 0.08)


def hat(seed=0):
    return 0.1 * np.diff(noise(0.2, seed), prepend=0) * np.exp(-clock(0.2) / (0.03 + seed / 1000))


def write(path, samples, rate=RATE, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        soundfile.write(file, samples, rate, **{"format": path.suffix[1:], **options})
    return str(path)


def write_m4a(path, samples, codec):
    channels = np.atleast_2d(samples.T).astype(np.float32, order="C")
    layout = ("mono", "stereo")[len(channels) - 1]
    with av.open(str(path), "w", format="ipod") as file:
        stream = file.add_stream(codec, rate=RATE, layout=layout)
        frame = av.AudioFrame.from_ndarray(channels, format="fltp", layout=layout)
        frame.rate = RATE
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return str(path)


def chunk(name, body, size=None):
    """Without the pad byte that an odd length calls for."""
    return name + struct.pack("<I", len(body) if size is None else size) + body


def wave(*chunks, tag=1, channels=1, rate=RATE, size=None):
    """The bytes of a 16-bit WAV file with any chunks."""
    header = chunk(b"fmt ", struct.pack("<HHIIHH", tag, channels, rate, 2 * rate, 2, 16))
    return chunk(b"RIFF", b"WAVE" + header + b"".join(chunks), size)


def write_tagged(path, samples, **tags):
    with soundfile.SoundFile(path, "w", RATE, 1) as file:
        for name, text in tags.items():
            setattr(file, name, text)
        file.write(samples)
    return str(path)
