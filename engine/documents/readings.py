"""Read a file's bytes in one encoding, so that they can be written back as they were."""

import codecs
import re
from collections import defaultdict, deque
from contextlib import suppress

from wordpilot.engine.base.errors import DocumentError
from wordpilot.engine.documents import charset

MARK = "\ufeff"
_LINE_END = re.compile("([\r\n]+)")
_UNUSUAL_BYTE = re.compile(rb"[^\t\n\r -~]")
_SAMPLE_BYTES, _LEAD_BYTES = 4000, 40


def markless(encoding: str, data: bytes = b"") -> str:
    """Give the form of `encoding` that neither takes nor adds a byte order mark."""
    if encoding in ("utf-16", "utf-32"):
        is_big = data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
        return f"{encoding}-{'be' if is_big else 'le'}"
    return "utf-8" if encoding == "utf-8-sig" else encoding


def decode(data: bytes, encoding: str) -> tuple[str, bytes]:
    """Give the text, with a surrogate for each bad byte, and any last bytes that make no unit."""
    unit = {"utf-16": 2, "utf-32": 4}.get(encoding[:6], 1)
    whole = len(data) - len(data) % unit
    try:
        return data[:whole].decode(encoding, _bad_bytes(encoding)), data[whole:]
    except UnicodeDecodeError:
        raise DocumentError(f"it is not all {charset.title(encoding)}") from None


def encode(raw: str, encoding: str, original: str, data: bytes) -> bytes:
    """Undo `decode` for `raw`, which was edited from `original`, the reading of `data`.

    Some encodings, such as Shift JIS, can write one text in several ways.
    """
    errors = _bad_bytes(encoding)
    if raw == original:
        return data
    with suppress(UnicodeError):
        if original.encode(encoding, errors) == data:
            return raw.encode(encoding, errors)
    with suppress(ValueError):  # The lines differ in number, or a character does not fit.
        ways: defaultdict[str, deque[bytes]] = defaultdict(deque)
        written = re.split(_LINE_END.pattern.encode(), data)
        for line, way in zip(_LINE_END.split(original), written, strict=True):
            ways[line].append(way)
        joined = b"".join(
            ways[line].popleft() if ways.get(line) else line.encode(encoding, errors)
            for line in _LINE_END.split(raw)
        )
        # In a few encodings, a line's meaning depends on the lines before it.
        if joined.decode(encoding, errors) == raw:
            return joined
    return raw.encode(encoding, errors)


def samples(data: bytes) -> dict[str, str]:
    """Give a few words as each encoding would read them, with the likeliest encodings first."""
    import chardet
    from chardet.registry import REGISTRY

    first = _UNUSUAL_BYTE.search(data)
    start = max(0, first.start() - _LEAD_BYTES) // 4 * 4 if first else 0
    part = data[start : start + _SAMPLE_BYTES]
    guesses = chardet.detect_all(part, ignore_threshold=True, compat_names=False)
    names = ["utf-8", *(guess["encoding"] for guess in guesses), *REGISTRY]
    encodings = dict.fromkeys(markless(charset.checked(name), data) for name in names if name)
    del encodings["ascii"]
    return {
        encoding: charset.sample(part.decode(encoding, "replace").lstrip(MARK).replace("\n", " "))
        for encoding in encodings
    }


def _bad_bytes(encoding: str) -> str:
    return "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"
