"""The live count of words and characters."""

from PySide6.QtCore import Slot
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLabel, QWidget

from wordpilot.engine.text.words import characters, count_words


class Counter(QLabel):
    """Keeps a count for each block, so that a key costs the same in a text of any length."""

    def __init__(self, document: QTextDocument, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName("wordCount")
        self._document = document
        self._blocks = [(0, 0)]
        self._words = 0
        self._characters = 0
        document.contentsChange.connect(self._recount)
        self._recount(0, 0, document.characterCount())

    @Slot(int, int, int)
    def _recount(self, position: int, removed: int, added: int) -> None:
        end = min(position + added, self._document.characterCount() - 1)
        block = self._document.findBlock(position)
        first, last = block.blockNumber(), self._document.findBlock(end).blockNumber()
        counts = []
        for _ in range(first, last + 1):
            text = block.text()
            counts.append((count_words(text), len(characters(text))))
            block = block.next()
        replaced = slice(first, last + 1 + len(self._blocks) - self._document.blockCount())
        for sign, blocks in ((-1, self._blocks[replaced]), (1, counts)):
            self._words += sign * sum(words for words, _ in blocks)
            self._characters += sign * sum(length for _, length in blocks)
        self._blocks[replaced] = counts
        with_breaks = self._characters + len(self._blocks) - 1
        self.setText(f"{_plural(self._words, 'word')}  ·  {_plural(with_breaks, 'character')}")


def _plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
