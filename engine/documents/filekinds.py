"""Tell what kind of file this is: by its content first, and by its name where that cannot tell."""

import re
from enum import Enum
from pathlib import PurePath
from typing import TYPE_CHECKING

from wordpilot.engine.documents import charset

if TYPE_CHECKING:
    from zipfile import ZipFile

HEAD_BYTES = 8192  # So much of a file's start is enough.


class Kind(Enum):
    """Each value completes the words "it is"."""

    TEXT = "plain text"
    MARKDOWN = "Markdown"
    HTML = "a web page"
    RTF = "a Rich Text (RTF) document"
    MAIL = "a mail message"
    MAILBOX = "a mailbox"
    FLAT_DOCUMENT = "an office document in XML"
    XML = "XML markup"
    JSON = "JSON data"
    LATEX = "LaTeX markup"
    WORD = "a Word document"
    OPEN_DOCUMENT = "an OpenDocument text"
    OLD_OFFICE = "an old Word or Outlook file (.doc, .msg), or one locked with a password"
    OUTLOOK = "an Outlook mailbox (.pst)"
    PDF = "a PDF"
    SPREADSHEET = "a spreadsheet"
    SLIDES = "a presentation"
    PAGES = "an Apple Pages document"
    BOOK = "an EPUB book"
    ZIP = "a zip archive"
    TAR = "a tar archive"
    OTHER_ARCHIVE = "a 7z or RAR archive"
    COMPRESSED = "a compressed file"
    PICTURE = "a picture"
    RECORDING = "a sound or video recording"
    BINARY = "not plain text"


# By a part of the media type that the detector gives. The first that fits wins.
_BY_MEDIA_TYPE = {
    "wordprocessingml": Kind.WORD,
    "opendocument.text": Kind.OPEN_DOCUMENT,
    "spreadsheet": Kind.SPREADSHEET,
    "presentation": Kind.SLIDES,
    "/pdf": Kind.PDF,
    "/epub": Kind.BOOK,
    "/zip": Kind.ZIP,
    "/x-tar": Kind.TAR,
    **dict.fromkeys(("/gzip", "/x-bzip2", "/x-xz", "/zstd"), Kind.COMPRESSED),
    **dict.fromkeys(("/x-7z", ".rar"), Kind.OTHER_ARCHIVE),
    "image/": Kind.PICTURE,
    **dict.fromkeys(("audio/", "video/"), Kind.RECORDING),
}
_BY_SIGNATURE = {b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": Kind.OLD_OFFICE, b"!BDN": Kind.OUTLOOK}
_PROLOGUE = r"(?>(?:\s*+(?:<\?[^>]*>|<!--(?s:.*?)-->))*)\s*+"
_HEADERS = r"(?:[!-9;-~]++:.*+\n(?>(?:[ \t].*+\n)*))"
# Only a mail program writes these.
_MAIL = rf"{_HEADERS}*?(?:MIME-Version|Message-ID|Return-Path|Delivered-To|Content-Type):"
_BY_TEXT = {
    r"\s*\{\\rtf": Kind.RTF,
    rf"From \S+ .*\d\d:\d\d.*\n{_HEADERS}": Kind.MAILBOX,
    rf"(?: *\d+ *\n)?{_MAIL}": Kind.MAIL,  # Apple Mail puts the length first.
    rf"{_PROLOGUE}<(?:!doctype\s+html|html|head|body|meta)[\s>]": Kind.HTML,
    rf"{_PROLOGUE}<(?:office:document|pkg:package|w:wordDocument)\s": Kind.FLAT_DOCUMENT,
    r"\s*<\?xml\s": Kind.XML,
    r"(?>(?:\s*+%.*+\n)*)\s*+\\documentclass": Kind.LATEX,
    r'\s*+(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:': Kind.JSON,
}
_FRAGMENT = r"\s*<(p|div|h[1-6]|ul|ol|table|span|section|article|style)[\s>](?s:.*)</\1>"
_MEMO = rf"{_HEADERS}*?From:.*@"
_BY_SUFFIX = {
    **dict.fromkeys((".md", ".markdown"), Kind.MARKDOWN),
    **dict.fromkeys((".html", ".htm", ".xhtml"), Kind.HTML),
    ".eml": Kind.MAIL,
    ".xml": Kind.XML,
    ".tex": Kind.LATEX,
    ".json": Kind.JSON,
}
_ZIPS_BY_SUFFIX = {".docx": Kind.WORD, ".odt": Kind.OPEN_DOCUMENT, ".pages": Kind.PAGES}
_BY_FOLDER = {"word": Kind.WORD, "xl": Kind.SPREADSHEET, "ppt": Kind.SLIDES}


def kind_of(data: bytes, name: str, encoding: str | None = None) -> Kind:
    """`data` is the file, or its start. With the user's `encoding`, what looks binary is text."""
    head, suffix = data[:HEAD_BYTES], PurePath(name).suffix.lower()
    for signature, kind in _BY_SIGNATURE.items():
        if head.startswith(signature):
            return kind
    found = charset.examine(head)
    if not found.encoding:
        kind = _by_media_type(found.media_type)
        if kind is not Kind.BINARY or not encoding:
            return _ZIPS_BY_SUFFIX.get(suffix, kind) if kind is Kind.ZIP else kind
    text = head.decode(encoding or found.encoding or "ascii", "replace").lstrip(charset.STRAY)
    text = re.sub("\r\n?", "\n", text)
    for pattern, kind in _BY_TEXT.items():
        if re.match(pattern, text, re.IGNORECASE):
            return kind
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if re.match(_FRAGMENT, text, re.IGNORECASE):
        return Kind.HTML
    return Kind.MAIL if suffix != ".txt" and re.match(_MEMO, text) else Kind.TEXT


def kind_of_zip(archive: "ZipFile", name: str) -> Kind:
    """Documents are zips too. Their parts tell which, more surely than their start does."""
    parts = archive.namelist()
    if "mimetype" in parts:
        with archive.open("mimetype") as declaration:
            return _by_media_type(declaration.read(HEAD_BYTES).decode("ascii", "replace"))
    if "[Content_Types].xml" in parts:
        folders = {part.partition("/")[0] for part in parts}
        return next((kind for part, kind in _BY_FOLDER.items() if part in folders), Kind.BINARY)
    return _ZIPS_BY_SUFFIX.get(PurePath(name).suffix.lower(), Kind.ZIP)


def _by_media_type(media_type: str) -> Kind:
    return next((kind for part, kind in _BY_MEDIA_TYPE.items() if part in media_type), Kind.BINARY)
