"""Write a file all at once, so that a failure leaves no half of it, and any old one whole."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from timbrary.errors import TimbraryError


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a draft to write to, which takes the place of `path` if no exception is raised."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.draft")
    try:
        yield draft
        draft.replace(target)
    except OSError as error:
        error.filename = os.fspath(path)  # the draft's name would mean nothing to the user
        raise
    finally:
        draft.unlink(missing_ok=True)


def creating(path: str) -> AbstractContextManager[Path]:
    """As `replacing`, for a file that must be new."""
    check_new(path)
    return replacing(path)


def check_new(path: str) -> None:
    if os.path.lexists(path):
        raise TimbraryError(f"{path} exists, and is never replaced; choose another name.")
