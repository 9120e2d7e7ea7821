"""What is imported and compiled, and when."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import timbrary
import timbrary.learn

from signals import pluck, write


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, check=True
    )


@pytest.mark.parametrize("package", [timbrary, timbrary.learn])
def test_every_public_name_loads(package):
    assert [getattr(package, name).__name__ for name in package.__all__] == package.__all__


def test_the_library_needs_neither_numba_nor_scikit_learn(library, samples):
    library.train("kinds", samples)
    library.train("network", samples, method="rbf", descriptors="cuidado")
    code = f"""
import sys, timbrary, timbrary.cli
library, path = timbrary.Library(), {str(samples / "pluck" / "Pluck0.wav")!r}
timbrary.descriptor_names(), library.search("a"), library.status()
library.train("kinds"), library.classify(path, "kinds"), library.similar(path)
library.classify(path, "network"), library.explain("network", path)
print(*{{"numba", "sklearn", "scipy", "matplotlib", "numpy.random"}} & set(sys.modules))"""
    assert python(code).stdout.strip() == ""


@pytest.mark.skipif(sys.platform != "linux", reason="sets the cache folder in the Linux way")
def test_kernels_compile_once_even_if_the_package_is_not_writable(tmp_path, monkeypatch):
    package = tmp_path / "site" / "timbrary"
    shutil.copytree(
        Path(timbrary.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__")
    )
    for module in package.rglob("__init__.py"):
        module.with_name("__pycache__").touch()  # unlike permissions, this also stops root
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    places = {"PYTHONPATH": str(package.parent), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    first = python("import timbrary; timbrary.describe([1.0, -1.0], 44100)", **places)
    assert "compiling" in first.stderr
    assert list((tmp_path / "cache").rglob("*.nbc"))

    # Every shape of input must reach the kernels with the types that were compiled.
    code = """
import numpy as np, timbrary
from pathlib import Path
from timbrary.audio.read import read_file
from timbrary.descriptors.portrait import portray
from numba.core import event
with event.install_recorder("numba:compile") as compiled:
    for length in (3, 3000, 50000):
        tone = np.sin(np.arange(1, length + 1) / 9)
        fixed = np.frombuffer(tone.astype("f4").tobytes(), "f4")
        for samples in (fixed, np.c_[tone, tone], tone * np.exp(-np.arange(length) / 500)):
            for chosen in ("all", "park", "cuidado", ["roughness.modulation_rate"]):
                timbrary.describe(samples, 48000, descriptors=chosen, frames=True)
    for path in Path(FOLDER).glob("a.*"):
        portray(read_file(path), ["energy"])
print(len(compiled.buffer))"""
    write(tmp_path / "a.wav", np.c_[pluck(), pluck(), pluck()], subtype="PCM_24")
    write(tmp_path / "a.flac", pluck())
    write(tmp_path / "a.mp3", np.c_[pluck(), -pluck()])
    second = python(code.replace("FOLDER", repr(str(tmp_path))), **places)
    assert (second.stdout, second.stderr) == ("0\n", "")
