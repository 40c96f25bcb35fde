"""The live count of words and characters."""

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QPaintEvent, QTextDocument
from PySide6.QtWidgets import QLabel, QStylePainter, QWidget

from wordpilot.engine.base.messages import plural
from wordpilot.engine.text.words import characters, count_words
from wordpilot.gui.widgets.theme import set_state

_BETWEEN = "  ·  "


class Counter(QLabel):
    """Keeps a count for each block, so that a key costs the same in a text of any length."""

    passed_limit = Signal(str)

    def __init__(self, document: QTextDocument, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName("wordCount")
        self._document = document
        self._blocks = [(0, 0)]
        self._words = 0
        self._characters = 0
        self._limit = 0
        self._brief = False
        self._over = 0
        document.contentsChange.connect(self._recount)
        self._recount(0, 0, document.characterCount())

    def configure(self, limit: int, *, brief: bool) -> None:
        """A `limit` of 0 is none. Typing may pass it."""
        self._limit, self._brief = limit, brief
        self._show()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Without room for all of the counts, show the first whole."""
        if self.sizeHint().width() <= self.width():
            super().paintEvent(event)
        else:
            first = self.text().partition(_BETWEEN)[0]
            QStylePainter(self).drawText(self.rect(), self.alignment(), first)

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
        self._show()

    def _show(self) -> None:
        length = self._characters + len(self._blocks) - 1
        over = max(0, length - self._limit) if self._limit else 0
        parts = [plural(self._words, "word"), plural(length, "character")]
        if self._limit:
            parts[1] = f"{length:,} of {plural(self._limit, 'character')}"
        if over:
            parts.append(f"{over:,} over")
        if self._brief and self._limit:
            parts = [f"{length:,} of {self._limit:,}", *parts[2:]]
        self.setText(_BETWEEN.join(parts))
        set_state(self, "over", bool(over))
        if over and not self._over:
            self.passed_limit.emit(f"Over the limit of {plural(self._limit, 'character')}.")
        self._over = over
