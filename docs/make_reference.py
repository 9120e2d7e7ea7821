"""Print docs/descriptors.md from the descriptors' declarations. `make docs` runs this."""

from timbrary.descriptors.catalogue import ALL, FAMILIES, select
from timbrary.descriptors.declarations import EVERY_STATISTIC, STATISTICS, Track
from timbrary.descriptors.families.park import TWELVE
from timbrary.descriptors.sets import SETS


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def family_table(family):
    series = {}
    for measure in family.measures:
        for declared in (*measure.values, *measure.tracks):
            title = declared.series or (declared.name, declared.meaning)
            series.setdefault((*title, measure.aspect.value), []).append(declared)
    rows = [
        [
            f"`{name}`",
            members[0].unit,
            meaning,
            aspect,
            *(in_set(members, each) for each in ("all", "timbre", "cuidado")),
        ]
        for (name, meaning, aspect), members in series.items()
    ]
    return table(["Name", "Unit", "Meaning", "Aspect", "all", "timbre", "cuidado"], rows)


def in_set(members, set_name):
    chosen = [found for found in select(set_name).values() if found.source in members]
    if not chosen or not isinstance(members[0], Track):
        return "yes" if chosen else ""
    names = [found.statistic.name for found in chosen if found.source is members[0]]
    missing = [name for name in EVERY_STATISTIC if name not in names]
    text = ", ".join(names) if len(missing) > 1 else " but ".join(["every", *missing])
    sources = {found.source for found in chosen}
    numbers = [n for n, member in enumerate(members, 1) if member in sources]
    if len(numbers) == len(members):
        return text
    is_run = numbers[-1] == len(numbers)
    return f"{text} ({f'first {len(numbers)}' if is_run else ', '.join(map(str, numbers))})"


def sections():
    yield "# Descriptors"
    yield (
        "Generated from the declarations by `make docs`. [The analysis](analysis.md) gives the "
        "formulas,\nand [Beside librosa and Essentia](differences.md) says why their numbers "
        "differ.\nWhat cannot be measured is NaN, or null in JSON."
    )
    yield "## Sets"
    yield table(
        ["Set", "Values", "Holds"],
        [[f"`{name}`", len(select(name)), meaning] for name, meaning in SETS.items()],
    )
    yield "## Statistics"
    yield (
        "A track has a value in each frame, and gives descriptors named `track.statistic`, such as"
        "\n`spectral_centroid.mean`. The tables below say which statistics each set holds."
    )
    yield table(
        ["Statistic", "Unit", "Meaning"],
        [[f"`{each.name}`", each.unit.format("unit"), each.meaning] for each in STATISTICS],
    )
    for family in FAMILIES:
        yield f"## {family.name.capitalize()}"
        yield family_table(family)
    yield "## The set `park`"
    yield table(
        ["Name", "Unit", "Computed as"],
        [[f"`{name}`", ALL[original].unit, f"`{original}`"] for name, original in TWELVE.items()],
    )


if __name__ == "__main__":
    print(*sections(), sep="\n\n")
