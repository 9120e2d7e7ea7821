"""The demo command."""

import os

import timbrary
from timbrary.cli.options import AsJson
from timbrary.cli.output import count, print_json, print_table, say


def demo(as_json: AsJson = False) -> None:
    """Scan, teach, classify and find similar on the bundled sounds. Your library is untouched."""
    done = timbrary.Library.demo()
    if as_json:
        print_json(done)
        return
    say("1. Scan", bold=True)
    say(f"Analysed {count(done.scan.analysed, 'sound')}.")
    say()
    say("2. Teach, from a folder per class", bold=True)
    say(f"Learned {', '.join(done.training.classes)}.")
    say()
    say("3. Classify sounds that were held back", bold=True)
    rows = []
    for answer in done.classifications:
        truth = done.truth[answer.path]
        verdict = "right" if answer.label == truth else f"it is {truth}"
        rows.append((os.path.basename(answer.path), answer.label or "unknown", verdict))
    print_table(["Sound", "Class", ""], rows)
    say(f"{sum(row[-1] == 'right' for row in rows)} of {len(rows)} right.")
    say()
    say(f"4. Find sounds like {os.path.basename(done.query)}", bold=True)
    print_table(
        ["Distance", "Sound"],
        [(f"{each.distance:.2f}", os.path.basename(each.path)) for each in done.neighbours],
    )
    say()
    say("Now try your own: timbrary serve, or timbrary scan ~/Samples")
