"""The writer's snippets: a list, and the short form and text of the one that is chosen."""

from collections.abc import Mapping

from PySide6.QtCore import Slot
from PySide6.QtWidgets import (
    QGridLayout,
    QLabel,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from wordpilot.engine.text.words import fold
from wordpilot.gui.controllers.words import Words
from wordpilot.gui.widgets.line_field import LineField
from wordpilot.gui.widgets.question import ask

_ABOUT = "Type a short form, such as addr or brb, and its text comes up as a suggestion."


class SnippetPage(QWidget):
    def __init__(self, tasks: Words, may_add: bool) -> None:
        super().__init__()
        self._tasks = tasks
        self._snippets: Mapping[str, str] = {}
        self._list = QListWidget()
        self._list.setAccessibleName("Snippets")
        self._short = LineField()
        self._text = QPlainTextEdit(tabChangesFocus=True)
        self._text.setMinimumHeight(2 * self.fontMetrics().height())
        self._save, self._remove = QPushButton("&Save"), QPushButton("&Remove")
        self._save.setEnabled(may_add)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 12, 0, 0)
        layout.setSpacing(8)
        layout.addWidget(QLabel(_ABOUT, wordWrap=True), 0, 0, 1, 3)
        layout.addWidget(self._list, 1, 0, 5, 1)
        for row, label, field in ((1, "Short &form", self._short), (3, "&Text", self._text)):
            caption = QLabel(label)
            caption.setBuddy(field)
            field.setAccessibleName(label.replace("&", ""))
            layout.addWidget(caption, row, 1, 1, 2)
            layout.addWidget(field, row + 1, 1, 1, 2)
        layout.addWidget(self._save, 5, 1)
        layout.addWidget(self._remove, 5, 2)
        for column in range(3):
            layout.setColumnStretch(column, 1)
        parts = self._list, self._short, self._text, self._save, self._remove
        for part, name in zip(parts, ("List", "Short", "Text", "Save", "Remove"), strict=True):
            part.setObjectName(f"snippet{name}")
        self.setFocusProxy(self._short)
        tasks.listed_snippets.connect(self._take)
        self._list.currentTextChanged.connect(self._show)
        self._short.returnPressed.connect(self._text.setFocus)
        self._short.textChanged.connect(self._enable_remove)
        self._save.clicked.connect(self._save_snippet)
        self._remove.clicked.connect(self._remove_snippet)

    def may_leave(self) -> bool:
        """Ask before a text that is not saved is dropped."""
        question = "This snippet is not saved. Discard it, or cancel and choose Save."
        is_unsaved = self._text.document().isModified() and self._text.toPlainText().strip()
        return not is_unsaved or bool(ask(self, question, "&Discard it", cautious=True))

    @Slot(object)
    def _take(self, snippets: Mapping[str, str]) -> None:
        self._snippets = snippets
        self._list.clear()
        self._list.addItems(list(snippets))
        if snippets.get(self._key()) == self._text.toPlainText():
            self._text.document().setModified(False)
        self._enable_remove()

    @Slot(str)
    def _show(self, short: str) -> None:
        if short in self._snippets and self.may_leave():
            self._short.setText(short)
            self._text.setPlainText(self._snippets[short])

    @Slot()
    def _enable_remove(self) -> None:
        self._remove.setEnabled(self._key() in self._snippets)

    @Slot()
    def _save_snippet(self) -> None:
        short, text = self._key(), self._text.toPlainText()
        self._tasks.change(lambda profile: profile.set_snippet(short, text), f"Saved “{short}”.")

    @Slot()
    def _remove_snippet(self) -> None:
        short = self._key()
        self._tasks.change(lambda profile: profile.set_snippet(short, None), f"Removed “{short}”.")

    def _key(self) -> str:
        return fold(self._short.text().strip())
