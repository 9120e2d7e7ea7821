"""The `timbrary` command: parse, call the library, present.

Its modules import NumPy and the library only inside commands, so that help comes at once.
"""

import gc
import sys

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_INTERRUPTED = 130


def main() -> None:
    # Importing makes many objects and no garbage. Looking for some took a fifth of a short command.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        from timbrary.cli.app import run

        run()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    finally:
        gc.freeze()  # or Python would look once more on its way out
