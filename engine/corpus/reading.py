"""Read a user's text file, plain or compressed, however it was saved."""

import lzma
import zlib
from pathlib import Path

from charset_normalizer import from_bytes
from xopen import xopen

from wordpilot.engine.errors import CorpusError

MAX_BYTES = 1_000_000_000
# Left to choose among every code page, the detector mistakes one for another in short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_STRAY = ("\0", "\x1a", "\ufeff")


def read_text(path: Path) -> str:
    """Give the file's text, with "\\n" for line ends and no stray control characters."""
    try:
        with xopen(path, "rb", threads=0) as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise CorpusError(f"Cannot read {path}: {reason}.") from error
    if len(data) > MAX_BYTES:
        raise CorpusError(f"{path} holds more than {MAX_BYTES / 1e9:g} GB of text. Use a part.")
    return decode(data, str(path))


def decode(data: bytes, name: str) -> str:
    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise CorpusError(
            f"{name} is not plain text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 text."
        )
    text = str(match)
    for character in _STRAY:
        text = text.replace(character, "")
    return text.replace("\r\n", "\n").replace("\r", "\n")
