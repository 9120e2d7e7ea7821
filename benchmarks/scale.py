"""Time a library as it grows: `python benchmarks/scale.py CORPORA WORK [SIZE ...]`.

Up to 100,000 sounds, the files are real: distinct half-second excerpts of the workload, scanned as
usual. Beyond that the files are empty, and their descriptors are real ones with 5% of noise, fed to
the same scan in place of an analysis. That also times its writer. WORK keeps the libraries for the
next run. This needs GNU find.
"""

import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import soundfile
from timing import aside, report, timed
from workload import workload

import timbrary
from timbrary import Library
from timbrary.audio.outline import COLUMNS, Outline
from timbrary.library import scanning, upkeep
from timbrary.library.reading import Reading

MOST_REAL = 100_000
IN_A_FOLDER = 50
KINDS = ["Kick", "Snare", "HiHat", "Clap", "Tom", "Bass", "Pad", "Vox", "FX", "Perc"]
MOODS = ["Dusty", "Dark", "808", "Room", "Tape", "Hard", "Vinyl", "Deep", "Crisp", "Wide"]
QUERIES = {
    "everything": "",
    "a word in a tenth of the names": "kick",
    "a word in every name": "wav",
    "a class": "sounds:drum",
    "sorted by a descriptor": "sort:-spectral_centroid",
    "seven terms": "kick dark -808 duration:<0.6 -pitch:C2..C3 sounds:drum mine:dusty",
}


def names(root, size):
    choose = random.Random(0).choice
    for n in range(size):
        if n % IN_A_FOLDER == 0:
            kind = choose(KINDS)
            folder = root / f"Pack {n // 1000}" / f"{kind} {n // IN_A_FOLDER}"
            folder.mkdir(parents=True)
        yield folder / f"{choose(MOODS)}{kind}_{n % IN_A_FOLDER:02}.wav"


def write_excerpts(sources, root, size):
    sounds = []
    for path in sources:
        samples, rate = soundfile.read(path, dtype="int16", always_2d=True)
        onset = np.argmax(np.abs(samples[:, 0]) > np.abs(samples[:, 0]).max() / 10)
        sounds.append((samples[onset:, 0], rate))
    for n, path in enumerate(names(root, size)):
        samples, rate = sounds[n % len(sounds)]
        soundfile.write(path, samples[n // len(sounds) :][: rate // 2], rate)


def feed_perturbed(corpora, root, library, size):
    real = sorted(Path(corpora).glob("[!p]*/**/*.ogg"))
    values = timbrary.DescriptorExtractor("all", n_jobs=-1).transform(real).astype(np.float32)
    noise = np.random.default_rng(0)
    for path in names(root, size):
        path.touch()

    def reader(paths, *_):
        for start in range(0, len(paths), 1000):
            rows = values[noise.integers(len(values), size=min(1000, len(paths) - start))]
            for row in rows * np.exp(0.05 * noise.standard_normal(rows.shape, np.float32)):
                yield Reading(noise.bytes(16), row.tobytes(), outline=Outline(0, 1, bytes(COLUMNS)))

    making = timed(lambda: sum(1 for _ in reader(range(size))), 1)
    with library.connect(create=True) as db:
        writing = timed(lambda: scanning.scan(db, [str(root)], reader, None), 1) - making
        placing = timed(lambda: upkeep.after_scanning(db, None, None), 1)
    print(f"the writer takes {size / writing:,.0f} sounds a second")
    print(f"with classes and points, {size / (writing + placing):,.0f}", flush=True)


def build(corpora, folder, size):
    (folder / "workload").mkdir(parents=True)
    library = Library(folder / "library.db")
    if size > MOST_REAL:
        feed_perturbed(corpora, folder / "sounds", library, size)
    else:
        write_excerpts(workload(corpora, folder / "workload")[0], folder / "sounds", size)


def teach(folder):
    library = Library(folder / "library.db")
    for label, query in (("dusty", "dusty sounds:drum"), ("clean", "crisp -sounds:drum")):
        library.label("mine", label, [match.path for match in library.search(query, 10)])
    library.train("mine")


def prepared(corpora, work, size):
    """The folder of a library of that size, with its sounds and the taxonomy "mine"."""
    folder = Path(work, str(size)).resolve()
    if not folder.exists():
        aside(build, corpora, folder, size)
        report("scan", "scan", folder / "sounds", "--library", folder / "library.db")
        aside(teach, folder)
    return folder


def in_an_open_library(folder, known, size):
    library = Library(folder / "library.db")
    for title, query in QUERIES.items():
        seconds = timed(lambda query=query: library.search(query, 50))
        print(f"open library, search, {title}: {1000 * seconds:.1f} ms")
    vectors = np.random.default_rng(0).standard_normal((size, 128), np.float32)
    floor, seconds = timed(lambda: vectors @ vectors[0]), timed(lambda: library.similar(known))
    print(f"open library, similar: {1000 * seconds:.1f} ms")
    print(f"one matrix-vector pass: {1000 * floor:.1f} ms, so {seconds / floor:.2f} times")
    seconds = timed(lambda: library.similar(known, where="kick"))
    print(f"open library, similar among kicks: {1000 * seconds:.1f} ms", flush=True)


def measure(folder, size):
    print(f"\n{size:,} sounds", flush=True)
    sounds, os.environ["TIMBRARY_LIBRARY"] = folder / "sounds", str(folder / "library.db")
    print(f"library: {(folder / 'library.db').stat().st_size / 1e6:,.0f} MB")
    find = ["find", sounds, "-printf", r"%s %T@\n"]
    floor = timed(lambda: subprocess.run(find, stdout=subprocess.DEVNULL, check=True), 5)
    start_up = report("start-up", "status", "--library", folder / "none.db", runs=5)
    rescan = report("rescan", "scan", sounds, runs=5)
    print(f"find: {floor:.3f} s, so start-up and {(rescan - start_up) / floor:.1f} times find")
    known = next(sounds.glob("Pack 0/*/*.wav"))
    report("status", "status", runs=3)
    report("search, seven terms", "search", QUERIES["seven terms"], runs=3)
    for title in ("first", "again"):
        report(f"search, an unusual descriptor, {title}", "search", "roughness:>0.1")
    report("similar", "similar", known, runs=3)
    report("duplicates", "duplicates", "--json")
    report("export everything as CSV", "export", "--to", folder / "all.csv")
    (folder / "all.csv").unlink()
    aside(in_an_open_library, folder, known, size)
    for source, target in ((sounds, folder / "moved"), (folder / "moved", sounds)):
        report("scan after renaming the top folder", "scan", source.rename(target))


if __name__ == "__main__":
    for size in map(int, sys.argv[3:] or (10_000, 100_000, 1_000_000)):
        measure(prepared(sys.argv[1], sys.argv[2], size), size)
