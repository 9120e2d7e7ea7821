"""Time and weigh the heaviest commands: `python benchmarks/large.py CORPORA WORK [SIZE]`.

The sounds are those of scale.py, 100,000 by default, scanned into a new library. This needs Linux
and two cores.
"""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
import scale
import soundfile
from timing import aside, report


def write_long(paths, path, minutes):
    sounds = [soundfile.read(each, always_2d=True)[0][:, 0] for each in paths[:40]]
    minute = np.resize(np.concatenate(sounds), 60 * 44100)
    with soundfile.SoundFile(path, "w", 44100, 2) as file:
        for _ in range(minutes):
            file.write(np.c_[minute, minute])


def measure(folder, root):
    os.environ["TIMBRARY_LIBRARY"] = str(root / "2.db")
    paths, sounds = sorted((folder / "workload").iterdir()), folder / "sounds"
    report("describe one file, compiling first", "describe", paths[0], NUMBA_CACHE_DIR=str(root))
    for minutes in (1, 120):
        aside(write_long, paths, long := root / f"{minutes}.wav", minutes)
        report(f"describe {minutes} minutes of stereo WAV", "describe", long)
    one, two = (
        report(f"scan, {n} cores", "scan", sounds, "-j", n, "--library", root / f"{n}.db", cores=n)
        for n in (1, 2)
    )
    print(f"two cores give {one / two:.2f} times one")
    report("similar by envelope, the first time", "similar", paths[0], "--by", "envelope")
    report("and again", "similar", paths[0], "--by", "envelope")
    with open(table := root / "all.csv", "w") as file:
        print("path,label", file=file)
        for path in sounds.rglob("*.wav"):
            print(path, path.parents[1].name, sep=",", file=file)
    report("train on all, a class for each thousand", "train", "packs", "--from", table)
    report("evaluate on all, five folds", "evaluate", table)


if __name__ == "__main__":
    size = int(sys.argv[3]) if sys.argv[3:] else 100_000
    with tempfile.TemporaryDirectory() as scratch:
        measure(scale.prepared(sys.argv[1], sys.argv[2], size), Path(scratch))
