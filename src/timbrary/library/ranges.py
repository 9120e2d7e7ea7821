"""The right side of a filter on a descriptor, such as `<0.5`, `2k..5k` or `C2..C3`."""

import re
from decimal import Decimal

import numpy as np

from timbrary.errors import TimbraryError

_NUMBER = re.compile(r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,2})?)(.*)")
_NOTE = re.compile(r"([a-g])([#♯b♭]?)(-1|[0-9])")
_COMPARISON = re.compile(r"([<>]?=?)(.*)", re.DOTALL)
_SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
_ACCIDENTALS = {"": 0, "#": 1, "♯": 1, "b": -1, "♭": -1}
_MULTIPLES = {"s": {"ms": 1e-3, "min": 60}, "Hz": {"k": 1e3, "khz": 1e3}}


@np.errstate(over="ignore")
def parse_range(text: str, unit: str) -> tuple[np.float32, np.float32]:
    """The least and the most that match, at the precision with which descriptors are stored."""
    match = _COMPARISON.fullmatch(text.casefold())
    assert match
    sign, value = match.groups()
    least, most = np.float32(-np.inf), np.float32(np.inf)
    if not sign and ".." in value and value != "..":
        start, _, stop = value.partition("..")
        least = _edges(start, unit)[0] if start else least
        most = _edges(stop, unit)[1] if stop else most
        if least > most:
            raise TimbraryError(f"the range runs backwards; did you mean {stop}..{start}?")
        return least, most
    low, high = _edges(value, unit, is_rounded=sign in ("", "="))
    return {
        "<": (least, np.nextafter(low, least)),
        "<=": (least, high),
        ">": (np.nextafter(high, most), most),
        ">=": (low, most),
    }.get(sign, (low, high))


def _edges(text: str, unit: str, is_rounded: bool = False) -> tuple[np.float32, np.float32]:
    """A note covers half a semitone each way; a number `is_rounded` covers what rounds to it."""
    if unit == "Hz" and (note := _NOTE.fullmatch(text)):
        midi = _SEMITONES[note[1]] + _ACCIDENTALS[note[2]] + 12 * (int(note[3]) + 1)
        low, high = (440 * 2 ** ((midi + half - 69) / 12) for half in (-0.5, 0.5))
        return np.float32(low), np.float32(high)
    multiples = {"": 1, unit.casefold(): 1, **_MULTIPLES.get(unit, {})}
    if (number := _NUMBER.fullmatch(text)) and number[2] in multiples:
        value, multiple = float(number[1]), multiples[number[2]]
        margin = is_rounded * 0.5 * 10.0 ** int(Decimal(number[1]).as_tuple().exponent)
        return np.float32((value - margin) * multiple), np.float32((value + margin) * multiple)
    wanted = f"a number in {unit}" if unit else "a number"
    examples = " or a note, as in >2k or C2..C3" if unit == "Hz" else ", as in <0.5 or 1..2"
    raise TimbraryError(f"it needs {wanted}{examples}.")
