"""Does `duplicates` find converted copies? `python benchmarks/duplicates.py CORPORA`.

Its limits were set on the tasks' sounds, so this uses all the others.
"""

import random
import sys
import tempfile
from pathlib import Path

from copies import CONVERSIONS, originals, write_copy

from timbrary import Library
from timbrary.audio.files import sound_files

COPIES = 300

with tempfile.TemporaryDirectory() as work:
    corpora = Path(sys.argv[1]).resolve()
    library = Library(Path(work, "library.db"))
    library.scan(sorted(set(sound_files(corpora)) - set(originals(corpora))))
    paths = [match.path for match in library.search()]
    groups = [group.paths for group in library.duplicates() if not group.identical]
    print(f"{sum(map(len, groups))} of {len(paths):,} sounds are in {len(groups)} near groups:")
    for group in groups:
        print("   ", *(Path(path).relative_to(corpora) for path in group))

    drawn = iter(random.Random(0).sample(paths, COPIES * len(CONVERSIONS)))
    pairs = {name: [] for name in CONVERSIONS}
    for name in CONVERSIONS:
        for n, path in zip(range(COPIES), drawn, strict=False):
            pairs[name].append({path, write_copy(name, Path(work, f"{name} {n}").resolve(), path)})
    library.scan(work)
    groups = [set(group.paths) for group in library.duplicates()]
    for name, wanted in pairs.items():
        found = sum(any(pair <= group for group in groups) for pair in wanted)
        print(f"{name}: {100 * found / COPIES:.1f}%")
