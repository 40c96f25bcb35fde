"""A .docx of plain paragraphs, as WordPilot saves it. Any other has formatting to lose."""

import re
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Self
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from wordpilot.engine.base.errors import DocumentError, FormattedError
from wordpilot.engine.documents import limits
from wordpilot.engine.documents.textfile import TextFile, digest_of, read_bytes

SUFFIX = ".docx"
_BODY = "word/document.xml"
_POINTS = 12
# In twentieths of a point. python-docx's frame has the first.
_LETTER, _A4 = b'<w:pgSz w:w="12240" w:h="15840"/>', b'<w:pgSz w:w="11906" w:h="16838"/>'
_OPEN, _CLOSE = b'<w:t xml:space="preserve">', b"</w:t>"
_FIRST, _LAST = b"<w:p><w:r>" + _OPEN, _CLOSE + b"</w:r></w:p>"
# python-docx takes seconds to build the paragraphs of a long text, so it makes only the frame.
_MARKUP = {
    b"&": b"&amp;",
    b"<": b"&lt;",
    b">": b"&gt;",
    b"\t": _CLOSE + b"<w:tab/>" + _OPEN,
    b"\n": _LAST + _FIRST,
}
_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class WordFile(TextFile):
    is_word: bool = True
    on_a4: bool = False  # at the next save; otherwise on US Letter

    @classmethod
    def open(
        cls, path: Path, encoding: str | None = None, *, as_text: bool = False
    ) -> tuple[Self, str]:
        data = read_bytes(path)
        if (text := _plain_text(data)) is None or limits.excess(text):
            raise FormattedError(f"{path.name} has formatting that WordPilot cannot keep.")
        return cls(path, digest=digest_of(data)), text

    def reopen(self) -> tuple[Self, str]:
        return self.open(self.path)

    def doubt(self, text: str) -> str:
        return ""

    def risk(self, text: str) -> str:
        return ""

    def save(self, text: str, path: Path | None = None, *, as_utf8: bool = False) -> Self:
        file, is_unchanged = replace(self, path=path or self.path), bool(self._unchanged_bytes())
        return self._write(file, _packed(text, self.on_a4), is_unchanged=is_unchanged)

    def _may_replace(self, path: Path) -> bool:
        with suppress(DocumentError):
            return bool(self.open(path))
        return False


def saved_as(path: Path, present: TextFile | None) -> TextFile:
    """Give the file whose form a text takes at `path`. The name chooses Word or plain text."""
    kind = WordFile if path.suffix.lower() == SUFFIX else TextFile
    return present if present and type(present) is kind else kind(path)


@cache
def _blank() -> ZipFile:
    from docx import Document
    from docx.shared import Pt

    document, data = Document(), BytesIO()
    document.core_properties.author = document.core_properties.comments = ""
    style = document.styles["Normal"]
    style.font.size, style.paragraph_format.space_after = Pt(_POINTS), Pt(0)
    document.add_paragraph()
    document.save(data)
    return ZipFile(data)


def _ends() -> tuple[bytes, bytes]:
    """Give the markup before the first character and after the last."""
    head, tail = _blank().read(_BODY).split(b"<w:p/>")
    return head + _FIRST, _LAST + tail


def _body(text: str, on_a4: bool) -> bytes:
    content = _NOT_IN_XML.sub(" ", text).encode()
    for character, markup in _MARKUP.items():
        content = content.replace(character, markup)
    head, tail = _ends()
    return head + content + (tail.replace(_LETTER, _A4) if on_a4 else tail)


def _packed(text: str, on_a4: bool) -> bytes:
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name in _blank().namelist():
            archive.writestr(name, _body(text, on_a4) if name == _BODY else _blank().read(name))
    return data.getvalue()


def _plain_text(data: bytes) -> str | None:
    """Give the text, if saving it would make the same document."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            if _frame(archive) != _frame(_blank()):
                return None
            if archive.getinfo(_BODY).file_size > 2 * limits.MAX_BYTES:
                return None
            body = archive.read(_BODY)
        head, tail = _ends()
        content = body[len(head) : -len(tail)]
        for character, markup in reversed(_MARKUP.items()):
            content = content.replace(markup, character)
        text = content.decode()
    except (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError):
        return None
    return text if _body(text, _A4 in body[-len(tail) :]) == body else None


def _frame(archive: ZipFile) -> dict[str, int]:
    """Give the checksum of each part that is the same for any text."""
    return {part.filename: part.CRC for part in archive.infolist() if part.filename != _BODY}
