"""Install what packaging/build.py made, use it as a user would, upgrade it and remove it.

On Linux this needs root, and works in a new Debian root that has no Python and no network.
On Windows it installs for the current user, who must not have WordPilot already.
"""

import argparse
import sys
from pathlib import Path

import start
from checks import linux, macos, windows
from checks.program import CheckError
from installers.places import DIST


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    linux.add_root_options(parser)
    parser.add_argument(
        "--upgrade-from",
        type=Path,
        metavar="DEB",
        help="check only that all which this .deb of commit 3a456f7 stores outlasts an upgrade",
    )
    options = parser.parse_args()
    try:
        if options.upgrade_from:
            start.install_system_packages(linux.missing_tools("Xvfb", "debootstrap", "xdotool"))
            linux.check_upgrade(options.upgrade_from, newest("*.deb"), options.suite, options.root)
        elif sys.platform == "linux":
            start.install_system_packages(linux.missing_tools())
            linux.check(newest("*.deb"), newest("*.tar.xz"), options.suite, options.root)
        elif sys.platform == "win32":
            windows.check(newest("*-setup.exe"))
        else:
            macos.check(newest("*.dmg"))
    except CheckError as error:
        sys.exit(f"FAILED: {error}")


def newest(pattern: str) -> Path:
    if not (paths := list(DIST.glob(pattern))):
        raise CheckError(f"{DIST} has no {pattern}. Run packaging/build.py first.")
    return max(paths, key=lambda path: path.stat().st_mtime)


if __name__ == "__main__":
    main()
