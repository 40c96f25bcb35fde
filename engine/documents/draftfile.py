"""A draft on disk: one line of JSON with the whole state, then one line for each later save.

Only a long text gets later lines, so that saving it costs no more than saving a short one.
The draft of a file that has not been edited holds no text: it is only a bookmark.
Positions count UTF-16 units, as the editor's do.
"""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from wordpilot.engine.base.errors import JSON_FAULTS, DocumentError, WordPilotError
from wordpilot.engine.base.files import write_whole
from wordpilot.engine.documents import charset
from wordpilot.engine.documents.about import About
from wordpilot.engine.documents.limits import MAX_CHARACTERS
from wordpilot.engine.documents.readings import markless
from wordpilot.engine.documents.textfile import TextFile
from wordpilot.engine.documents.wordfile import WordFile

VERSION = 3

Change = tuple[int, int, str]  # a position, how many units go there, and what takes their place


@dataclass(frozen=True, slots=True)
class Snapshot:
    text: str = ""
    cursor: int = 0
    file: TextFile | None = None
    modified: bool = False  # whether the text differs from its file's
    about: About = About()  # noqa: RUF009

    @property
    def is_bookmark(self) -> bool:
        return bool(self.file) and not (self.modified or self.text)


class Units(bytearray):
    """Text that can be changed in place."""

    def __init__(self, text: str = "") -> None:
        super().__init__(_encode(text))

    @property
    def length(self) -> int:
        return len(self) // 2

    def text(self, start: int = 0, length: int | None = None) -> str:
        end = None if length is None else 2 * (start + length)
        return self[2 * start : end].decode("utf-16-le", "replace")

    def apply(self, change: Change) -> None:
        position, removed, added = change
        self[2 * position : 2 * (position + removed)] = _encode(added)


def read(path: Path) -> Snapshot:
    try:
        first, *later = path.read_bytes().split(b"\n")
        state = json.loads(first)
        if state["version"] > VERSION:
            raise DocumentError(f"The draft {path} needs a newer WordPilot. It is left as it is.")
        units = Units(state["text"])
        for line in later:
            try:
                save = json.loads(line)
            except ValueError:
                break  # The program was stopped in the middle of this line.
            for position, removed, added in save["changes"]:
                if not (0 <= position <= units.length and removed >= 0):
                    raise ValueError("a change lies outside the text")
                units.apply((position, removed, added))
            state |= {"cursor": save["cursor"], "modified": save["modified"]}
        file = _text_file(state["file"]) if state.get("file") else None
        snapshot = Snapshot(units.text(), 0, file, bool(state.get("modified", True)))
        if "about" in state:
            snapshot = replace(snapshot, about=About.from_json(state["about"]))
        end = 2 * MAX_CHARACTERS if snapshot.is_bookmark else units.length
        return replace(snapshot, cursor=max(0, min(int(state["cursor"]), end)))
    except (OSError, *JSON_FAULTS) as error:
        raise DocumentError(f"The draft {path} cannot be read. It is left as it is.") from error


def write(path: Path, snapshot: Snapshot) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    content = json.dumps({"version": VERSION} | asdict(snapshot), default=str, ensure_ascii=False)
    # A path may hold bytes that are no characters.
    write_whole(path, content.encode(errors="backslashreplace"), mode=0o600)


def append(path: Path, changes: Sequence[Change], cursor: int, modified: bool) -> None:
    """Add to a draft that `write` made. After a failure, only `write` may follow."""
    line = json.dumps({"changes": changes, "cursor": cursor, "modified": modified})
    with path.open("r+b") as file:
        file.seek(0, os.SEEK_END)
        file.write(f"\n{line}".encode())
        file.flush()
        os.fsync(file.fileno())


def _text_file(fields: dict[str, Any]) -> TextFile:
    """Whatever is wrong here would otherwise show only when the writer saves."""
    fields["path"] = Path(fields["path"])
    # Version 2 took every code page for certain.
    fields.setdefault("is_guess", not fields.get("encoding", "utf").startswith("utf"))
    file = (WordFile if "is_word" in fields else TextFile)(**fields)
    try:
        encoding = markless(charset.checked(file.encoding))
    except WordPilotError:
        encoding = None
    if not (
        b"\0" not in os.fsencode(file.path)
        and file.encoding == encoding
        and isinstance(file.is_guess, bool)
        and isinstance(file.has_mark, bool)
        and file.line_end in ("\n", "\r\n", "\r")
        and isinstance(file.digest, str)
    ):
        raise ValueError("no file has this form")
    return file


def _encode(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")
