"""Loops against one-shots: `python benchmarks/loops.py /usr/share/sonic-pi/samples`."""

import sys
from pathlib import Path

import numpy as np

from timbrary import Library

if __name__ == "__main__":
    answers = Library().classify(sys.argv[1])
    is_loop = np.array([Path(each.path).name.startswith("loop_") for each in answers])
    is_right = np.array([each.kind == "loop" for each in answers]) == is_loop
    for title, rows in (("all", slice(None)), ("loops", is_loop), ("one-shots", ~is_loop)):
        print(f"{title}: {is_right[rows].sum()} of {len(is_right[rows])} right")
