"""Remake packaging/lock.txt from pyproject.toml, for every system and Python at once.

    .venv/bin/python packaging/lock.py [--upgrade | --upgrade-package NAME]

Versions that are in the lock stay, unless an option says otherwise.
"""

import subprocess
import sys
import tomllib

from start import LOCK, OLDEST_PYTHON, ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
# Their last onnxruntime needs these, and the locked one does not.
_FOR_OLDER_MACS = ["coloredlogs", "sympy"]


def floors() -> str:
    """Pin each library to the oldest version that pyproject.toml allows."""
    return "\n".join(line.replace(">=", "==", 1) for line in PROJECT["project"]["dependencies"])


def main(options: list[str]) -> int:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--universal"]
    command += ["--python-version={}.{}".format(*OLDEST_PYTHON), "--all-extras", "--no-annotate"]
    command += ["--custom-compile-command=.venv/bin/python packaging/lock.py"]
    command += [f"--output-file={LOCK}", *options, "pyproject.toml", "-"]
    more = "\n".join([*PROJECT["build-system"]["requires"], *_FOR_OLDER_MACS])
    return subprocess.run(command, input=more, text=True, cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
