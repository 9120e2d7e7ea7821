"""Descriptors as tables for people: all of one sound's, or the chief ones of many."""

from collections.abc import Iterator
from itertools import chain

from timbrary.cli.output import number, print_table, say, short_path, tell
from timbrary.descriptors.catalogue import select
from timbrary.descriptors.declarations import STATISTICS
from timbrary.descriptors.describing import Description

# What a table shows when there is no room for everything.
_HEADLINES = (
    "duration",
    "pitch",
    "attack_time",
    "effective_duration",
    "spectral_centroid.mean",
    "noisiness.mean",
)
_HEADLINE_TRACKS = ("time", "energy", "fundamental", "spectral_centroid", "noisiness", "sharpness")
_WIDEST = 12


def print_descriptions(descriptions: Iterator[Description]) -> None:
    first = next(descriptions)
    if first.frames:
        names = _fitting(list(first.frames), _HEADLINE_TRACKS)
        for found in chain([first], descriptions):
            say(short_path(found.path), bold=True)
            columns = [map(number, (found.frames or {})[name]) for name in names]
            print_table(names, zip(*columns, strict=True))
        is_whole = len(names) == len(first.frames)
    elif second := next(descriptions, None):
        names = _fitting(list(first.descriptors), _HEADLINES)
        described = (
            (found.path, found.descriptors) for found in chain([first, second], descriptions)
        )
        rows = [
            [*(number(values[name]) for name in names), short_path(path)]
            for path, values in described
        ]
        print_table([*names, "sound"], rows)
        is_whole = len(names) == len(first.descriptors)
    else:
        _print_everything(first)
        is_whole = True
    if not is_whole:
        tell("This is a summary; -o FILE or --json gives every column.")


def _fitting(names: list[str], favourites: tuple[str, ...]) -> list[str]:
    if len(names) <= _WIDEST:
        return names
    chosen = [name for name in favourites if name in names]
    return chosen if len(chosen) > 1 else names[:_WIDEST]


def _print_everything(found: Description) -> None:
    """A row for each value, then a row for each track with a column for each statistic."""
    values: list[tuple[str, str, str]] = []
    tracks: dict[tuple[str, str], dict[str, str]] = {}
    is_scaled = found.selection == "timbre"
    for (name, value), declared in zip(
        found.descriptors.items(), select(found.selection).values(), strict=True
    ):
        track, _, statistic = name.partition(".")
        if statistic:
            unit = "" if is_scaled else declared.source.unit
            tracks.setdefault((track, unit), {})[statistic] = number(value)
        else:
            values.append((name, number(value), "" if is_scaled else declared.unit))
    say(short_path(found.path), bold=True)
    if values:
        say()
        print_table(["descriptor", "value", "unit"], values)
    if tracks:
        used = [
            each.name for each in STATISTICS if any(each.name in row for row in tracks.values())
        ]
        say()
        print_table(
            ["track", "unit", *used],
            [[*key, *(row.get(name, "") for name in used)] for key, row in tracks.items()],
        )
