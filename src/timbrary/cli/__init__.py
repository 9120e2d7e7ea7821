"""The `timbrary` command: parse, call the library, present.

Its modules import NumPy and the library only inside commands, so that help comes at once.
"""

import gc
import sys
import threading

from timbrary.lazy import resume_collecting

_STARTING_SECONDS = 2
_INTERRUPTED = 130


def main() -> None:
    # Importing makes many objects and no garbage. Looking for some took a fifth of a short command.
    gc.disable()
    started = threading.Timer(_STARTING_SECONDS, resume_collecting)
    started.daemon = True
    started.start()
    try:
        from timbrary.cli.app import run

        run()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    finally:
        gc.freeze()  # or Python would look once more on its way out
