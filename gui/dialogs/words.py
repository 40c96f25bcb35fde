"""The "My words" dialog: its two pages, and the commands for everything at once."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QPushButton, QTabWidget, QWidget

from wordpilot.engine import WordPilotError
from wordpilot.engine.documents import charset
from wordpilot.engine.documents.textfile import read_bytes
from wordpilot.gui.controllers.eraser import Eraser
from wordpilot.gui.controllers.words import Words
from wordpilot.gui.dialogs.snippet_page import SnippetPage
from wordpilot.gui.dialogs.word_page import WordPage
from wordpilot.gui.widgets.details import SHOWN, abridged, show_details
from wordpilot.gui.widgets.dialog import Dialog
from wordpilot.gui.widgets.encodings import choose_encoding
from wordpilot.gui.widgets.paths import choose_input, choose_output

_KINDS = "Word lists and exports (*.json *.txt *.dic *.pws *.zip *.csv);;All files (*)"


class WordsDialog(Dialog):
    def __init__(self, tasks: Words, eraser: Eraser, page: str, parent: QWidget) -> None:
        name = tasks.languages.title
        super().__init__("wordsDialog", f"My words: {name}", QSize(620, 520), parent)
        self._tasks, self._eraser = tasks, eraser
        may_add = tasks.may_add
        self._words, self._snippets = WordPage(tasks, may_add), SnippetPage(tasks, may_add)
        tabs = QTabWidget()
        tabs.tabBar().setAccessibleName("Lists")
        tabs.addTab(self._words, "&Words")
        tabs.addTab(self._snippets, "S&nippets")
        self._message = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self._message.setObjectName("wordsMessage")
        self._message.setText("" if may_add else "Private mode is on, so nothing can be added.")
        self.page.addWidget(tabs, 1)
        self.page.addWidget(self._message)
        self._notes: list[str] = []
        self._details = self.add_button("importDetails", "De&tails…")
        self._details.clicked.connect(lambda: show_details(self, self._notes))
        self._details.hide()
        importing = self.add_button("importWords", "&Import…")
        importing.setEnabled(may_add)
        importing.clicked.connect(self._import)
        self.add_button("exportWords", "E&xport…").clicked.connect(self._export)
        self.add_button("eraseWords", "&Erase everything…").clicked.connect(self._erase)
        self.add_close_button()
        # Enter belongs to the field that has the focus.
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)
        tasks.changed.connect(self._show_change)
        tasks.imported.connect(self._show_import)
        tasks.failed.connect(self._message.setText)
        tasks.list_all()
        shown = self._snippets if page == "snippets" else self._words
        tabs.setCurrentWidget(shown)
        shown.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        button = self.focusWidget()
        if isinstance(button, QPushButton) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            button.click()
        else:
            super().keyPressEvent(event)

    def reject(self) -> None:
        if self._snippets.may_leave():
            super().reject()

    @Slot(str)
    def _show_change(self, message: str) -> None:
        self._message.setText(message)
        self._details.hide()
        self._tasks.list_all()

    @Slot()
    def _import(self) -> None:
        if not (path := choose_input(self, "Import words", Path.home(), _KINDS)):
            return
        encoding = None
        with suppress(WordPilotError):  # The import says what is wrong with the file.
            found = charset.examine(data := read_bytes(path))
            # Aspell's lists name their own encoding.
            if found.is_guess and not data.startswith(b"personal_ws"):
                encoding = choose_encoding(self, path.name, data, str(found.encoding), "Import")
                if not encoding:
                    return
        self._message.setText("Importing…")
        self._tasks.import_from(path, encoding)

    def _show_import(self, outcome: str, notes: list[str]) -> None:
        self._notes = notes
        self._message.setText(abridged(outcome, notes))
        self._details.setVisible(len(notes) > SHOWN)

    @Slot()
    def _export(self) -> None:
        if path := choose_output(self, "Export words", Path.home() / "My words.json"):
            self._message.setText("Exporting…")
            self._tasks.change(lambda profile: profile.export(path), f"Exported to {path.name}.")

    @Slot()
    def _erase(self) -> None:
        if self._eraser.ask_and_erase(self):
            # This comes after any learning that was under way.
            self._tasks.change(lambda profile: profile.erase(), "Everything is erased.")
