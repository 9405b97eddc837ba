"""The program that a run starts: `launch.py script JOB` or `launch.py kernel CONNECTION`."""

import importlib
import os
import signal
import sys


def _die_with_parent() -> None:
    """Stdin ends when the parent does. A process watches it, since code can hold up a thread."""
    if sys.platform == "win32":
        # A job object does this there.
        return
    if not os.fork():
        # The watcher is a grandchild, so that a document which waits for its children can end.
        if not os.fork():
            os.read(0, 1)
            os.killpg(0, signal.SIGKILL)
        os._exit(0)
    os.wait()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)


if __name__ == "__main__":
    if "_verify239.start" not in sys.modules:
        sys.exit("this Python did not load sitecustomize, so the run cannot be guarded")
    del sys.path[0]
    _die_with_parent()
    importlib.import_module(f"_verify239.{sys.argv[1]}").main(sys.argv[2])
