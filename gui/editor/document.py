"""Read and write a QTextDocument as the writer's plain text.

Qt lays out a whole block again for each key, which lags in a paragraph of many pages.
So a very long paragraph is held as several blocks. Each "soft break" between them stands for one
space, which keeps positions as they are. It is marked on the separator's own character format,
which Undo restores along with it.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtGui import QTextBlock, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat

from wordpilot.engine.documents.lines import with_plain_ends

_SOFT_BREAK = QTextFormat.Property.UserProperty.value
_PLAIN = QTextCharFormat()
_PARAGRAPH_SEPARATOR = "\u2029"
_WIDE = re.compile("[\U00010000-\U0010ffff]")
_BLOCK_CHARACTERS = 4_000
_PART_CHARACTERS = 40_000
# A space after a long stretch of a paragraph that still has a long way to go.
_LONG_STRETCH = re.compile(rf".{{{_BLOCK_CHARACTERS}}}[^ \n]*+ (?=.{{{_BLOCK_CHARACTERS // 2}}})")


class Part(NamedTuple):
    text: str
    ends_softly: bool = False  # with a soft break, in place of the space that follows


def qt_length(text: str) -> int:
    """Qt counts UTF-16 units, so an emoji moves the cursor by two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def qt_spans(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Turn spans of `text` into Qt's positions."""
    if not (wide := [match.start() for match in _WIDE.finditer(text)]):
        return spans
    return [
        (start + bisect_left(wide, start), end + bisect_left(wide, end)) for start, end in spans
    ]


def text_spans(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Turn Qt's positions in `text` into its own."""
    wide = [match.start() + number for number, match in enumerate(_WIDE.finditer(text))]
    return [
        (start - bisect_left(wide, start), end - bisect_left(wide, end)) for start, end in spans
    ]


def splits_character(document: QTextDocument, position: int) -> bool:
    """Tell whether a position lies between the two units of one character."""
    is_second = "\udc00" <= document.characterAt(position) <= "\udfff"
    return is_second and "\ud800" <= document.characterAt(position - 1) <= "\udbff"


def select(document: QTextDocument, start: int, end: int) -> QTextCursor:
    cursor = QTextCursor(document)
    last = document.characterCount() - 1
    cursor.setPosition(max(0, min(start, last)))
    cursor.setPosition(max(0, min(end, last)), QTextCursor.MoveMode.KeepAnchor)
    return cursor


def read(document: QTextDocument, start: int, end: int) -> str:
    """Give the text between two positions, no-break spaces included."""
    text = select(document, start, end).selectedText().replace("\u2028", "\n")
    if _PARAGRAPH_SEPARATOR in text and any(
        form.hasProperty(_SOFT_BREAK) for form in document.allFormats()
    ):
        first, *others = text.split(_PARAGRAPH_SEPARATOR)
        pieces, block = [first], document.findBlock(max(start, 0))
        for piece in others:
            block = block.next()
            pieces += " " if _follows_soft_break(block) else "\n", piece
        return "".join(pieces)
    return text.replace(_PARAGRAPH_SEPARATOR, "\n")


def parts(text: str) -> Iterator[Part]:
    """Cut a text into one or more parts, each of which is quick to insert."""
    start = line = 0
    if len(text) > _BLOCK_CHARACTERS:
        text = with_plain_ends(text)
    while len(text) - line > _BLOCK_CHARACTERS:
        if stretch := _LONG_STRETCH.match(text, line):
            yield Part(text[start : stretch.end() - 1], ends_softly=True)
            start = line = stretch.end()
            continue
        short_lines_end = text.rfind("\n", line, line + _BLOCK_CHARACTERS) + 1
        line = short_lines_end or text.find("\n", line) + 1 or len(text)
        if line - start > _PART_CHARACTERS:
            yield Part(text[start:line])
            start = line
    yield Part(text[start:])


def insert(cursor: QTextCursor, part: Part) -> None:
    """Replace the cursor's selection. Call it inside an edit block."""
    # Text that inherited a soft break's format would pass it on to a real line break.
    cursor.insertText(part.text, _PLAIN)
    if part.ends_softly:
        soft = QTextCharFormat()
        soft.setProperty(_SOFT_BREAK, True)
        cursor.insertBlock(cursor.blockFormat(), soft)


def _follows_soft_break(block: QTextBlock) -> bool:
    return block.charFormat().hasProperty(_SOFT_BREAK)
