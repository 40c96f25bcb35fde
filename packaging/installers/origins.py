"""Find out whose work each bundled file is, and what licence files came with it."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path
from platform import python_version
from typing import Any

from installers import places

_LICENCE_FILE = re.compile(r"(?i)(licen[cs]e|copying|notice|thirdpartynotices)(?!.*\.pyc?$)")
_MICROSOFT = re.compile(
    r"(?i)(api-ms-win-.*|concrt140|msvcp140.*|ucrtbase|vc(omp|runtime)140.*)\.dll"
)
NOTICES = places.SOURCES / "notices"


@dataclass(frozen=True)
class Origin:
    name: str
    version: str
    terms: str = ""  # an SPDX expression, where one is given
    texts: tuple[Path, ...] = ()
    parts: tuple[tuple[str, str], ...] = ()  # what is compiled into it, and on what terms


class Origins:
    def __init__(self) -> None:
        self._owners = dict(_conda_files()) | dict(_wheel_files())

    def of(self, source: Path) -> Origin:
        path = source.resolve()
        if owner := self._owners.get(path):
            return owner
        if _MICROSOFT.fullmatch(path.name):
            return Origin("Microsoft-runtime", "14", texts=(NOTICES / "microsoft-runtime.txt",))
        # The system's own Python has the prefix /usr, where not every file is Python's.
        prefix = Path(sys.base_prefix).resolve()
        home = Path(sysconfig.get_path("stdlib")) if prefix == Path("/usr") else prefix
        if path.is_relative_to(home) and "site-packages" not in path.parts:
            return python()
        if owner := _debian_package(source):
            return owner
        raise LookupError(f"{source} would be bundled, but its licence is unknown.")


def python() -> Origin:
    folders = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    texts = [path for folder in folders for path in folder.glob("LICENSE*.txt")]
    if not texts:
        raise LookupError(f"This Python has no LICENSE.txt in {folders[0]} or {folders[1]}.")
    return Origin("Python", python_version(), "Python-2.0", (*texts, NOTICES / "python.txt"))


def of_wheel(wheel: Distribution) -> Origin:
    paths = [Path(str(file.locate())) for file in wheel.files or ()]
    # A licence may also be named for its library, in a folder of licences.
    texts = [
        path for path in paths if _LICENCE_FILE.match(path.name) or path.parent.name == "licenses"
    ]
    about = wheel.metadata.json
    terms = str(about.get("license_expression", ""))
    if wheel.name.lower().startswith(("pyside6", "shiboken6")):
        return Origin("Qt-and-PySide6", wheel.version, "LGPL-3.0-only", (NOTICES / "qt.txt",))
    lists = [path for path in paths if path.parent.name == "sboms" and path.suffix == ".json"]
    parts = {part for path in lists for part in _components(path)}
    # The list of a Rust wheel's parts begins with the wheel's own terms.
    for path in lists:
        itself = json.loads(path.read_bytes()).get("metadata", {}).get("component", {})
        terms = terms or _terms(itself)
    if not (texts or terms) and "License :: OSI Approved :: Apache Software License" in about.get(
        "classifier", ()
    ):
        terms = "Apache-2.0"
    return Origin(wheel.name, wheel.version, terms, tuple(texts), tuple(sorted(parts)))


def _components(sbom: Path) -> Iterator[tuple[str, str]]:
    for part in json.loads(sbom.read_bytes()).get("components", ()):
        if terms := _terms(part):
            authors = f", by {re.sub(' ?<.*?>', '', part['author'])}" if "author" in part else ""
            yield f"{part['name']} {part.get('version', '')}{authors}", terms


def _terms(component: dict[str, list[dict[str, Any]]]) -> str:
    return " AND ".join(
        terms
        for entry in component.get("licenses", ())
        if (terms := entry.get("expression") or entry["license"].get("id"))
    )


def _wheel_files() -> Iterator[tuple[Path, Origin]]:
    for wheel in distributions():
        origin = of_wheel(wheel)
        for file in wheel.files or ():
            yield Path(str(file.locate())).resolve(), origin


def _conda_files() -> Iterator[tuple[Path, Origin]]:
    """conda's Python keeps OpenSSL, SQLite and the like in packages of their own."""
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if package["name"] == "python":
            continue
        texts = Path(package.get("extracted_package_dir", "")).glob("info/licenses/**/*")
        origin = Origin(
            package["name"],
            package["version"],
            package.get("license", ""),
            tuple(path for path in texts if path.is_file()),
        )
        for file in package["files"]:
            if not _MICROSOFT.fullmatch(Path(file).name):
                yield Path(sys.base_prefix, file).resolve(), origin


def _debian_package(path: Path) -> Origin | None:
    if not shutil.which("dpkg-query"):
        return None
    # dpkg knows a file by one of its names, with or without /usr.
    name = "*" + str(path.resolve()).removeprefix("/usr")
    found = subprocess.run(["dpkg-query", "--search", name], capture_output=True, text=True)
    if found.returncode:
        return None
    package = found.stdout.partition(": ")[0]
    version = subprocess.check_output(["dpkg-query", "-Wf", "${Version}", package], text=True)
    name = package.partition(":")[0]
    notice = Path("/usr/share/doc", name, "copyright")
    common = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text("utf-8"))
    texts = [Path(path) for path in sorted(set(common)) if Path(path).exists()]
    return Origin(name, version, texts=(notice, *texts))
