"""A card beside a suggestion or a correction, with what it means. It never takes the focus."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QLabel, QWidget

from wordpilot.engine.meanings.hints import Meaning

_LETTERS = 40  # to a line
_GAP = 6

Explained = tuple[str, Meaning]  # a word as it is offered, and what it means


class MeaningCard(QLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.ToolTip)
        self.setObjectName("meaningCard")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.spoken = ""

    def explain(self, words: Sequence[Explained], font: QFont, advice: str) -> None:
        self.spoken = " ".join(spoken(*each) for each in words)
        self.setAccessibleName(self.spoken)
        self.setFont(font)
        parts = [f"<p>{formatted(*each)}</p>" for each in words]
        self.setText(f"{''.join(parts)}<p><small>{escape(advice)}</small></p>")
        room = self.screen().availableGeometry().width() - 2 * _GAP
        self.ensurePolished()
        self.setWordWrap(False)
        width = min(room, _LETTERS * self.fontMetrics().averageCharWidth(), self.sizeHint().width())
        self.setWordWrap(True)
        self.resize(width, self.heightForWidth(width))

    def show_by(self, place: QRect, *, beside: bool) -> None:
        """Stand right of a place on the screen, or above it; failing that, on its other side."""
        screen = self.screen().availableGeometry()
        x, y = place.left(), place.top() - self.height() - _GAP
        if beside:
            x, y = place.right() + _GAP, place.top()
            if x + self.width() > screen.right():
                x = place.left() - self.width() - _GAP
        elif y < screen.top():
            y = place.bottom() + _GAP
        x = max(screen.left(), min(x, screen.right() - self.width()))
        self.move(QPoint(x, max(screen.top(), min(y, screen.bottom() - self.height()))))
        self.show()


def formatted(word: str, meaning: Meaning) -> str:
    """Italics are hard on a dyslexic reader, so the example is only quoted."""
    example = f"<br>“{escape(meaning.example)}”" if meaning.example else ""
    return f"<b>{escape(word)}</b>{escape(_stem(word, meaning))}: {escape(meaning.text)}{example}"


def spoken(word: str, meaning: Meaning) -> str:
    stop = "" if meaning.example.endswith((".", "?", "!")) else "."
    example = f" As in: {meaning.example}{stop}" if meaning.example else ""
    return f"{word}{_stem(word, meaning)}: {meaning.text}.{example}"


def _stem(word: str, meaning: Meaning) -> str:
    is_same = word.lower().replace("’", "'") == meaning.word.lower()
    return "" if is_same else f" (from “{meaning.word}”)"
