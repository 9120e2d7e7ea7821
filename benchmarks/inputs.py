"""Time each interface on six kinds of file: `python benchmarks/inputs.py CORPORA [KIND ...]`.

The sounds are another draw than the one that speed.py uses. This needs Linux and two cores.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import scipy.fft
import soundfile
import soxr
from peers import PEERS
from timing import command, page_client, print_table, python, timed
from workload import cpu_seconds, workload

import timbrary

SCAN_SECONDS = 25  # of analysis in each timed scan
LIBROSA = "import sys, librosa; y, sr = librosa.load(sys.argv[1]); librosa.feature.mfcc(y=y, sr=sr)"


def read(path):
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return samples[:, 0], rate


def stereo(samples):
    return np.c_[samples, 0.7 * samples + 0.2 * np.roll(samples, 90)]


def hit(sources, n):
    samples, rate = read(sources[n])
    onset = np.argmax(np.abs(samples) > np.abs(samples).max() / 10)
    return samples[onset:][: rate // 20], rate, "wav", "PCM_16"


def loop(sources, n):
    parts = [read(path)[0][:22050] for path in sources[n::20]]
    return stereo(np.resize(np.concatenate(parts), 30 * 44100)), 44100, "wav", "PCM_24"


def high_rate(sources, n):
    return stereo(0.9 * soxr.resample(*read(sources[n]), 96000)), 96000, "wav", "PCM_24"


def encoded(suffix, subtype):
    def make(sources, n):
        samples, rate = read(sources[n])
        return stereo(samples), rate, suffix, subtype

    return make


# How to make each, and how many.
KINDS = {
    "Workload": (None, 200),
    "50 ms hits": (hit, 200),
    "30 s loops": (loop, 20),
    "96 kHz": (high_rate, 100),
    "FLAC": (encoded("flac", "PCM_24"), 100),
    "MP3": (encoded("mp3", "MPEG_LAYER_III"), 100),
}


def write_kind(sources, folder, make, count):
    folder.mkdir()
    if make is None:
        return [shutil.copy(path, folder) for path in sources]
    for n in range(count):
        samples, rate, suffix, subtype = make(sources, n)
        soundfile.write(folder / f"{n}.{suffix}", samples, rate, subtype)
    return sorted(map(str, folder.iterdir()))


def multiply(paths, folder, rounds):
    """Copies of WAV files differ in their last samples, so that each is stored and classified."""
    for number in range(rounds):
        (pack := folder / str(number)).mkdir(parents=True)
        for path in map(Path, paths):
            data = path.read_bytes()
            if path.suffix == ".wav":
                data = data[:-7] + bytes([0, number % 32, 0, number // 32, 0, 0, 0])
            (pack / path.name).write_bytes(data)
    os.sync()
    copies = sorted(folder.glob("*/*"))
    for copy in copies:  # a first read is slower, even from the system's cache
        copy.read_bytes()
    return copies


def decode_and_transform(path):
    samples = np.pad(read(path)[0], (0, 2048))
    return scipy.fft.rfft(np.lib.stride_tricks.sliding_window_view(samples, 2048)[::1024])


def in_python(paths):
    def per_file(work):
        return 1000 * cpu_seconds(work, paths) / len(paths)

    return {
        "Python, `describe`, ms": per_file(timbrary.describe),
        "Peer: sonara": per_file(PEERS["sonara"]()),
        "Floor: libsndfile and one FFT pass": per_file(decode_and_transform),
        "`describe` for one spectral descriptor": per_file(
            lambda path: timbrary.describe(path, descriptors=["spectral_centroid.mean"])
        ),
    }


def one_file(path, library):
    python("-c", LIBROSA, path)
    return {
        "Command, `describe` one file, s": command("describe", path, runs=3).seconds,
        "`classify`": command("classify", path, runs=3).seconds,
        "`similar`": command("similar", path, "--library", library, runs=3).seconds,
        "Peer: librosa loads it and computes MFCCs": python("-c", LIBROSA, path, runs=3).seconds,
    }


def scans(paths, root, milliseconds):
    rounds = round(1000 * SCAN_SECONDS / milliseconds / len(paths))
    files = multiply(paths, root / "many", rounds)
    sample = [path for pack in sorted(root.glob("many/*"))[::5] for path in pack.iterdir()]
    bare = timed(lambda: [len(timbrary.describe(path)) for path in sample], 1) / len(sample)
    one, two = (
        command("scan", root / "many", "-j", n, "--library", root / f"{n}.db", cores=n).seconds
        for n in (1, 2)
    )
    return {
        "Command, `scan` on one core, files a second": len(files) / one,
        "As a share of bare `describe` on those files": f"{len(files) * bare / one:.0%}",
        "On two cores, times that": f"{one / two:.2f}",
    }


def in_the_page(paths, library):
    with page_client(library) as client:
        files = client.post("/ids", json={"limit": 15}).json()

        def each(work, items):
            remaining = iter(items)
            return 1000 * timed(lambda: work(next(remaining)), len(items))

        def drop(path):
            key = client.post("/uploads", content=Path(path).read_bytes()).json()["key"]
            client.post("/page", json={"view": {"upload": key}})

        def play(file):
            with client.stream("GET", f"/files/{file}/audio") as response:
                next(response.iter_raw())

        return {
            "Page, a dropped file to its neighbours, ms": each(drop, paths[:15]),
            "A row's first samples": each(play, files),
            "Its spectrogram": each(lambda file: client.get(f"/files/{file}/portrait"), files),
            "Floor: a request that does nothing": each(lambda _: client.get("/tracks"), files),
        }


def measure(sources, root, kind):
    paths, library = write_kind(sources, root / "few", *KINDS[kind]), root / "few.db"
    os.environ["TIMBRARY_LIBRARY"] = str(root / "none.db")
    command("scan", root / "few", "--library", library)
    found = in_python(paths)
    found |= scans(paths, root, next(iter(found.values())))
    return found | one_file(paths[1], library) | in_the_page(paths, library)


if __name__ == "__main__":
    columns = {}
    with tempfile.TemporaryDirectory() as drawn:
        sources, _ = workload(sys.argv[1], drawn, seed=7)
        for kind in sys.argv[2:] or KINDS:
            with tempfile.TemporaryDirectory() as folder:
                columns[kind] = measure(sources, Path(folder), kind)
    titles = next(iter(columns.values()))
    print_table(["", *columns], [[t, *(each[t] for each in columns.values())] for t in titles])
