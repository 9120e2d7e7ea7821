"""The words in a text, as they are indexed and as they are asked for."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple, Self

_RUN = re.compile(r"\d+|[^\W\d_]+")
# Chinese and Japanese have no spaces, so there any character may start a word.
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=.)(?=[\u3040-\u9fff])")
_ACCENT = re.compile("[\u0300-\u036f]")
_STROKES = str.maketrans("øØłŁđĐ", "oOlLdD")  # Unicode does not take these for accents
_LONGEST_WORD = 40

# Each line is one thing: its names, and after the colon its abbreviations.
_SYNONYMS = """
kick bassdrum: bd kik kck
snare: sd sn snr
hihat hat: hh oh chh ohh
clap: cp clp
rimshot rim: rs
cymbal: cy cym
crash: crsh
percussion: perc prc
shaker: shk shkr
tambourine: tamb tmb
cowbell: cwb
violin: vln vn
viola: vla
cello violoncello: vc vlc vcl
contrabass doublebass: cbass
strings: str
guitar: gtr
piano: pno pf
flute: flt
oboe: ob
clarinet: clar
bassoon: bsn
saxophone: sax
trumpet: tpt trp
trombone: tbn trb
horn: hn hrn
tuba: tba
vocal voice: vox voc
synth synthesizer: syn
effect: fx sfx
ambience ambient: amb atmo
pizzicato: pizz
"""
_MEANINGS = {
    word: (names.split(), short.split())
    for names, short in (line.split(":") for line in _SYNONYMS.strip().splitlines())
    for word in (*names.split(), *short.split())
}


class Word(NamedTuple):
    """One word of a query: the indexed words that are the same as it, and the starts of others.

    The word as it was typed comes first.
    """

    wholes: tuple[str, ...]
    starts: tuple[str, ...]

    @classmethod
    def each_in(cls, text: str, is_literal: bool = False) -> list[Self]:
        found = []
        for word in dict.fromkeys(run.casefold()[:_LONGEST_WORD] for run in _runs(text)):
            names, short = _MEANINGS.get(word) or _MEANINGS.get(word.removesuffix("s"), ([], []))
            wholes = dict.fromkeys([word, *names, *(f"{name}s" for name in names), *short])
            found.append(cls((word,), ()) if is_literal else cls(tuple(wholes), (word,)))
        return found

    def is_in(self, indexed: list[str]) -> bool:
        return any(word in self.wholes or word.startswith(self.starts) for word in indexed)


def expression(wholes: tuple[str, ...], starts: tuple[str, ...] = ()) -> str:
    """FTS5 syntax for any of some words. They hold only letters or digits, so none is syntax."""
    return " OR ".join([*(f'"{word}"' for word in wholes), *(f'"{word}"*' for word in starts)])


def indexed(text: str) -> list[str]:
    """Each run, its parts and its tails: "OpenHiHat" is also "Open", "Hi", "Hat" and "HiHat"."""
    words = []
    for run in _runs(text):
        words.append(run)
        if run.isdecimal():
            words.append(run.lstrip("0") or "0")
        elif humps := [hump.start() for hump in _HUMP.finditer(run)]:
            words += [run[start:stop] for start, stop in pairwise([0, *humps])]
            words += [run[start : start + _LONGEST_WORD] for start in humps]
    return list(dict.fromkeys(word.casefold()[:_LONGEST_WORD] for word in words))


def _runs(text: str) -> list[str]:
    """Runs of letters or digits, the same however their accents were stored."""
    if not text.isascii():
        plain = _ACCENT.sub("", unicodedata.normalize("NFKD", text)).translate(_STROKES)
        text = unicodedata.normalize("NFC", plain)
    return _RUN.findall(text)
