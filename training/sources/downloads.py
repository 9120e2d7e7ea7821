"""Get a source's files from Debian or GitHub."""

import subprocess
import tempfile
import zipfile
from pathlib import Path

from .credits import SOURCES


def download(name: str, work: Path) -> Path:
    """Return the folder of a source's files, and fill it first if it does not exist."""
    folder = work / "downloads" / name
    if folder.exists():
        return folder
    source = SOURCES[name]
    folder.parent.mkdir(parents=True, exist_ok=True)
    # Renamed at the end, so that an interrupted download is not taken for a whole one.
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        files = Path(scratch, "files")
        if source.commit:
            run("git", "clone", "--quiet", "--no-checkout", source.origin, files)
            run("git", "checkout", "--quiet", source.commit, cwd=files)
        else:
            run("apt-get", "download", name, cwd=Path(scratch))
            run("dpkg", "-x", *Path(scratch).glob("*.deb"), files)
        for organ in list(files.rglob("*.orgue")):  # GrandOrgue's sample sets are ZIP archives
            with zipfile.ZipFile(organ) as archive:
                archive.extractall(organ.with_suffix(""))
        files.rename(folder)
    return folder


def run(*command: str | Path, cwd: Path | None = None) -> None:
    """Run a program quietly, and raise with its output if it fails."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
