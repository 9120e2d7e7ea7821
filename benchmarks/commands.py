"""Time whole commands, with their memory: `python benchmarks/commands.py CORPORA [FILES]`.

The library is FILES distinct sounds, 20,000 by default: half-second excerpts of the workload's
files. Memory is the peak of the largest process. This needs a Unix.
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import soundfile
from workload import workload

from timbrary import Library


def run(title, *arguments, runs=1, **environment):
    seconds, megabytes = sorted(run_once(title, arguments, environment) for _ in range(runs))[
        runs // 2
    ]
    print(f"{title}: {seconds:.2f} s, {megabytes:.0f} MB", flush=True)
    return seconds


def run_once(title, arguments, environment):
    command = [sys.executable, "-m", "timbrary", *map(str, arguments)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start = time.perf_counter()
    with subprocess.Popen(command, env=os.environ | environment, **quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{title} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def compare_cores(title, folder, root):
    one, two = (
        run(
            f"scan {title}, {jobs} jobs",
            "scan",
            folder,
            "-j",
            jobs,
            "--library",
            root / f"{folder.name}{jobs}.db",
        )
        for jobs in (1, 2)
    )
    print(f"    two cores give {one / two:.2f} times one")


def link_many(paths, folder, copies):
    """A scan decodes and analyses every new file, even if its audio turns out to be known."""
    for copy in range(copies):
        (folder / str(copy)).mkdir(parents=True)
        for path in map(Path, paths):
            (folder / str(copy) / path.name).hardlink_to(path)


def write_excerpts(paths, folder, count):
    for number, path in enumerate(paths):
        samples, rate = soundfile.read(path, dtype="int16", always_2d=True)
        onset = np.argmax(np.abs(samples[:, 0]) > np.abs(samples[:, 0]).max() / 10)
        (folder / f"pack{number}").mkdir(parents=True)
        for shift in range(count // len(paths)):
            excerpt = samples[onset + shift :][: rate // 2, 0]
            soundfile.write(folder / f"pack{number}" / f"hit{shift}.wav", excerpt, rate)


def write_long(paths, path, minutes):
    sounds = [soundfile.read(each, always_2d=True)[0][:, 0] for each in paths[:40]]
    minute = np.resize(np.concatenate(sounds), 60 * 44100)
    with soundfile.SoundFile(path, "w", 44100, 2) as file:
        for _ in range(minutes):
            file.write(np.c_[minute, minute])


def teach(hits):
    """Ten classes of five examples, then one more label."""
    library = Library()
    for pack in range(10):
        library.label("few", str(pack), [hits / f"pack{pack}" / f"hit{n}.wav" for n in range(5)])
    library.train("few")
    start = time.perf_counter()
    library.label("few", "0", hits / "pack10" / "hit0.wav")
    library.train("few")
    print(f"label, train and relabel everything, in Python: {time.perf_counter() - start:.2f} s")
    run("label", "label", "few", "1", hits / "pack11" / "hit0.wav")
    run("label a new file", "label", "few", "1", hits.parent / "0.wav")
    run("train and relabel everything", "train", "few")
    run("suggest", "suggest", "few")


def measure(corpora, count, root):
    os.environ["TIMBRARY_LIBRARY"] = str(root / "hits2.db")
    # In a process of its own, because a child starts with its parent's peak memory.
    with ProcessPoolExecutor(1) as writer:
        paths, _ = writer.submit(workload, corpora, root).result()
        for minutes in (1, 120):
            writer.submit(write_long, paths, root / f"{minutes}min.wav", minutes).result()
        writer.submit(write_excerpts, paths, root / "hits", count).result()
    link_many(paths, root / "notes", 50)

    run("describe one file, compiling first", "describe", paths[0], NUMBA_CACHE_DIR=str(root))
    run("demo", "demo")
    run("describe one file", "describe", paths[0])
    for minutes in (1, 120):
        run(f"describe {minutes} minutes of stereo WAV", "describe", root / f"{minutes}min.wav")
    compare_cores(f"the workload 50 times ({50 * len(paths):,} files)", root / "notes", root)
    compare_cores(f"{count:,} hits", root / "hits", root)
    run("similar, new file", "similar", paths[0])
    run("similar by envelope, the first time", "similar", paths[0], "--by", "envelope")
    run("similar by envelope, again", "similar", paths[0], "--by", "envelope")
    run("classify one new file, built in", "classify", paths[0])
    with ProcessPoolExecutor(1) as teacher:
        teacher.submit(teach, root / "hits").result()
    run("train on all, 200 classes", "train", "packs", "--from", root / "hits")
    run("explain them", "explain", "packs")
    run("evaluate on all, five folds", "evaluate", root / "hits")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        measure(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 20_000, Path(folder))
