"""A part of the document, with enough round it to tell where its sentences begin and end."""

from typing import NamedTuple, Self

from PySide6.QtGui import QTextDocument

from wordpilot.gui.editor import document

Span = tuple[int, int]

# Sentences are counted from the start of a paragraph, if that is so near.
_PARAGRAPH = 8000


class Stretch(NamedTuple):
    offset: int  # in the document
    text: str
    wanted: Span  # in the text

    @classmethod
    def between(cls, whole: QTextDocument, first: int, last: int) -> Self:
        first, last = max(0, first), min(last, whole.characterCount() - 1)
        start = max(whole.findBlock(first).position(), first - _PARAGRAPH)
        start += document.splits_character(whole, start)
        block = whole.findBlock(last)
        end = min(block.position() + block.length() - 1, last + _PARAGRAPH)
        text = document.read(whole, start, end)
        return cls(start, text, *document.text_spans(text, [(first - start, last - start)]))

    def places(self, spans: list[Span]) -> list[Span]:
        """Give where spans of the text are in the document."""
        return [(self.offset + a, self.offset + b) for a, b in document.qt_spans(self.text, spans)]
