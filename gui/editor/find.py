"""Find and replace, in a strip above the text."""

from bisect import bisect_left
from functools import partial
from itertools import chain

from PySide6.QtCore import Qt, QTimer, Signal, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QWidget,
)

from wordpilot.engine.documents import limits
from wordpilot.engine.documents.search import find_all
from wordpilot.gui.editor import document
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.widgets.line_field import LineField
from wordpilot.gui.widgets.turns import in_turn, turns

_TYPING_PAUSE_MS = 200
_LONGEST_PHRASE = 1000


class FindBar(QWidget):
    said = Signal(str)

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.setObjectName("findBar")
        self._editor = editor
        self._phrase = _field("findText", "Find")
        self._replacement = _field("replaceText", "Replace with")
        self._match_case = QCheckBox("Match &case")
        self._whole_words = QCheckBox("Whole w&ords")
        self._result = QLabel()
        self._result.setObjectName("findResult")
        self._result.setMinimumWidth(1)
        forward, back = QPushButton("&Next"), QPushButton("&Previous")
        one, every, close = (
            QPushButton("&Replace"),
            QPushButton("Replace &all"),
            QPushButton("Close"),
        )
        every.setObjectName("replaceAll")
        self._replacing = (self._replacement, one, every)
        options = QHBoxLayout()
        for widget in (self._match_case, self._whole_words, self._result):
            options.addWidget(widget, int(widget is self._result))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, control in enumerate((self._phrase, forward, back, *self._replacing)):
            grid.addWidget(control, *divmod(index, 3))
        grid.addLayout(options, 2, 0, 1, 2)
        grid.addWidget(close, 2, 2)
        self.setTabOrder(self._phrase, self._replacement)

        for button, slot in (
            (forward, self.find_next),
            (back, self.find_previous),
            (one, self._replace),
            (every, self._replace_all),
            (close, self.dismiss),
        ):
            button.setAutoDefault(True)
            button.clicked.connect(slot)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._find_here)
        self._phrase.textEdited.connect(self._find_soon)
        for option in (self._match_case, self._whole_words):
            option.toggled.connect(self._find_soon)
        editor.textChanged.connect(self._result.clear)
        self.hide()

    def begin(self, *, replacing: bool) -> None:
        selected = self._editor.selected_text()
        if 0 < len(selected) <= _LONGEST_PHRASE and "\n" not in selected:
            self._phrase.setText(selected)
        for control in self._replacing:
            control.setVisible(replacing)
        self.show()
        self._phrase.selectAll()
        self._phrase.setFocus()

    @Slot()
    def dismiss(self) -> None:
        self._pause.stop()
        self._editor.setFocus()
        self.hide()

    @Slot()
    @in_turn
    def find_next(self) -> None:
        self._go(self._editor.textCursor().selectionEnd())

    @Slot()
    @in_turn
    def find_previous(self) -> None:
        self._go(self._editor.textCursor().selectionStart(), step=-1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self._replacement.hasFocus():
            self._replace()
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.find_previous()
        elif self._pause.isActive():
            self._find_here()
        else:
            self.find_next()

    @Slot()
    def _find_soon(self) -> None:
        self._pause.start()

    @Slot()
    @in_turn
    def _find_here(self) -> None:
        # Moving the selection under a writer who has gone back to the text would cost them a word.
        if not self._editor.hasFocus():
            self._go(self._editor.textCursor().selectionStart())

    def _matches(self) -> list[tuple[int, int]]:
        text = self._editor.whole_text()
        return turns.wait(partial(document.qt_spans, text, self._spans(text)))

    def _spans(self, text: str) -> list[tuple[int, int]]:
        case, whole = self._match_case.isChecked(), self._whole_words.isChecked()
        phrase = self._phrase.text()
        return turns.wait(partial(find_all, text, phrase, match_case=case, whole_words=whole))

    def _go(self, position: int, step: int = 0) -> None:
        """Select the first match from `position` on, or the one `step` from it, going round."""
        self._pause.stop()
        if not self._phrase.text():
            self._result.clear()
        elif matches := self._matches():
            index = (bisect_left(matches, (position, 0)) + step) % len(matches)
            self._editor.select(*matches[index])
            self._say(f"{index + 1:,} of {len(matches):,}")
        else:
            self._say("Not found")

    @Slot()
    @in_turn
    def _replace(self) -> None:
        cursor = self._editor.textCursor()
        selected = cursor.selectionStart(), cursor.selectionEnd()
        if selected in self._matches():
            self._editor.replace_spans([selected], self._replacement.text())
        self.find_next()

    @Slot()
    @in_turn
    def _replace_all(self) -> None:
        self._pause.stop()
        text, replacement = self._editor.whole_text(), self._replacement.text()
        spans = self._spans(text)
        if reason := turns.wait(partial(_excess, text, spans, replacement)):
            self._editor.refused.emit(f"Nothing was replaced: {reason}.")
        elif spans:
            places = turns.wait(partial(document.qt_spans, text, spans))
            self._editor.replace_spans(places, replacement)
            self._say(f"Replaced {len(spans):,}")
        else:
            self._say("Not found")

    def _say(self, result: str) -> None:
        self._result.setText(result)
        self.said.emit(result)


def _excess(text: str, spans: list[tuple[int, int]], replacement: str) -> str | None:
    growth = sum(len(replacement) - (end - start) for start, end in spans)
    edges = [0, *chain.from_iterable(spans), len(text)]
    kept = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    # The length is checked first, since the result may be too long even to be made.
    return limits.excess("", len(text) + growth) or limits.excess(replacement.join(kept))


def _field(name: str, label: str) -> LineField:
    field = LineField(placeholderText=label, maxLength=_LONGEST_PHRASE)
    field.setObjectName(name)
    field.setAccessibleName(label)
    return field
