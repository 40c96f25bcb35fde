"""Ask pip's resolver what start.py would install on other systems, from wheels alone.

    .venv/bin/python packaging/check_systems.py [SYSTEM ...]

It prints a table, and fails if WordPilot does not install somewhere that Qt has wheels.
"""

import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import lock
import start

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
# pip's --platform chooses wheels, but leaves the markers as this computer's.
_PIP = """import json, sys
from pip._internal.cli.main import main
from pip._vendor.packaging import markers
there = markers.default_environment() | json.loads(sys.argv[1])
markers.default_environment = there.copy
sys.exit(main(sys.argv[2:]))
"""


@dataclass(frozen=True)
class System:
    tags: list[str]
    platform: str
    machine: str
    release: str
    oldest_python: str = PYTHONS[0]

    def markers(self, python: str) -> dict[str, str]:
        return {
            "os_name": "nt" if self.platform == "win32" else "posix",
            "platform_machine": self.machine,
            "platform_release": self.release,
            "platform_system": self.platform.replace("win32", "windows").title(),
            "python_full_version": f"{python}.0",
            "python_version": python,
            "sys_platform": self.platform,
        }


def mac(version: int, machine: str) -> System:
    return System([f"macosx_{version}_0_{machine}"], "darwin", machine, f"{version + 9}.6.0")


def linux(glibc: int, machine: str) -> System:
    tags = [f"manylinux_2_{minor}_{machine}" for minor in range(glibc, 16, -1)]
    return System([*tags, f"manylinux2014_{machine}"], "linux", machine, "6.1.0-generic")


SYSTEMS = {
    "linux-x64-glibc2.28": linux(28, "x86_64"),
    "linux-x64-glibc2.34": linux(34, "x86_64"),
    "linux-arm-glibc2.31": linux(31, "aarch64"),
    "linux-arm-glibc2.39": linux(39, "aarch64"),
    "windows-x64": System(["win_amd64"], "win32", "AMD64", "10"),
    # On 3.11 pip must build PyYAML from source, which this check cannot follow.
    "windows-arm": System(["win_arm64"], "win32", "ARM64", "11", oldest_python="3.12"),
    **{f"macos{n}-{chip}": mac(n, chip) for n in (12, 13, 14) for chip in ("x86_64", "arm64")},
}


def resolve(system: System, python: str, requirements: list[str]) -> dict[str, str]:
    """Give each library's version, or nothing if some library has no wheel."""
    with TemporaryDirectory() as scratch:
        Path(scratch, "ceilings.txt").write_text(start.ceilings())
        command = [sys.executable, "-c", _PIP, json.dumps(system.markers(python)), "install"]
        command += ["--dry-run", "--quiet", "--report=-", "--target=unused", "--only-binary=:all:"]
        command += [f"--python-version={python}", *(f"--platform={tag}" for tag in system.tags)]
        command += ["--constraint=ceilings.txt", *requirements]
        done = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8")
    if done.returncode:
        print(*re.findall(r"(?m)^ERROR.*", done.stderr)[:1], file=sys.stderr)
        return {}
    found = [entry["metadata"] for entry in json.loads(done.stdout)["install"]]
    return {library["name"].lower(): library["version"] for library in found}


def outcome(system: System, python: str) -> str:
    if python < system.oldest_python:
        return "not checked"
    needed = lock.PROJECT["project"]["dependencies"]
    if not (versions := resolve(system, python, needed)):
        qt = [line for line in needed if line.startswith("PySide6")]
        return "FAILS" if resolve(system, python, qt) else "no Qt"
    return f"Qt {versions['shiboken6']}, onnxruntime {versions.get('onnxruntime', 'none')}"


def main(names: list[str]) -> int:
    failed = False
    print("System", *PYTHONS, sep=" | ")
    for name in names or SYSTEMS:
        outcomes = [outcome(SYSTEMS[name], python) for python in PYTHONS]
        print(name, *outcomes, sep=" | ", flush=True)
        failed |= "FAILS" in outcomes
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
