"""One core, file to descriptors, beside peers: `python benchmarks/speed.py CORPORA [PEER...]`.

Set OMP_NUM_THREADS=1 and OPENBLAS_NUM_THREADS=1, and leave OpenBLAS to choose its own kernel.
"""

import sys
import tempfile

from peers import PEERS
from workload import cpu_seconds, workload

import timbrary

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        paths, seconds = workload(sys.argv[1], folder)
        own = cpu_seconds(timbrary.describe, paths)
        for name in ("timbrary", *(sys.argv[2:] or PEERS)):
            extract = timbrary.describe if name == "timbrary" else PEERS[name]()
            spent = own if name == "timbrary" else cpu_seconds(extract, paths)
            print(
                f"{name}: {len(extract(paths[0]))} values, "
                f"{1e3 * spent / len(paths):.1f} ms a file, "
                f"{seconds / spent:.0f}x real time, {spent / own:.1f}x Timbrary's time"
            )
