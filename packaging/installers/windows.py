"""Pack the program as a per-user NSIS installer."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from installers import places

_INSTALL_NSIS = [
    ["winget", "install", "--exact", "--id", "NSIS.NSIS", "--source", "winget"],
    ["choco", "install", "nsis", "--yes", "--no-progress"],
]


def install_nsis() -> None:
    for command in _INSTALL_NSIS:
        if not _makensis() and shutil.which(command[0]):
            print(f"WordPilot will now install NSIS with {command[0]}.", flush=True)
            subprocess.call(command)
    if not _makensis():
        raise SystemExit("Install NSIS 3 from https://nsis.sourceforge.io, and build again.")


def setup(version: str, is_compressed: bool = True) -> Path:
    """makensis runs on Linux too, so this can pack a program that was frozen under Wine."""
    places.DIST.mkdir(exist_ok=True)
    path = places.DIST / f"wordpilot-{version}-windows-x64-setup.exe"
    files = [file for file in places.PROGRAM.rglob("*") if file.is_file()]
    values = {
        "VERSION": version,
        "NUMBERS": ".".join(map(str, numbers(version))),
        "PROGRAM": places.PROGRAM,
        "ICON": places.WINDOWS_ICON,
        "KILOBYTES": sum(file.stat().st_size for file in files) // 1024,
        "COMPRESS": "auto" if is_compressed else "off",
        "OUTPUT": path,
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    script = places.SOURCES / "windows" / "wordpilot.nsi"
    subprocess.check_call([_makensis() or "makensis", "-V2", "-WX", *defines, script])
    return path


def details(version: str) -> object:
    """Give the resource from which Explorer and the Task Manager take the program's name."""
    from PyInstaller.utils.win32 import versioninfo as info

    names = {"FileDescription": "WordPilot", "ProductName": "WordPilot", "ProductVersion": version}
    strings = [info.StringStruct(*pair) for pair in names.items()]
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers(version), prodvers=numbers(version)),
        kids=[
            # US English, in UTF-16.
            info.StringFileInfo([info.StringTable("040904B0", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])]),
        ],
    )


def numbers(version: str) -> tuple[int, ...]:
    """Windows wants exactly four numbers."""
    release = re.split(r"\.?[^\d.]", version)[0]
    return (*map(int, release.split(".")), 0, 0, 0)[:4]


def _makensis() -> str | None:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    return shutil.which("makensis") or shutil.which("makensis", path=usual)
