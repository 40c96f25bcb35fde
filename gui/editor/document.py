"""Read and write a QTextDocument as the writer's plain text.

Qt lays out a whole block again for each key, which lags in a paragraph of many pages.
So a very long paragraph is held as several blocks. Each "soft break" between them stands for one
space, which keeps positions as they are. It is marked on the separator's own character format,
which Undo restores along with it.
"""

import re
from bisect import bisect_left

from PySide6.QtGui import QTextBlock, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat

_SOFT_BREAK = QTextFormat.Property.UserProperty.value
_PARAGRAPH_SEPARATOR = "\u2029"
_WIDE = re.compile("[\U00010000-\U0010ffff]")
_BLOCK_CHARACTERS = 4_000
# A space after a long stretch of a paragraph that still has a long way to go.
_LONG_STRETCH = re.compile(rf".{{{_BLOCK_CHARACTERS}}}[^ ]*+ (?=.{{{_BLOCK_CHARACTERS // 2}}})")


def qt_length(text: str) -> int:
    """Qt counts UTF-16 units, so an emoji moves the cursor by two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def qt_spans(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Turn spans of `text` into Qt's positions."""
    wide = [match.start() for match in _WIDE.finditer(text)]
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
    first, *others = select(document, start, end).selectedText().split(_PARAGRAPH_SEPARATOR)
    parts = [first]
    block = document.findBlock(max(start, 0))
    if others and any(form.hasProperty(_SOFT_BREAK) for form in document.allFormats()):
        for part in others:
            block = block.next()
            parts.append(" " + part if _follows_soft_break(block) else "\n" + part)
        return "".join(parts).replace("\u2028", "\n")
    return "\n".join([first, *others]).replace("\u2028", "\n")


def insert(cursor: QTextCursor, text: str) -> None:
    """Replace the cursor's selection with `text`. Call it inside an edit block."""
    # Text that inherited a soft break's format would pass it on to a real line break.
    plain = QTextCharFormat()
    soft = QTextCharFormat()
    soft.setProperty(_SOFT_BREAK, True)
    cursor.removeSelectedText()
    if len(text) <= _BLOCK_CHARACTERS:
        cursor.insertText(text, plain)
        return
    for line in text.splitlines(keepends=True):
        start = 0
        while stretch := _LONG_STRETCH.match(line, start):
            cursor.insertText(stretch[0][:-1], plain)
            cursor.insertBlock(cursor.blockFormat(), soft)
            start = stretch.end()
        cursor.insertText(line[start:], plain)


def _follows_soft_break(block: QTextBlock) -> bool:
    return block.charFormat().hasProperty(_SOFT_BREAK)
