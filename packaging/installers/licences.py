"""Write the licences of all that is bundled. A file with no known licence stops the build."""

import re
from collections.abc import Iterable, Mapping
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from installers import origins, places
from installers.contents import Entry
from installers.origins import NOTICES, Origin, Origins

_MODELS = places.ROOT / "models"
_DATA = [
    Origin("SmolLM2", "135M", "Apache-2.0", (NOTICES / "smollm2.txt",)),
    Origin(
        "WordPilot-models",
        "",
        texts=(_MODELS / "README.md", _MODELS / "SCOWL-notice.txt", NOTICES / "language-packs.txt"),
    ),
]
_SPDX_LINE = re.compile(r"(?m)^SPDX: (.*)")


def collect(entries: Iterable[Entry], folder: Path) -> None:
    finder = Origins()
    # A link has no content, and a namespace package has no file.
    sources = {Path(source) for _, source, kind in entries if kind != "SYMLINK" and source != "-"}
    theirs = [path for path in sources if not _is_made_here(path)]
    # PyInstaller's loader is a part of the program itself.
    found = {*map(finder.of, theirs), origins.of_wheel(distribution("pyinstaller")), *_DATA}
    write([origin for origin in found if origin.name != "wordpilot"], _standard_texts(), folder)


def write(bundled: Iterable[Origin], standard: Mapping[str, str], folder: Path) -> None:
    """Write a file for each origin, the standard texts that they name, and an index."""
    (folder / "standard").mkdir(parents=True)
    index = [(NOTICES / "index.txt").read_text("utf-8")]
    for origin in sorted(bundled, key=lambda origin: origin.name.lower()):
        title = f"{origin.name} {origin.version}".strip()
        line = f"{title}: {origin.terms}" if origin.terms else title
        texts = [path.read_text("utf-8", "replace") for path in origin.texts]
        named = [terms for _, terms in origin.parts] + _SPDX_LINE.findall("\n".join(texts))
        if not texts and not _identifiers(origin.terms) & standard.keys():
            raise LookupError(f"{title} would be bundled, but no text of its licence was found.")
        for name in _identifiers(" ".join([origin.terms, *named])) & standard.keys():
            (folder / "standard" / f"{name}.txt").write_text(standard[name], "utf-8")
        if origin.parts:
            texts.append("It contains:\n\n" + "\n".join(map(": ".join, origin.parts)))
        content = f"\n\n{'=' * 78}\n\n".join([line, *texts])
        (folder / f"{origin.name}.txt").write_text(content + "\n", "utf-8")
        index.append(line)
    (folder / "README.txt").write_text("\n".join(index) + "\n", "utf-8")


def _identifiers(expression: str) -> set[str]:
    return set(re.findall(r"[\w.-]+", expression))


def _is_made_here(path: Path) -> bool:
    return path.is_relative_to(places.STAGE) or path.is_relative_to(places.SOURCES)


def _standard_texts() -> dict[str, str]:
    """Give ScanCode's licence texts by their SPDX identifiers."""
    texts = {}
    with ZipFile(next(places.TEXTS.glob("*.whl"))) as wheel:
        for name in wheel.namelist():
            if re.fullmatch(r"licensedcode/data/licenses/.*\.LICENSE", name):
                header, _, text = wheel.read(name).decode().partition("\n---\n")
                if key := re.search(r"(?m)^spdx_license_key: (\S+)", header):
                    texts[key[1]] = text.lstrip("\n") + "\n"
    return texts
