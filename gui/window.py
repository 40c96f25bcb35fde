"""The main window: lays out the parts and joins them."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QMainWindow,
    QMessageBox,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from wordpilot.engine import Assistant
from wordpilot.engine.files import home
from wordpilot.gui.banner import Banner
from wordpilot.gui.chips import ChipRow
from wordpilot.gui.counter import Counter
from wordpilot.gui.draft import Draft
from wordpilot.gui.editor import Editor
from wordpilot.gui.hint import Hint
from wordpilot.gui.neural_menu import NeuralMenu
from wordpilot.gui.settings import Settings
from wordpilot.gui.suggesting import Suggester
from wordpilot.gui.theme import Theme, icon
from wordpilot.gui.worker import Worker

_KEYS_HINT = "Tab picks  ·  Ctrl+Tab types a tab  ·  F6 leaves the text"


class MainWindow(QMainWindow):
    def __init__(self, load: Callable[[], Assistant] = Assistant.load) -> None:
        """`load` is called on the worker thread."""
        super().__init__()
        self._worker = Worker(load, self)
        self.setWindowTitle("WordPilot")
        self.setWindowIcon(icon())
        self.resize(860, 580)
        self.setMinimumSize(560, 300)
        Theme(self)

        settings = Settings()
        self._editor = Editor()
        self._notice = QLabel()
        self._hint = Hint(_KEYS_HINT)
        chips, banner = ChipRow(), Banner()
        self._menu = NeuralMenu(banner, settings, self)
        self._lay_out(banner, chips)

        suggester = Suggester(self._editor, chips, self._worker, self)
        suggester.show_phrases(settings.shows_phrases)
        self._menu.phrases_toggled.connect(suggester.show_phrases)
        self._menu.dismissed.connect(self._editor.setFocus)
        self._menu.aboutToHide.connect(self._editor.setFocus)
        self._editor.textChanged.connect(self._restore_hint)
        self._worker.loaded.connect(self._menu.attach)
        self._worker.failed.connect(self._show_failure)
        self._draft = Draft(self._editor, home() / "drafts", self)
        self._draft.failed.connect(self._show_failure)

        self._draft.restore()
        suggester.refresh()
        self._editor.setFocus()
        self._worker.start()

    def _lay_out(self, banner: Banner, chips: ChipRow) -> None:
        self._notice.setObjectName("notice")
        self._notice.setTextFormat(Qt.TextFormat.PlainText)
        self._notice.setWordWrap(True)
        self._notice.hide()
        clear = _button("clear", "Clear", "Empty the text. Undo brings it back.")
        clear.clicked.connect(self._clear)
        options = _button("settings", "Settings", "Choose how words are suggested.")
        options.setMenu(self._menu)

        footer = QHBoxLayout()
        footer.addWidget(Counter(self._editor.document()))
        footer.addWidget(self._hint, 1)
        footer.addWidget(clear)
        footer.addWidget(options)
        centre = QWidget()
        self.setCentralWidget(centre)
        page = QVBoxLayout(centre)
        page.setContentsMargins(20, 20, 20, 16)
        page.setSpacing(12)
        page.addWidget(self._notice)
        page.addWidget(banner)
        page.addWidget(self._editor, 1)
        page.addWidget(chips)
        page.addLayout(footer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Only keys that the focused button ignored come here.
        if event.key() in (Qt.Key.Key_F6, Qt.Key.Key_Escape):
            self._editor.setFocus()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._draft.save() and not self._may_discard():
            event.ignore()
            return
        self._draft.release()
        self._worker.stop()
        self._menu.stop()
        super().closeEvent(event)

    def _may_discard(self) -> bool:
        button = QMessageBox.StandardButton
        question = "Your text could not be kept. Copy it elsewhere first, or discard it."
        choices = button.Discard | button.Cancel
        answer = QMessageBox.warning(self, "WordPilot", question, choices, button.Cancel)
        return answer == button.Discard

    @Slot()
    def _clear(self) -> None:
        if not self._editor.document().isEmpty():
            self._editor.clear_text()
            undo = QKeySequence(QKeySequence.StandardKey.Undo)
            key = undo.toString(QKeySequence.SequenceFormat.NativeText)
            self._hint.setText(f"Cleared. {key} brings it back.")
        self._editor.setFocus()

    @Slot()
    def _restore_hint(self) -> None:
        self._hint.setText(_KEYS_HINT)

    @Slot(str)
    def _show_failure(self, message: str) -> None:
        self._notice.setText(f"{message} You can still type.")
        self._notice.show()


def _button(name: str, label: str, tip: str) -> QPushButton:
    button = QPushButton(label)
    button.setObjectName(name)
    button.setToolTip(tip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button
