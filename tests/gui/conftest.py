import threading

import pytest
from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtGui import QAction, QInputMethodEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QListView,
    QMessageBox,
    QWidget,
)

from wordpilot.engine import Suggestion
from wordpilot.engine.personal.profile import Profile
from wordpilot.gui.window import MainWindow


class Scripted:
    """Offers the words that a test gives it, and holds its answer back while `ready` is clear."""

    def __init__(self, lexicon):
        self.words = ["one", "two", "three"]
        self.ready = threading.Event()
        self.ready.set()
        self.asked = []
        self.phrase = []
        self.lexicon, self.profile = lexicon, Profile(lexicon, None)

    def suggest(self, text, count, *manner):
        self.asked.append(text)
        self.ready.wait()
        return [Suggestion(word) for word in self.words[:count]]

    def suggest_phrase(self, text, wanted):
        return self.phrase

    def doubts(self, text):
        return []

    def check_in_steps(self, text, start, end):
        return iter([])

    def interrupt_check(self):
        pass


class Answers:
    """Answers each question or file dialog from a list, and fails on one that was not expected."""

    def __init__(self):
        self.waiting = []  # buttons' labels, and paths
        self.questions = []
        self.tearing_down = False
        self.timer = QTimer(interval=5, timeout=self.answer)
        self.timer.start()

    def answer(self):
        dialog = QApplication.activeModalWidget()
        if not isinstance(dialog, QMessageBox | QFileDialog | QInputDialog):
            return
        try:
            answer = "Don't save" if self.tearing_down else self.waiting.pop(0)
            if isinstance(dialog, QFileDialog):
                dialog.findChild(QListView, "listView").clearSelection()
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
                dialog.accept()
            elif isinstance(dialog, QInputDialog):
                dialog.setTextValue(answer)
                dialog.accept()
            else:
                assert dialog.textFormat() == Qt.TextFormat.PlainText
                self.questions.append(dialog.text())
                {each.text().replace("&", ""): each for each in dialog.buttons()}[answer].click()
        finally:
            if dialog.isVisible():
                dialog.reject()


class User:
    """Drives a window with key and mouse events. In its texts, | is the cursor."""

    def __init__(self, qtbot, window, answers):
        self.answers = answers
        self.qtbot = qtbot
        self.window = window
        self.editor = self.find("editor")

    def find(self, name):
        return self.window.findChild(QWidget, name)

    @property
    def text(self):
        units = self.editor.toPlainText().encode("utf-16-le")
        cut = 2 * self.editor.textCursor().position()
        return f"{units[:cut].decode('utf-16-le')}|{units[cut:].decode('utf-16-le')}"

    @property
    def chips(self):
        return [self.find(f"chip{number}").text() for number in (1, 2, 3)]

    def start_with(self, text):
        before, after = text.split("|")
        self.editor.setPlainText(before + after)
        self.place_cursor(len(before.encode("utf-16-le")) // 2)

    def place_cursor(self, position, anchor=None):
        cursor = self.editor.textCursor()
        cursor.setPosition(position if anchor is None else anchor)
        cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
        self.editor.setTextCursor(cursor)

    def type(self, text):
        self.qtbot.keyClicks(self.editor, text)

    def press(self, key, modifiers=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{key}"), modifiers)

    def control(self, key):
        self.press(key, Qt.KeyboardModifier.ControlModifier)

    def command(self, keys, *answers):
        """Press a shortcut, and give each answer to the dialogs that it brings up."""
        self.focus()
        self.answers.waiting += answers
        self.qtbot.keySequence(QApplication.focusWidget(), QKeySequence(keys))
        self.qtbot.waitUntil(lambda: not self.answers.waiting)
        self.focus()

    def focus(self):
        """With no window manager, nothing else gives the focus back after a dialog."""
        top = QApplication.activeModalWidget() or self.window
        if top.isVisible():
            top.activateWindow()
            self.qtbot.waitUntil(lambda: QApplication.activeWindow() is top)

    def action(self, name):
        return self.window.findChild(QAction, name)

    def choose(self, **settings):
        for name, value in settings.items():
            setattr(self.window.settings, name, value)

    @property
    def notice(self):
        return self.find("notice").text() if self.find("notice").isVisible() else ""

    def redo(self):
        self.press("Z", Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)

    def click(self, name):
        self.qtbot.mouseClick(self.find(name), Qt.MouseButton.LeftButton)

    def compose(self, preedit, commit=""):
        event = QInputMethodEvent(preedit, [])
        event.setCommitString(commit)
        QApplication.sendEvent(self.editor, event)

    def take_from_menu(self, name):
        """Go down the menu that pops up to the item `name`, and press Enter; for None, Esc."""
        self.qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
        menu = QApplication.activePopupWidget()
        enabled = [action.objectName() for action in menu.actions() if action.isEnabled()]
        for _ in range(enabled.index(name) if name else 0):
            self.qtbot.keyClick(menu, Qt.Key.Key_Down)
        self.qtbot.keyClick(menu, Qt.Key.Key_Return if name else Qt.Key.Key_Escape)
        self.focus()

    @property
    def listed_words(self):
        model = self.find("words").model()
        return [tuple(model.index(r, c).data() for c in (0, 1)) for r in range(model.rowCount())]

    def open_my_words(self, expect):
        self.command("Ctrl+M")
        self.qtbot.waitUntil(lambda: expect in dict(self.listed_words))
        return self.listed_words

    def settle(self):
        """Wait until the engine has answered all that it was asked, and the window is laid out."""
        service, done = self.window.worker.service, []
        self.qtbot.waitUntil(lambda: service.assistant is not None)
        # The learned words have a thread of their own, and its answers may ask for new chips.
        service.with_profile(bool, lambda _: service.ask(bool, done.append))
        self.qtbot.waitUntil(lambda: bool(done))
        QApplication.processEvents()

    def wait_for(self, word):
        self.qtbot.waitUntil(lambda: word in self.chips)

    def pick(self, word):
        """The same word may still be up from an earlier text, where a pick of it is refused."""
        self.qtbot.waitUntil(lambda: self.editor.writing.is_answered and word in self.chips)
        self.press(f"F{self.chips.index(word) + 1}")


@pytest.fixture
def open_window(qtbot, home, tmp_path):
    # Qt's file dialog keeps its last folder there.
    QSettings.setPath(
        QSettings.Format.NativeFormat, QSettings.Scope.UserScope, str(tmp_path / "qt")
    )
    answers = Answers()
    windows = []  # qtbot closes only windows that are still alive

    def open_with(*arguments):
        window = MainWindow(*arguments)
        windows.append(window)
        qtbot.addWidget(window, before_close_func=lambda _: setattr(answers, "tearing_down", True))
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return User(qtbot, window, answers)

    yield open_with
    answers.timer.stop()


@pytest.fixture
def restart(open_window, engine):
    """Close the window and open another."""

    def again(user, path=None):
        assert user.window.close()
        return open_window(lambda model: engine, path)

    return again


@pytest.fixture
def engine(english):
    scripted = Scripted(english.lexicon)
    yield scripted
    scripted.ready.set()


@pytest.fixture
def user(open_window, engine):
    """A window whose chips are scripted."""
    user = open_window(lambda model: engine)
    user.wait_for("one")
    return user


@pytest.fixture
def offer(user, engine):
    """Set the text with `word` on a chip."""

    def arrange(text, word):
        engine.ready.clear()
        user.start_with("#|")
        engine.words = [word]
        user.start_with(text)
        engine.ready.set()
        user.wait_for(word)

    return arrange
