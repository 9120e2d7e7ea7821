"""How evenly the browser plays real sounds: `python benchmarks/loudness.py CORPORA`.

A sound's loudness is that of its loudest 200 ms, K-weighted as in ITU-R BS.1770.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.signal import sosfilt

from timbrary.audio.excerpts import read_blocks
from timbrary.audio.playback import wave_stream
from timbrary.audio.read import read_file
from timbrary.descriptors import engine
from timbrary.descriptors.audition import matching_gain

RATE, WINDOW = 48000, 9600
K_WEIGHTING = [
    [1.53512485958697, -2.69169618940638, 1.19839281085285, 1, -1.69065929318241, 0.73248077421585],
    [1, -2, 1, 1, -1.99004745483398, 0.99007225036621],
]


def levels(path):
    sound = read_file(path)
    gain = matching_gain(engine.compute(sound)[0], sound.outline.peak)
    played = b"".join(wave_stream(read_blocks(path, sound.onset), gain, RATE))
    left = np.frombuffer(played, "<i2", offset=44)[::2] / 32768
    running = np.pad(sosfilt(K_WEIGHTING, left) ** 2, WINDOW).cumsum()
    level = 10 * np.log10((running[WINDOW:] - running[:-WINDOW]).max() / WINDOW)
    return level - 20 * np.log10(gain), level


if __name__ == "__main__":
    paths = sorted(Path(sys.argv[1]).glob("[!p]*/**/*.ogg"))[::5]
    columns = np.array([levels(str(path)) for path in paths]).T
    for title, column in zip(("as stored", "as played"), columns, strict=True):
        low, high = np.percentile(column, [5, 95])
        print(f"{title}: nine in ten of {len(paths)} sounds lie within {high - low:.1f} dB")
