"""Tell which encoding a user's text was saved in, and whether that is only a guess."""

import codecs
import re
from dataclasses import dataclass
from itertools import islice

from wordpilot.engine.base.errors import WordPilotError

# Old programs and joined files leave these in text, where they mean nothing.
STRAY = "\0\x1a\ufeff"
COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")  # as a terminal's log has them
_CONTROLS = bytes([*range(9), *range(0x0E, 0x1B), *range(0x1C, 0x20)])
_FEW = 3
# A short note gives next to no evidence, and this is by far the commonest code page.
_PRIORS: dict[str | None, float] = {"Windows-1252": 0.02}
_OPENING_BYTES = 1024  # A web page declares its encoding within these.
_UNICODE = ("utf-8", "utf-16", "utf-32")
_BEYOND_ASCII = re.compile(r"(?<![!-~])[!-~]*+[^\0-\x7f]\S*")
_SAMPLE_WORDS, _SAMPLE_CHARACTERS = 8, 60


@dataclass(frozen=True, slots=True)
class Detection:
    encoding: str | None  # Python's name for it; None if the data is not text
    media_type: str
    sample: str = ""  # some words that another encoding would read otherwise

    @property
    def is_unicode(self) -> bool:
        return (self.encoding or "").startswith(_UNICODE)

    @property
    def is_guess(self) -> bool:
        """Unicode shows itself. A code page can only be guessed, and only a reader can judge."""
        return bool(self.sample)


def examine(data: bytes) -> Detection:
    import chardet  # Most starts of the window open no file.

    # A colour code, or even one control character, would make a short note look binary.
    shown = re.sub(COLOUR_CODE.pattern.encode(), b"", data) if b"\x1b" in data else data
    if len(shown) - len(shown.translate(None, _CONTROLS)) <= _FEW:
        shown = shown.translate(bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS)))
    readings = chardet.detect_all(
        _without_long_opening(shown),
        ignore_threshold=True,
        max_bytes=len(shown) + 1,
        prefer_superset=True,
        # Hardly anyone has these, and they win over Windows' quotes in a short note: "donít".
        encoding_era=chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME,
        exclude_encodings=["mac-latin2"],
    )
    found = max(readings, key=lambda it: it["confidence"] + _PRIORS.get(it["encoding"], 0))
    encoding = found["encoding"] and codecs.lookup(found["encoding"]).name
    media_type = found["mime_type"] or "text/plain"
    if not encoding or encoding.startswith(_UNICODE):
        return Detection(encoding, media_type)
    text = data.decode(encoding, "replace")
    if text.encode() == data:
        return Detection("ascii", media_type)
    is_declared = media_type != "text/plain"  # as a web page declares it
    return Detection(encoding, media_type, "" if is_declared else sample(text))


def _without_long_opening(data: bytes) -> bytes:
    """The detector weighs only the start, where plain ASCII would tell it nothing."""
    if len(data) < 2 * _OPENING_BYTES or b"\0" in data or data.isascii():
        return data
    opening = len(data) - len(data.lstrip(bytes(range(128))))
    return data[:_OPENING_BYTES] + data[max(_OPENING_BYTES, opening - _OPENING_BYTES) :]


def detect(data: bytes) -> str | None:
    """Give Python's name for the encoding, or None if `data` is not text."""
    return examine(data).encoding


def sample(text: str) -> str:
    """Give the first few words that are not plain ASCII, by which to judge a reading."""
    words = (match[0] for match in islice(_BEYOND_ASCII.finditer(text), 4 * _SAMPLE_WORDS))
    found = " ".join(list(dict.fromkeys(words))[:_SAMPLE_WORDS]) or text
    return "".join(each if each.isprintable() else "\ufffd" for each in found[:_SAMPLE_CHARACTERS])


def checked(name: str) -> str:
    """Give Python's name for an encoding that the user chose."""
    try:
        # Unlike a look-up, this refuses such codecs as base64.
        "a".encode(name).decode(name, "replace")
        encoding = codecs.lookup(name).name
    except (LookupError, ValueError):
        encoding = None
    if not encoding or encoding.endswith(("escape", "punycode")):
        raise WordPilotError(
            f"“{name}” is not an encoding. Some are utf-8, windows-1250, koi8-r and shift-jis."
        )
    return encoding


def title(encoding: str) -> str:
    """Give the name that people know an encoding by. `checked` takes it too."""
    name = re.sub(r"^cp(?=125\d$)", "windows-", encoding).replace("iso8859", "iso-8859")
    return name.title() if name.startswith(("windows", "mac")) else name.upper().replace("_", "-")
