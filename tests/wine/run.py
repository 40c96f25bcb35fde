"""Build the Windows installer under Wine, install it, and test it end to end.

    sudo python3 tests/wine/run.py [--root FOLDER] [--uncompressed]
    sudo python3 tests/wine/run.py [--root FOLDER] test [pytest's arguments]

The second runs the test suite instead. They need micromamba, which fetches the Windows Python.
The first run builds a Debian 13 root; later ones copy the working tree into it.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

CLONE = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(CLONE / "packaging"))

from prefix import SOURCE, Prefix  # noqa: E402

import start  # noqa: E402
from checks.debian import Root  # noqa: E402
from checks.linux import missing_tools  # noqa: E402
from checks.program import CheckError  # noqa: E402
from checks.screen import virtual_screen  # noqa: E402
from lock import PROJECT  # noqa: E402


def check_installer(prefix, is_compressed):
    prefix.python("packaging/build.py", "--unpacked")
    print("Packing the installer ...", flush=True)
    version = PROJECT["project"]["version"]
    pack = f"from installers import windows; windows.setup({version!r}, {is_compressed})"
    prefix.run("env", "-C", "packaging", "python3", "-c", pack)
    # The check wants an account that has never had WordPilot.
    [local] = prefix.root.home.glob(f".wine/drive_c/users/{prefix.root.home.name}/AppData/Local")
    for folder in ("Programs/WordPilot", "wordpilot"):
        shutil.rmtree(local / folder, ignore_errors=True)
    prefix.python("packaging/check.py")


def run_suite(prefix, arguments):
    # The neural model is downloaded once, for the tests and the installer.
    home = f"Z:{SOURCE}/build/installer/home"
    for command in (["download"], ["test", *arguments]):
        prefix.python("packaging/start.py", *command, WORDPILOT_HOME=home)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0], allow_abbrev=False)
    add = parser.add_argument
    add("--root", type=Path, default=CLONE / "build" / "wine", metavar="FOLDER")
    add("--uncompressed", action="store_true", help="save the minutes that compressing takes")
    options, arguments = parser.parse_known_args()
    if arguments[:1] not in ([], ["test"]):
        parser.error(f"unrecognized arguments: {' '.join(arguments)}")
    start.install_system_packages(missing_tools("debootstrap", "Xvfb"))
    root = Root(options.root.resolve())
    with virtual_screen() as screen:
        prefix = Prefix(root, screen.display)
        if not prefix.is_ready and not shutil.which("micromamba"):
            raise CheckError("Install micromamba, where sudo can find it, and run this again.")
        if not root.home.exists():
            print(f"Making a Debian 13 root in {root.folder} ...", flush=True)
            root.create("trixie", ready_made=None)
        root.take_working_tree(SOURCE, keeping=[".venv", "build"])
        if not prefix.is_ready:
            print("Installing Wine and a Windows Python ...", flush=True)
            prefix.create(shutil.which("micromamba"))
        if arguments:
            run_suite(prefix, arguments[1:])
        else:
            check_installer(prefix, not options.uncompressed)


if __name__ == "__main__":
    try:
        main()
    except CheckError as error:
        sys.exit(f"FAILED: {error}")
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)  # The step has said why.
