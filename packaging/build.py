"""Build the installer for this system into dist/, installing the tools that it needs.

It runs before anything is installed, so it uses the standard library alone.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

import start
from installers import windows
from installers.places import ENVIRONMENT, PROGRAMS, ROOT, TEXTS, WORK

LICENCE_TEXTS = "licensedcode-data==33.0.0"
LINUX_PROGRAMS = {
    "dpkg-shlibdeps": "dpkg-dev",
    "objdump": "binutils",
    "patchelf": "patchelf",
    "xz": "xz-utils",
}
# The window runs without these under X11, but the .deb's dependencies are read from them.
WAYLAND_LIBRARIES = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libwayland-egl.so.1": "libwayland-egl1",
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("--model", type=Path, metavar="FOLDER", help="take SmolLM2's published files from here")
    add("--unpacked", action="store_true", help=f"stop at the program's folder, in {WORK}")
    options = parser.parse_args()
    if sys.version_info < start.OLDEST_PYTHON:
        sys.exit("WordPilot needs Python {}.{} or newer.".format(*start.OLDEST_PYTHON))
    try:
        if sys.platform == "linux":
            install_linux_tools()
        elif sys.platform == "win32" and not options.unpacked:
            windows.install_nsis()
        install_python_tools()
        # The download is kept for the next build, apart from the builder's own WordPilot folder.
        os.environ["WORDPILOT_HOME"] = str(WORK / "home")
        folder = [options.model] if options.model else []
        subprocess.check_call([PROGRAMS / "wordpilot", "download", *folder])
        steps = ["freeze"] if options.unpacked else ["freeze", "pack"]
        subprocess.check_call(
            [PROGRAMS / "python", "-m", "installers", *steps], cwd=ROOT / "packaging"
        )
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build stopped, because this failed: {' '.join(map(str, error.cmd))}")
    except OSError as error:
        sys.exit(f"The build stopped: {error}")
    return 0


def install_linux_tools() -> None:
    packages = start.missing_packages(testing=False)
    packages += [name for library, name in WAYLAND_LIBRARIES.items() if not start.can_load(library)]
    packages += [name for program, name in LINUX_PROGRAMS.items() if not shutil.which(program)]
    # Debian's Python runs without its shared library, which PyInstaller needs.
    library = "libpython{}.{}".format(*sys.version_info)
    if sys.base_prefix == "/usr" and not start.can_load(f"{library}.so.1.0"):
        packages.append(library)
    start.install_system_packages(packages)
    if not shutil.which("dpkg-shlibdeps"):
        sys.exit("Build the Linux installers on Debian or Ubuntu: they need dpkg-dev.")


def install_python_tools() -> None:
    """Install WordPilot as a user would get it, with no development tools that could be bundled."""
    print(f"Installing WordPilot and the build tools into {ENVIRONMENT} ...", flush=True)
    # setuptools would put files that have since been deleted into the wheel.
    shutil.rmtree(ROOT / "build" / "lib", ignore_errors=True)
    start.install_locked(ENVIRONMENT, f"{ROOT}[installer]")
    if not any(TEXTS.glob("*.whl")):
        # ScanCode's licence texts. They are read from the wheel, which holds 40,000 files.
        pip: list[str | Path] = [PROGRAMS / "python", "-m", "pip", "download", "-q", "--no-deps"]
        subprocess.check_call([*pip, "-d", TEXTS, LICENCE_TEXTS])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
