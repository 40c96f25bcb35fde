"""Open and save a text file, keeping the form that it was saved in."""

import errno
import hashlib
import os
import stat
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from wordpilot.engine import charset
from wordpilot.engine.documents import limits, lines
from wordpilot.engine.errors import DocumentError, EncodingError
from wordpilot.engine.files import remove_partials, write_whole

ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252", "cp1251")
_MARK = "\ufeff"


@dataclass(frozen=True, slots=True)
class TextFile:
    """A file as it was when last opened or saved."""

    path: Path
    encoding: str = "utf-8"  # of ENCODINGS, which write no byte order mark of their own
    has_mark: bool = False
    line_end: str = os.linesep
    digest: str = ""  # of its bytes; empty if it has never been on disk

    @classmethod
    def open(cls, path: Path) -> tuple[Self, str]:
        """Give the file and its text."""
        try:
            data = _read(path)
        except OSError as error:
            raise DocumentError(f"Cannot open {path}: {error.strerror}.") from error
        encoding = charset.detect(data)
        if encoding is None:
            raise DocumentError(f"Cannot open {path}: it is not plain text.")
        if encoding in ("utf-16", "utf-32"):
            encoding += "-le" if data.startswith(b"\xff\xfe") else "-be"
        encoding = "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding
        raw, _ = _decode(data, encoding)
        text = lines.shown(raw)
        if reason := limits.excess(text):
            raise DocumentError(f"Cannot open {path}: {reason}.")
        line_end = lines.usual_line_end(raw, os.linesep)
        return cls(path, encoding, raw.startswith(_MARK), line_end, _digest(data)), text

    def is_changed(self) -> bool:
        """Tell whether another program has changed, removed or made the file."""
        return self._unchanged_bytes() is None and bool(self.digest or os.path.lexists(self.path))

    def save(self, text: str, path: Path | None = None, *, as_utf8: bool = False) -> Self:
        """Write `text` here, or to another `path` in the same form."""
        original, rest = _decode(self._unchanged_bytes() or b"", self.encoding)
        original = original.removeprefix(_MARK)
        file = replace(self, path=path or self.path)
        if as_utf8:
            file, rest = replace(file, encoding="utf-8"), b""
            original = original.encode(errors="replace").decode()
        raw = _MARK * file.has_mark + lines.stored(text, original, file.line_end)
        try:
            data = raw.encode(file.encoding, _bad_bytes(file.encoding)) + rest
        except UnicodeEncodeError as error:
            raise EncodingError(
                f"{file.path.name} is saved as {file.encoding.replace('cp', 'Windows-')}, "
                f"which has no “{raw[error.start]}”."
            ) from None
        try:
            _check_writable(file.path)
            _check_size(len(data))
            remove_partials(file.path)
            write_whole(file.path, data)
        except OSError as error:
            raise DocumentError(f"Cannot save {file.path}: {error.strerror}.") from error
        return replace(file, digest=_digest(data))

    def _unchanged_bytes(self) -> bytes | None:
        try:
            data = _read(self.path)
        except OSError:
            return None
        return data if _digest(data) == self.digest else None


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
        raise OSError(errno.EFBIG, f"it is over the limit of {limits.MAX_BYTES / 1e6:g} MB")


def _check_writable(path: Path) -> None:
    """Replacing a file needs only its folder's permission, so its own is checked here."""
    if path.exists():
        status = path.stat()
        _check_regular(status)
        if not (os.access(path, os.W_OK) and status.st_mode & 0o222):
            raise OSError(errno.EACCES, "it is read-only")


def _decode(data: bytes, encoding: str) -> tuple[str, bytes]:
    """Give text that encodes to the same bytes again, and any last bytes that make no character."""
    whole = len(data) - len(data) % len(" ".encode(encoding))
    try:
        return data[:whole].decode(encoding, _bad_bytes(encoding)), data[whole:]
    except UnicodeDecodeError:
        raise DocumentError(f"The file is damaged: it is not all {encoding.upper()}.") from None


def _bad_bytes(encoding: str) -> str:
    return "surrogatepass" if encoding.endswith(("-le", "-be")) else "surrogateescape"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
