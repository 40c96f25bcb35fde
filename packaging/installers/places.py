"""Where the build reads and writes."""

import os
from pathlib import Path

SOURCES = Path(__file__).resolve().parent.parent
ROOT = SOURCES.parent
ICON = ROOT / "resources" / "icon.svg"
MENU_ICON_SIZES = (48, 64, 128, 256)
DIST = ROOT / "dist"
WORK = ROOT / "build" / "installer"

ENVIRONMENT = WORK / "env"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
TEXTS = WORK / "texts"

# Made anew by each build.
STAGE = WORK / "stage"
BUNDLES = STAGE / "neural"
LICENCES = STAGE / "licences"
SYSTEM_LIBRARIES = STAGE / "system-libraries.txt"
WINDOWS_ICON = STAGE / "wordpilot.ico"
PROGRAM = STAGE / "frozen" / "wordpilot"
APP = PROGRAM.with_name("WordPilot.app")


def icon(size: int) -> Path:
    return STAGE / f"icon-{size}.png"
