"""Where the installed program starts."""

import multiprocessing
import os
import sys
from collections.abc import MutableMapping


def main() -> int:
    # tqdm's lock starts a helper process on systems that do not fork.
    multiprocessing.freeze_support()
    restore_environment(os.environ)
    for name in ("stdin", "stdout", "stderr"):
        # Windows gives a program that has no console no streams.
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: PTH123, SIM115
    if sys.argv[1:2] == ["-P"]:
        from wordpilot.engine.base import child

        if sys.argv[1:] == child.ARGUMENTS:
            child.serve()
            return 0
    from wordpilot.cli.main import main as command

    return command()


def restore_environment(environment: MutableMapping[str, str]) -> None:
    """Keep the bundled libraries away from the system's programs that WordPilot starts.

    The loader has read its path already, so this process still finds them. Without PyInstaller's
    marks, a child that is WordPilot sets the path for itself again.
    """
    for name in [name for name in environment if name.startswith("_PYI_")]:
        del environment[name]
    environment.pop("LD_LIBRARY_PATH", None)
    if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
        environment["LD_LIBRARY_PATH"] = original


if __name__ == "__main__":
    sys.exit(main())
