import numpy as np
import pytest
from pytest import approx

from timbrary import describe
from timbrary.descriptors.character import decode, encode

from signals import RATE, clock, hat, kick, noise, pluck, saw, sine, vibrato


def character(samples):
    return decode(*encode(np.array([list(describe(samples, RATE).values())]))[0])


def sequence(sounds, seconds=0.25):
    step = round(seconds * RATE)
    return np.concatenate([np.pad(sound, (0, step))[:step] for sound in sounds])


BEAT = sequence([kick(), 3 * hat()] * 4)


def test_a_beat_counts_its_hits():
    found = describe(np.pad(BEAT, RATE), RATE)
    assert found["event_count"] == 8
    assert found["pulse_clarity"] > 0.8
    assert found["sounding_time"] == approx(1.93, abs=0.03)


@pytest.mark.parametrize(
    ("samples", "kind"),
    [
        (BEAT, "loop"),
        (sequence([pluck(110 * n) for n in (2, 3, 4, 3, 2, 5)], 0.4), "loop"),
        (sequence([kick() * 0.4**n for n in range(7)]), "one-shot"),
        (vibrato(300, 0.02, 6, 3), "one-shot"),
        (noise(3), "one-shot"),
        (np.pad(kick(), (0, 4 * RATE)), "one-shot"),
    ],
    ids=["beat", "melody", "echoes", "vibrato", "noise", "padded"],
)
def test_loop_or_one_shot(samples, kind):
    assert character(samples).kind == kind


@pytest.mark.parametrize(
    ("samples", "note"),
    [(saw(261.6), "C4"), (saw(252), "B3"), (pluck(55), "A1"), (saw(1480), "F#6"), (hat(), None)],
)
def test_notes(samples, note):
    assert character(samples).note == note


@pytest.mark.parametrize("rate", [4.5, 5.5, 6.5])
def test_a_note_with_deep_tremolo_is_not_a_loop(rate):
    swell = 1 + 0.6 * np.sin(2 * np.pi * rate * clock(3))
    tone = sum(sine(622.3 * n, 0.3 / n, seconds=3) * swell ** (n / 2) for n in range(1, 9))
    found = character(tone * np.minimum(1, 10 * np.minimum(clock(3), 3 - clock(3))) / 20)
    assert (found.kind, found.note) == ("one-shot", "D#5")


def test_a_loop_has_no_note():
    assert character(sequence([pluck()[: RATE // 8]] * 8)).note is None


@pytest.mark.parametrize(
    ("samples", "words"),
    [
        (hat(), ["bright", "short", "noisy", "punchy"]),
        (sine(200, seconds=4) * np.minimum(clock(4), 1), ["dark", "long", "tonal", "soft"]),
        (saw(440), ["tonal"]),
        (sine(1000, seconds=0.03) * np.exp(-clock(0.03) / 0.008), ["short", "punchy"]),
    ],
)
def test_words_ignore_gain_and_padding(samples, words):
    assert character(samples).character == words
    assert character(np.pad(samples / 100, 5 * RATE)).character == words
