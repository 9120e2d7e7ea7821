"""Does a converted copy find its original first? `python benchmarks/copies.py CORPORA`."""

import csv
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import av
import numpy as np
import soundfile
import soxr

from timbrary import DescriptorExtractor, SimilaritySpace

TASKS = ("park12", "cuidado16", "libraries", "drums", "esc10", "patches")


def wav(rate=None, gain=1.0):
    def write(stem, samples, own):
        resampled = soxr.resample(samples, own, rate or own)
        soundfile.write(f"{stem}.wav", gain * resampled, rate or own, "PCM_16")
        return f"{stem}.wav"

    return write


def lossy(suffix, codec, rate=44100):
    def write(stem, samples, own):
        channel = soxr.resample(samples, own, rate).astype(np.float32)[None]
        with av.open(f"{stem}.{suffix}", "w") as file:
            stream = file.add_stream(codec, rate=rate, layout="mono", bit_rate=96000)
            frame = av.AudioFrame.from_ndarray(channel, format="fltp", layout="mono")
            frame.rate = rate
            file.mux([*stream.encode(frame), *stream.encode(None)])
        return f"{stem}.{suffix}"

    return write


def vorbis(stem, samples, own):
    with soundfile.SoundFile(f"{stem}.ogg", "w", own, 1) as file:
        for start in range(0, len(samples), own):  # a long write overflows the encoder's stack
            file.write(samples[start : start + own])
    return f"{stem}.ogg"


CONVERSIONS = {
    "12 dB quieter": wav(gain=0.25),
    "96 kHz": wav(96000),
    "48 kHz": wav(48000),
    "32 kHz": wav(32000),
    "22.05 kHz": wav(22050),
    "MP3": lossy("mp3", "libmp3lame"),
    "AAC": lossy("m4a", "aac"),
    "Opus": lossy("opus", "libopus", 48000),
    "Vorbis": vorbis,
}


def originals(corpora):
    """Every sound of the tasks."""
    names = set()
    for task in TASKS:
        with open(Path(corpora, f"{task}.csv"), newline="", encoding="utf-8") as text:
            names |= {row["path"] for row in csv.DictReader(text)}
    return [str(Path(corpora, name)) for name in sorted(names)]


def write_copy(conversion, stem, path):
    samples, rate = soundfile.read(path, always_2d=True)
    mono = samples.mean(axis=1)
    return CONVERSIONS[conversion](stem, 0.8 * mono / abs(mono).max(), rate)


def described_copies(paths, conversion):
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        stems = [Path(folder, str(n)) for n in range(len(paths))]
        copies = list(pool.map(partial(write_copy, conversion), stems, paths, chunksize=16))
        return DescriptorExtractor(n_jobs=-1).transform(copies)


if __name__ == "__main__":
    paths = originals(sys.argv[1])
    space = SimilaritySpace()
    points = space.fit_transform(DescriptorExtractor(n_jobs=-1).transform(paths))
    for name in CONVERSIONS:
        queries = space.transform(described_copies(paths, name))
        nearest = (np.square(points).sum(axis=1) - 2 * queries @ points.T).argmin(axis=1)
        # Some libraries hold the same audio twice.
        is_found = np.isclose(points[nearest], points, atol=1e-3).all(axis=1)
        print(f"{name}: {100 * is_found.mean():.1f}% of {len(paths)} sounds")
