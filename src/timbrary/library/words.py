"""The words in a text, as they are indexed and as they are asked for."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

WORDS_VERSION = 1  # raise this with any change to `indexed`, and indexes are made again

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

    def is_in(self, indexed: Iterable[str]) -> bool:
        return any(word in self.wholes or word.startswith(self.starts) for word in indexed)


def indexed(text: str) -> set[str]:
    return set().union(*map(_forms, _runs(text)))


@lru_cache(maxsize=1 << 14)
def _forms(run: str) -> list[str]:
    """A run, its parts and its tails: "OpenHiHat" is also "Open", "Hi", "Hat" and "HiHat"."""
    if run.isdecimal():
        return [run, run.lstrip("0") or "0"]
    humps = [0, *(hump.start() for hump in _HUMP.finditer(run))]
    parts = [run[start:stop] for start, stop in pairwise(humps)]
    tails = [run[start : start + _LONGEST_WORD] for start in humps]
    return [form.casefold()[:_LONGEST_WORD] for form in parts + tails]


def _runs(text: str) -> list[str]:
    """Runs of letters or digits, the same however their accents were stored."""
    if not text.isascii():
        plain = _ACCENT.sub("", unicodedata.normalize("NFKD", text)).translate(_STROKES)
        text = unicodedata.normalize("NFC", plain)
    return _RUN.findall(text)
