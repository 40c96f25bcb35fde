"""Set WordPilot up in this checkout, then open it or test it.

    python3 packaging/start.py [ARGUMENTS OF wordpilot]
    python3 packaging/start.py test [ARGUMENTS OF pytest]

It runs before anything is installed, so it uses the standard library alone.
"""

import ctypes
import os
import platform
import re
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
LOCK = ROOT / "packaging" / "lock.txt"
OLDEST_PYTHON = (3, 11)

# What Qt loads on Linux, and the Debian or Ubuntu package that has it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libcups.so.2": "libcups2",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
# For the tests that type into a real window with real keyboard layouts, and into other programs.
TEST_PROGRAMS = {
    "Xvfb": "xvfb",
    "xdotool": "xdotool",
    "setxkbmap": "x11-xkb-utils",
    "dbus-daemon": "dbus",
    "ibus-daemon": "ibus",
}
GTK_IBUS_MODULE = "*/gtk-3.0/*/immodules/im-ibus.so"


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("WordPilot needs Python {}.{} or newer.".format(*OLDEST_PYTHON))
    testing = arguments[:1] == ["test"]
    try:
        if sys.platform == "linux":
            install_system_packages(missing_packages(testing))
        install_project(testing)
    except subprocess.CalledProcessError as error:
        sys.exit(f"Set-up stopped, because this failed: {' '.join(map(str, error.cmd))}")
    except OSError as error:
        sys.exit(f"Set-up stopped: {error}")
    if testing:
        return subprocess.call([PROGRAMS / "python", "-m", "pytest", *arguments[1:]], cwd=ROOT)
    return subprocess.call([PROGRAMS / "wordpilot", *arguments])


def missing_packages(testing: bool) -> list[str]:
    packages = [package for library, package in QT_LIBRARIES.items() if not can_load(library)]
    if testing:
        packages += [package for name, package in TEST_PROGRAMS.items() if not shutil.which(name)]
        if not any(Path("/usr/lib").glob(GTK_IBUS_MODULE)):
            packages.append("ibus-gtk3")
        # On Ubuntu a browser would come as a snap.
        if platform.freedesktop_os_release()["ID"] == "debian":
            packages += [name for name in ("chromium", "firefox-esr") if not shutil.which(name)]
    if not find_spec("ensurepip"):
        packages.append("python{}.{}-venv".format(*sys.version_info))
    return packages


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages(packages: list[str]) -> None:
    if not packages:
        return
    names = " ".join(packages)
    is_root = os.geteuid() == 0
    if not shutil.which("apt-get") or not (is_root or shutil.which("sudo")):
        print(f"If WordPilot does not start, install these (by their Debian names): {names}")
        return
    print(f"WordPilot will now install missing system packages with apt-get: {names}", flush=True)
    apt = [*([] if is_root else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    # One unreachable source must not stop an install from the others.
    subprocess.call([*apt, "update", "-qq"])
    subprocess.check_call([*apt, "install", "-qq", "--no-install-recommends", *packages])


def install_project(testing: bool) -> None:
    """Install into .venv, unless these same requirements are installed there already."""
    wanted = f"{ROOT}\n{sys.version}\n".encode()
    wanted += (ROOT / "pyproject.toml").read_bytes() + LOCK.read_bytes()
    stamp = ENVIRONMENT / ("installed-dev" if testing else "installed")
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing WordPilot's Python libraries into {ENVIRONMENT} ...", flush=True)
    install_locked(ENVIRONMENT, "--editable", f"{ROOT}[dev]" if testing else str(ROOT))
    for done in {stamp, ENVIRONMENT / "installed"}:
        done.write_bytes(wanted)


def install_locked(environment: Path, *requirements: str) -> None:
    """Make a virtual environment, or bring it up to date, with the lock file's versions."""
    settings = environment / "pyvenv.cfg"
    # Another Python's links and compiled modules would be left in place.
    version = " = {}.{}.".format(*sys.version_info).encode()
    is_other = settings.exists() and version not in settings.read_bytes()
    venv.create(environment, clear=is_other, with_pip=True, symlinks=os.name != "nt")
    limits = environment / "ceilings.txt"
    limits.write_text(ceilings())
    pip = [str(environment / PROGRAMS.name / "python"), "-m", "pip", "install", "--quiet"]
    pip += ["--disable-pip-version-check", "--constraint", str(limits), "--prefer-binary"]
    pip += ["--upgrade", "--upgrade-strategy=eager"]
    # An isolated build would take the newest setuptools.
    subprocess.check_call([*pip, "setuptools"])
    subprocess.check_call([*pip, "--no-build-isolation", *requirements])


def ceilings() -> str:
    """Give the lock as upper limits for pip.

    pip then takes each tested version, and never a later one. On a system that is too old for that
    version's wheels, which no marker can express, it takes the last release that has some.
    """
    return re.sub(r"(?m)^([\w.-]+)==", r"\1<=", LOCK.read_text())


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
