"""A Debian 13 root with Wine 10 and a Windows Python, and what that Wine lacks for WordPilot."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass

from checks.debian import CERTIFICATES, HOME, Root

# The installer is a 32-bit program.
PACKAGES = """
    wine wine64 wine32:i386 nsis python3 openbox binutils-mingw-w64-x86-64
    ca-certificates fonts-wine fonts-liberation fonts-dejavu-core
""".split()
PYTHON, ICU = f"{HOME}/python", f"{HOME}/icu"
SYSTEM = f"{HOME}/.wine/drive_c/windows/system32"
SOURCE = f"{HOME}/wordpilot"
SETTINGS = {
    "WINEDEBUG": "-all",
    # Windows' own C library, for NumPy's crealf. No debugger to wait for a click, no Mono or Gecko.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe,mscoree,mshtml=",
    **dict.fromkeys(["PIP_CERT", "SSL_CERT_FILE"], CERTIFICATES),
    **{
        name: value
        for name, value in os.environ.items()
        if re.fullmatch(r"(?i)HF_(HUB_.*|ENDPOINT)|PIP_INDEX_URL|.*_PROXY", name)
    },
}
# The server would list what it frees as it ends, which is also when it saves the registry.
# Python cannot start on a stream that is a file.
SESSION = """openbox >/dev/null 2>&1 &
wineserver --persistent >/dev/null 2>&1
("$@"; status=$?; wineserver --kill; wineserver --wait; exit $status) </dev/null 2>&1 | cat
"""


@dataclass(frozen=True)
class Prefix:
    root: Root
    display: str

    def run(self, *command):
        """Run a Linux command in the working tree. All that it starts ends with it."""
        settings = [f"{name}={value}" for name, value in SETTINGS.items()]
        session = ["env", "-C", SOURCE, *settings, "bash", "-o", "pipefail", "-c", SESSION, "bash"]
        as_user = self.root.as_user(self.display, *session, *command, online=True)
        subprocess.check_call(["unshare", "--pid", "--kill-child", *as_user])

    def python(self, *arguments, **settings):
        settings["WINEPATH"] = f"Z:{PYTHON}/Library/bin".replace("/", "\\")
        settings = [f"{name}={value}" for name, value in settings.items()]
        self.run("env", *settings, "wine", f"{PYTHON}/python.exe", *arguments)

    @property
    def is_ready(self):
        return self.root.path(f"{SYSTEM}/icuuc.dll").exists()

    def create(self, micromamba):
        self.root.as_root("dpkg", "--add-architecture", "i386")
        self.root.as_root("apt-get", "update")
        self.root.install_quickly(*PACKAGES)
        self.root.trust_host_certificates()
        shutil.copy(micromamba, self.root.path("/usr/bin/micromamba"))
        self._fetch(PYTHON, "python=3.11")
        # pip lands where Linux keeps it, and Wine would take this folder for Lib.
        shutil.rmtree(self.root.path(f"{PYTHON}/lib"))
        self._fetch(ICU, "icu")
        self.run("wineboot", "--init")
        self._fill_gaps()

    def _fetch(self, folder, package):
        create = ["micromamba", "create", "--yes", "--quiet", "--always-copy", "--platform=win-64"]
        self.run(*create, "--channel=conda-forge", f"--prefix={folder}", package)

    def _fill_gaps(self):
        system = self.root.path(SYSTEM)
        self.run("cp", "--remove-destination", f"{PYTHON}/ucrtbase.dll", SYSTEM)
        # Off the screen, Qt looks for fonts only in this folder, which Wine leaves empty.
        self.run("cp", "--recursive", "/usr/share/fonts/truetype/dejavu/.", f"{SYSTEM}/../Fonts")
        # Given a colour profile, Qt calls WcsCreateIccProfile, which Wine lacks.
        for profile in system.glob("spool/drivers/color/*"):
            profile.unlink()
        # Qt links to Windows' ICU, whose names have no version. This one leads to ICU's own build.
        [icu] = self.root.path(ICU).glob("Library/bin/icuuc?*.dll")
        version = icu.stem.removeprefix("icuuc")
        for part in ("uc", "dt"):
            self.run("cp", f"{ICU}/Library/bin/icu{part}{version}.dll", SYSTEM)
        names = set(re.findall(rf"(?i)\0(ucnv_\w+)_{version}(?=\0)", icu.read_text("latin-1")))
        exports = [f"{name} = {icu.stem}.{name}_{version}" for name in names]
        self.root.path(f"{ICU}/icuuc.def").write_text("\n".join(["EXPORTS", *exports, ""]))
        link = ["x86_64-w64-mingw32-ld", "--shared", "--entry=0", f"{ICU}/icuuc.def"]
        self.run(*link, f"--output={SYSTEM}/icuuc.dll")
