"""The live count of words and characters."""

from PySide6.QtCore import QTimer, Signal, Slot
from PySide6.QtGui import QPaintEvent, QTextDocument
from PySide6.QtWidgets import QLabel, QStylePainter, QWidget

from wordpilot.engine.base.messages import plural
from wordpilot.engine.text.words import characters, count_words
from wordpilot.gui.widgets.theme import set_state
from wordpilot.gui.widgets.turns import turns

_BETWEEN = "  ·  "
# In characters. A larger change is counted a step at a time, between the keys.
_AT_ONCE, _STEP, _BLOCK_COST = 400_000, 30_000, 40


class Counter(QLabel):
    """Keeps a count for each block, so that a key costs the same in a text of any length."""

    passed_limit = Signal(str)

    def __init__(self, document: QTextDocument, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName("wordCount")
        self._document = document
        self._blocks: list[tuple[int, int] | None] = [(0, 0)]  # None until it is counted
        self._uncounted = self._first_uncounted = 0
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._count_step)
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
        first, last = (self._document.findBlock(at).blockNumber() for at in (position, end))
        replaced = slice(first, last + 1 + len(self._blocks) - self._document.blockCount())
        is_behind, old, count = bool(self._uncounted), self._blocks[replaced], last + 1 - first
        for words, length in filter(None, old):
            self._words -= words
            self._characters -= length
        self._blocks[replaced] = [None] * count
        self._uncounted += count - old.count(None)
        self._first_uncounted = min(first, self._first_uncounted) if is_behind else first
        is_large = end - position + _BLOCK_COST * count > (_STEP if turns.is_due else _AT_ONCE)
        self._count(0 if is_behind or is_large else _AT_ONCE)

    @Slot()
    def _count_step(self) -> None:
        self._count(0 if turns.is_waiting else _STEP)

    def _count(self, most: int) -> None:
        while self._uncounted and most > 0:
            number = self._first_uncounted = self._blocks.index(None, self._first_uncounted)
            text = self._document.findBlockByNumber(number).text()
            words, length = self._blocks[number] = count_words(text), len(characters(text))
            self._words += words
            self._characters += length
            self._uncounted -= 1
            most -= len(text) + _BLOCK_COST
        self._show()

    def _show(self) -> None:
        if self._uncounted:
            self.setText("Counting…")
            self._later.start()
            return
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
