import pytest
from hypothesis import settings

from timbrary import Library
from timbrary.descriptors.engine import prepare

from signals import hat, kick, pluck, write

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _kernels():
    prepare()


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    """Every test has a library of its own, so none can reach the user's."""
    monkeypatch.setenv("TIMBRARY_LIBRARY", str(tmp_path / "library.db"))
    return Library()


@pytest.fixture
def samples(tmp_path):
    """Twelve sounds, in a folder per class."""
    root = tmp_path / "Samples"
    for n in range(4):
        write(root / "drum" / "kick" / f"Kick{n}.wav", kick(n))
        write(root / "drum" / "hat" / f"Hat{n}.wav", hat(n))
        write(root / "pluck" / f"Pluck{n}.wav", pluck(200 + 40 * n))
    return root
