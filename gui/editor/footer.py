"""The line under the chips: counts, a hint or a passing message, the language and buttons."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer, Signal, Slot
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QWidget

from wordpilot.engine.base.messages import plural
from wordpilot.engine.documents import charset
from wordpilot.engine.documents.textfile import TextFile
from wordpilot.engine.language.choice import Language, title_of
from wordpilot.gui import keys
from wordpilot.gui.editor.counter import Counter
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.actions import literal
from wordpilot.gui.widgets.dwell_button import DwellButton
from wordpilot.gui.widgets.hint import Hint

_MESSAGE_MS = 4000
# Narrower than this, there is room for the counter or for a message, and no more.
_NARROW = 600
_LONGEST_NAME = 16


class KeysSaved(QLabel):
    """Counts the picks that are still in the text, as far as Undo and Redo go."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.setObjectName("keysSaved")
        self._document = editor.document()
        self._totals: list[tuple[int, int]] = []  # after each pick: the undo step, and keys so far
        self._step = 0
        editor.picked.connect(self._add)
        self._document.undoCommandAdded.connect(self._forget_undone)
        editor.reset.connect(self._start_afresh)
        self._document.contentsChanged.connect(self._show)

    @Slot(str, int)
    def _add(self, words: str, saved: int) -> None:
        self._totals.append((self._step, saved + self._total()))
        self._show()

    @Slot()
    def _forget_undone(self) -> None:
        while self._totals and self._totals[-1][0] > self._step:
            self._totals.pop()

    @Slot()
    def _start_afresh(self) -> None:
        self._totals = []
        self._show()

    def _total(self) -> int:
        return next((total for step, total in reversed(self._totals) if step <= self._step), 0)

    @Slot()
    def _show(self) -> None:
        self._step = self._document.availableUndoSteps()
        if self._document.isEmpty() and self._total():
            self._totals.append((self._step, 0))
        total = self._total()
        self.setText(f"·  {plural(total, 'key')} saved" if total else "")


class Footer(QWidget):
    said = Signal(str)
    clearing = Signal()

    def __init__(self, editor: Editor, settings: Settings) -> None:
        super().__init__()
        self._editor, self._settings = editor, settings
        self.counter = Counter(editor.document())
        self.counter.setMinimumWidth(1)
        self.counter.passed_limit.connect(self.said)
        self._saved = KeysSaved(editor)
        self._hint = Hint("")
        self._encoding = QLabel()
        self._encoding.setContentsMargins(12, 0, 6, 0)
        self._encoding.hide()
        self._encoding.setObjectName("encoding")
        self._encoding.setToolTip("The file's encoding. File › Reopen as reads it in another.")
        self._message = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._message.timeout.connect(self.refresh)
        clear = _button("clear", "Clear", "Empty the text. Undo or Recent drafts brings it back.")
        clear.clicked.connect(self.clear_text)
        copy = _button("copyAll", "Copy all", "Copy the whole text (F8).")
        copy.clicked.connect(self.copy_all)
        self.language = _button("language", "", "")
        self._names = self._tags = ""
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.counter, self._saved, self._hint, self._encoding):
            layout.addWidget(widget, int(widget is self._hint))
        self.speak = _button("speakButton", "Speak", "")
        self.commands = clear, copy, self.speak
        for button in self.commands:
            layout.addWidget(button)
        # Tab comes to the last that is added last, and this is the least used.
        layout.insertWidget(layout.indexOf(clear), self.language)
        editor.textChanged.connect(self._end_message)

    @Slot(str)
    def say(self, message: str) -> None:
        self._hint.setText(message)
        self._message.start()
        self.refresh()
        self.said.emit(message)

    @Slot(object)
    def show_encoding(self, file: TextFile | None) -> None:
        encoding = file.encoding if file else "utf-8"
        self._encoding.setText(
            charset.title(encoding) + " (a guess)" * bool(file and file.is_guess)
        )
        self._encoding.setVisible(encoding != "utf-8")

    def show_languages(self, languages: Sequence[Language]) -> None:
        self._names = " + ".join(each.own_name[:_LONGEST_NAME] for each in languages)
        self._tags = "+".join((each.tag or each.name)[:2].upper() for each in languages)
        self.language.setAccessibleName(f"Language: {title_of(languages)}")
        back, choose = (keys.name(QKeySequence(key)) for key in ("Ctrl+J", "Ctrl+Shift+J"))
        self.language.setToolTip(f"Choose languages ({choose}). {back} goes back to those before.")
        self.refresh()

    @Slot()
    def clear_text(self) -> None:
        if not self._editor.document().isEmpty():
            self.clearing.emit()
            self._editor.clear_text()
            self.say(f"Cleared. {keys.name(QKeySequence.StandardKey.Undo)} brings it back.")
        self._editor.setFocus()

    @Slot()
    def copy_all(self) -> None:
        # An empty text must not wipe what is on the clipboard.
        if not self._editor.document().isEmpty():
            self._editor.copy_all()
            self.say("Copied all of the text.")
        self._editor.setFocus()

    @Slot()
    def refresh(self) -> None:
        narrow, speaking = self.width() < _NARROW, self._message.isActive()
        self.counter.configure(self._settings.character_limit, brief=narrow)
        self.counter.setVisible(not (narrow and speaking))
        self.language.setText(literal(self._tags if narrow else self._names))
        self.language.setVisible(not (narrow and speaking))
        self._saved.setVisible(not (narrow or speaking))
        if self._settings.scans and not speaking:
            self._hint.setText(f"{self._settings.switch} starts the scan, then picks")
        elif not speaking:
            self._hint.setText("Tab picks  ·  " * self._settings.tab_picks + "F6 leaves the text")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    @Slot()
    def _end_message(self) -> None:
        if self._message.isActive():
            self._message.stop()
            self.refresh()


def _button(name: str, label: str, tip: str) -> DwellButton:
    button = DwellButton(label, autoDefault=True)
    button.setObjectName(name)
    button.setToolTip(tip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button
