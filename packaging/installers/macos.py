"""Pack the .app in a disk image."""

import platform
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from installers import places

IDENTIFIER = "local.wordpilot.WordPilot"
PROPERTIES = {
    "LSApplicationCategoryType": "public.app-category.productivity",
    "NSHighResolutionCapable": True,
    "NSPrincipalClass": "NSApplication",
}


def dmg(version: str) -> Path:
    path = places.DIST / f"wordpilot-{version}-macos-{platform.machine()}.dmg"
    with TemporaryDirectory(dir=places.STAGE) as scratch:
        # ditto keeps the links and attributes that the signature covers.
        subprocess.check_call(["ditto", places.APP, Path(scratch, places.APP.name)])
        subprocess.check_call(["ditto", places.LICENCES, Path(scratch, "Licences")])
        Path(scratch, "Applications").symlink_to("/Applications")
        options = ["-volname", "WordPilot", "-fs", "HFS+", "-format", "ULMO", "-ov"]
        subprocess.check_call(["hdiutil", "create", *options, "-srcfolder", scratch, path])
    return path
