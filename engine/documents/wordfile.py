"""A .docx of plain paragraphs, as WordPilot saves it. Any other has formatting to lose."""

import re
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import Self
from zipfile import BadZipFile, ZipFile

from wordpilot.engine.base.errors import DocumentError, FormattedError
from wordpilot.engine.documents import limits
from wordpilot.engine.documents.textfile import TextFile, digest_of, read_bytes

SUFFIX = ".docx"
_BODY = "word/document.xml"
_POINTS = 12
_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class WordFile(TextFile):
    is_word: bool = True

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
        return self._write(replace(self, path=path or self.path), _packed(text))

    def _may_replace(self, path: Path) -> bool:
        with suppress(DocumentError):
            return bool(self.open(path))
        return False


def saved_as(path: Path, present: TextFile | None) -> TextFile:
    """Give the file whose form a text takes at `path`. The name chooses Word or plain text."""
    kind = WordFile if path.suffix.lower() == SUFFIX else TextFile
    return present if present and type(present) is kind else kind(path)


def _packed(text: str) -> bytes:
    from docx import Document
    from docx.shared import Pt

    document, data = Document(), BytesIO()
    document.core_properties.author = document.core_properties.comments = ""
    style = document.styles["Normal"]
    style.font.size, style.paragraph_format.space_after = Pt(_POINTS), Pt(0)
    *lines, last = _NOT_IN_XML.sub(" ", text).split("\n")
    # To add a paragraph at the end searches all the others.
    end = document.add_paragraph(last)
    for line in lines:
        end.insert_paragraph_before(line)
    document.save(data)
    return data.getvalue()


def _plain_text(data: bytes) -> str | None:
    """Give the text, if saving it would make the same document."""
    from docx import Document
    from lxml.etree import XMLSyntaxError

    try:
        with ZipFile(BytesIO(data)) as archive:
            if _frame(archive) != _frame(ZipFile(BytesIO(_packed("")))):
                return None
            if sum(part.file_size for part in archive.infolist()) > 2 * limits.MAX_BYTES:
                return None
            text = "\n".join(each.text for each in Document(BytesIO(data)).paragraphs)
            is_same = archive.read(_BODY) == ZipFile(BytesIO(_packed(text))).read(_BODY)
    except (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, XMLSyntaxError):
        return None
    return text if is_same else None


def _frame(archive: ZipFile) -> dict[str, int]:
    """Give the checksum of each part that is the same for any text."""
    return {part.filename: part.CRC for part in archive.infolist() if part.filename != _BODY}
