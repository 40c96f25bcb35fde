"""Open and save a text file, keeping the form that it was saved in."""

import errno
import hashlib
import os
import re
import stat
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from wordpilot.engine.base.errors import DocumentError, EncodingError, FormatError, FormattedError
from wordpilot.engine.base.files import remove_partials, write_whole
from wordpilot.engine.documents import charset, limits, lines, readings
from wordpilot.engine.documents.filekinds import HEAD_BYTES, Kind, kind_of
from wordpilot.engine.documents.readings import MARK

# People write these by hand. Programs write the others, and would not know them again once edited.
_PLAIN = (Kind.TEXT, Kind.MARKDOWN, Kind.LATEX, Kind.XML, Kind.JSON)
_MARKUP = (Kind.HTML, Kind.RTF, Kind.MAIL, Kind.MAILBOX, Kind.FLAT_DOCUMENT)
_OFFICE = (Kind.WORD, Kind.OPEN_DOCUMENT)
_FORMATTED = (
    *(*_OFFICE, Kind.OLD_OFFICE, Kind.FLAT_DOCUMENT, Kind.RTF, Kind.PDF, Kind.PAGES),
    *(Kind.SPREADSHEET, Kind.SLIDES, Kind.BOOK, Kind.ZIP),
)
# Other programs would take plain text under such a name for a damaged document.
_OTHER_SUFFIXES = (".doc", ".odt", ".pages", ".pdf")
_UNREADABLE = "\ufffd"


@dataclass(frozen=True, slots=True)
class TextFile:
    """A file as it was when last opened or saved."""

    path: Path
    encoding: str = "utf-8"  # one that writes no byte order mark of its own
    has_mark: bool = False
    line_end: str = os.linesep
    digest: str = ""  # of its bytes; empty if it has never been on disk
    is_guess: bool = False  # whether the encoding is a guess that the user has not agreed to

    @classmethod
    def new(cls, path: Path, encoding: str | None = None) -> Self:
        markless = readings.markless(encoding or "utf-8")
        return cls(path, markless, has_mark=encoding not in (None, markless))

    @classmethod
    def open(
        cls, path: Path, encoding: str | None = None, *, as_text: bool = False
    ) -> tuple[Self, str]:
        """Give the file and its text. `as_text` opens what would raise a FormatError."""
        data = read_bytes(path)
        _check_format(path, data, encoding, as_text)
        is_guess = False
        if not encoding:
            found = charset.examine(data)
            if not (found.encoding or _is_utf8(data)):
                raise DocumentError(f"Cannot open {path}: it is {Kind.BINARY.value}.")
            encoding = "utf-8" if found.encoding in (None, "ascii") else str(found.encoding)
            is_guess = found.is_guess
        return cls(path, readings.markless(encoding, data), is_guess=is_guess)._with(data)

    def reopen(self) -> tuple[Self, str]:
        """Give the file as it is now. An encoding that the user chose still beats a guess."""
        data = read_bytes(self.path)
        if digest_of(data) == self.digest:
            return self._with(data)
        file, text = self.open(self.path, as_text=True)
        was_chosen = not (self.is_guess or self.encoding.startswith("utf"))
        return self._with(data) if file.is_guess and was_chosen else (file, text)

    def doubt(self, text: str) -> str:
        """Say why `text` may not be what the file holds, if it may not."""
        title = charset.title(self.encoding)
        if self.is_guess:
            return (
                f"{self.path.name} is read as {title}, which is a guess: “{charset.sample(text)}”."
            )
        if self._unreadable(text):
            return f"{self.path.name} has bytes that are not {title}. They show as {_UNREADABLE}."
        return ""

    def risk(self, text: str) -> str:
        """Say how saving `text` in this encoding could make a misreading permanent, if it could."""
        if not (self.is_guess or _UNREADABLE in text):
            return ""
        raw, original = self._stored(text, self._unchanged_bytes())[:2]
        try:
            readings.encode(raw, self.encoding, "", b"")
        except UnicodeEncodeError:
            return ""  # It cannot be saved in this encoding at all.
        if raw.count(_UNREADABLE) > original.count(_UNREADABLE) and self._unreadable(text):
            return f"{self.doubt(text)} In the lines that you changed, those bytes would be lost."
        if (
            self.is_guess
            and not original.isascii()
            and _beyond_ascii(raw) - _beyond_ascii(original)
        ):
            return f"{self.doubt(text)} If that is wrong, your new letters would not match the old."
        return ""

    def is_changed(self) -> bool:
        """Tell whether another program has changed, removed or made the file."""
        return self._unchanged_bytes() is None and bool(self.digest or os.path.lexists(self.path))

    def save(self, text: str, path: Path | None = None, *, as_utf8: bool = False) -> Self:
        """Write `text` here, or to another `path` in the same form."""
        unchanged = self._unchanged_bytes()
        raw, original, old, rest = self._stored(text, unchanged)
        file = replace(self, path=path or self.path)
        if as_utf8:
            file = replace(file, encoding="utf-8", is_guess=False)
            raw, original, old, rest = lines.readable(raw), "", b"", b""
        try:
            data = readings.encode(raw, file.encoding, original, old) + rest
        except UnicodeEncodeError as error:
            raise EncodingError(
                f"{file.path.name} is saved as {charset.title(file.encoding)}, "
                f"which has no “{lines.readable(raw[error.start])}”."
            ) from None
        return self._write(file, data, is_unchanged=unchanged is not None)

    def _write(self, file: Self, data: bytes, *, is_unchanged: bool) -> Self:
        try:
            _check_writable(file.path)
            if not ((is_unchanged and file.path == self.path) or self._may_replace(file.path)):
                _check_place(file.path)
            _check_size(len(data))
            remove_partials(file.path)
            write_whole(file.path, data)
        except OSError as error:
            raise DocumentError(f"Cannot save {file.path}: {error.strerror}.") from error
        return replace(file, digest=digest_of(data))

    def _may_replace(self, path: Path) -> bool:
        """Tell whether another document at `path` is known to have no formatting to lose."""
        return False

    def _with(self, data: bytes) -> tuple[Self, str]:
        try:
            raw, _ = readings.decode(data, self.encoding)
        except DocumentError as error:
            raise DocumentError(f"Cannot open {self.path}: {error}.") from None
        text = lines.shown(raw)
        if reason := limits.excess(text):
            raise DocumentError(f"Cannot open {self.path}: {reason}.")
        line_end, has_mark = lines.usual_line_end(raw, os.linesep), raw.startswith(MARK)
        return replace(self, has_mark=has_mark, line_end=line_end, digest=digest_of(data)), text

    def _stored(self, text: str, unchanged: bytes | None) -> tuple[str, str, bytes, bytes]:
        """Give `text` in the file's form, the file's own text, that text's bytes, and any more."""
        data = unchanged or b""
        original, rest = readings.decode(data, self.encoding)
        raw = MARK * self.has_mark + lines.stored(text, original.removeprefix(MARK), self.line_end)
        return raw, original, data[: len(data) - len(rest)], rest

    def _unreadable(self, text: str) -> bool:
        if _UNREADABLE not in text:
            return False
        original, _ = readings.decode(self._unchanged_bytes() or b"", self.encoding)
        return lines.readable(original) != original

    def _unchanged_bytes(self) -> bytes | None:
        try:
            data = _read(self.path)
        except OSError:
            return None
        return data if digest_of(data) == self.digest else None


