"""Render the drum-machine patches that come with LMMS, which only LMMS can play."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import quoteattr

from .downloads import download, run
from .records import Recording, spread
from .takes import SLOT, take

SOURCE = "lmms-common"
BPM = 100
TICKS = 48 * BPM / 60  # a second

MACHINES = "acoustic|cr78|cr8000|electro|farfisa|latin|linn|r_n_b|tr606|tr77|tr808|tr909"
# Folders, and the limit for a label. The free designs would crowd out the named machines.
GROUPS = {MACHINES: 40, "misc|misc_claps|misc_hats|misc_perc": 20}
# The first pattern that is found in a patch's name gives its label.
PATTERNS = {
    "": r"&|brush|drone|layer|rattle|shk|rimmy|lo-fi_rim"  # not plain hits
    r"|shaker_ride|bell_rim|fisa_[ks]_|clappy_snare",  # two drums at once
    "drum/hihat_open": r"open|_oh$|hat[-_]o",
    "drum/hihat_closed": r"(?<![tw])hat|hh|h_closed",
    "drum/kick": r"kick|kik|_bd$|bass_drum|^k_",
    "drum/snare": r"snare|snr|_sn(_|$)|^s_",
    "drum/clap": r"clap|_clp",
    "drum/rim": r"(^|_)rim|_stk",
    "drum/cowbell": r"cow",
    "drum/ride": r"ride",
    "drum/tom": r"(^|_|syn)tom(\d|_|$)",
    "drum/hand_drum": r"bongo|conga|_cga|tabla",
    "drum/small_percussion": r"clav|maracas|shake|tamb|_cab|guiro|triangle",
}


def label_of(name: str) -> str:
    """A patch's label, or "" if its name does not say."""
    return next((label for label, found in PATTERNS.items() if re.search(found, name.lower())), "")


def from_drumsynth(work: Path) -> Iterator[Recording]:
    root = download(SOURCE, work) / "usr/share/lmms/samples/drumsynth"
    for folders, limit in GROUPS.items():
        found = [p for p in sorted(root.glob("*/*.ds")) if re.fullmatch(folders, p.parent.name)]
        for label in filter(None, PATTERNS):
            if patches := spread([p for p in found if label_of(p.stem) == label], limit):
                names = [f"{patch.parent.name}_{patch.stem}" for patch in patches]
                folder = work / "clips" / SOURCE / "drumsynth"
                for clip in take(_project(patches), names, _lmms, folder):
                    yield Recording(clip, label, "drumsynth", SOURCE)


def _project(patches: list[Path]) -> bytes:
    slot = round(SLOT * TICKS)
    hits = "".join(
        f'<sampletco pos="{i * slot}" len="{slot - 8}" src={quoteattr(str(patch))}/>'
        for i, patch in enumerate(patches)
    )
    return (
        '<?xml version="1.0"?><lmms-project version="1.0" creatorversion="1.2.2" type="song">'
        f'<head bpm="{BPM}" mastervol="50"/><song><trackcontainer type="song">'
        f'<track type="2"><sampletrack vol="100"/>{hits}</track>'
        "</trackcontainer></song></lmms-project>"
    ).encode()


def _lmms(score: Path, wav: Path) -> None:
    project, settings = score.rename(score.with_suffix(".mmp")), score.with_suffix(".xml")
    run("lmms", "render", project, "--allowroot", "--config", settings, "--float", "-o", wav)
