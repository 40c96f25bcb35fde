"""Run the steps that are named, in the environment that packaging/build.py made."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from installers import icons, linux, macos, places, windows
from wordpilot.engine.neural.catalog import STANDARD
from wordpilot.engine.neural.storage import copy_for_bundle


def freeze() -> None:
    shutil.rmtree(places.STAGE, ignore_errors=True)
    copy_for_bundle(STANDARD, places.BUNDLES)
    icons.draw()
    folders = [f"--distpath={places.PROGRAM.parent}", f"--workpath={places.STAGE / 'analysis'}"]
    spec = str(places.SOURCES / "wordpilot.spec")
    print("Freezing the program ...", flush=True)
    subprocess.check_call(
        [sys.executable, "-m", "PyInstaller", "--log-level=WARN", *folders, spec], cwd=places.STAGE
    )
    print(f"The program is in {places.PROGRAM.parent}")


def pack() -> None:
    print("Compressing, which takes some minutes ...", flush=True)
    places.DIST.mkdir(exist_ok=True)
    packers: dict[str, list[Callable[[str], Path]]]
    packers = {"linux": [linux.deb, linux.archive], "win32": [windows.setup], "darwin": [macos.dmg]}
    for packer in packers[sys.platform]:
        path = packer(version("wordpilot"))
        print(f"{path}  {path.stat().st_size / 1e6:.1f} MB", flush=True)


if __name__ == "__main__":
    for step in sys.argv[1:]:
        {"freeze": freeze, "pack": pack}[step]()