def read_bytes(path: Path) -> bytes:
    try:
        data = _read(path)
    except OSError as error:
        raise DocumentError(f"Cannot open {path}: {error.strerror}.") from error
    # The usual file that is too long is refused without the wait for its encoding.
    if len(data) > limits.MAX_CHARACTERS + limits.MAX_LINES and data.isascii() and 0 not in data:
        raise DocumentError(f"Cannot open {path}: {limits.TOO_LONG}.")
    return data


def _check_format(path: Path, data: bytes, encoding: str | None, as_text: bool) -> None:
    kind = kind_of(data, path.name, encoding)
    if kind not in _PLAIN:
        message = f"Cannot open {path}: it is {kind.value}."
        if kind in _OFFICE:
            raise FormattedError(message)
        if not (kind in _MARKUP or _is_utf8(data)):
            raise DocumentError(message)
        if not as_text:
            raise FormatError(message)


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _beyond_ascii(text: str) -> Counter[str]:
    return Counter(re.sub(r"[\0-\x7f]+", "", text))


def _read(path: Path) -> bytes:
    status = path.stat()
    _check_regular(status)
    _check_size(status.st_size)
    return path.read_bytes()


def _check_regular(status: os.stat_result) -> None:
    # Reading a pipe or a device could wait for ever, and replacing one would destroy it.
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "it is a folder or a device, not a file")


def _check_size(size: int) -> None:
    if size > limits.MAX_BYTES:
        raise OSError(errno.EFBIG, limits.TOO_LONG)


def _check_writable(path: Path) -> None:
    """Replacing a file needs only its folder's permission, so its own is checked here."""
    if path.exists():
        status = path.stat()
        _check_regular(status)
        if not (os.access(path, os.W_OK) and status.st_mode & 0o222):
            raise OSError(errno.EACCES, "it is read-only")


def _check_place(path: Path) -> None:
    if path.suffix.lower() in _OTHER_SUFFIXES:
        raise OSError(errno.EINVAL, "WordPilot saves plain text and .docx, and exports PDF")
    if path.exists():
        with path.open("rb") as file:
            kind = kind_of(file.read(HEAD_BYTES), path.name)
        if kind in _FORMATTED:
            raise OSError(errno.EEXIST, f"it is {kind.value}, whose formatting would be lost")


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
