"""The window stays alive in a long command, and what comes meanwhile is neither lost nor mixed."""

import threading

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtGui import QGuiApplication

from wordpilot.engine.documents import draftfile, limits
from wordpilot.engine.documents.textfile import TextFile
from wordpilot.gui.controllers.draft import Draft
from wordpilot.gui.editor import counter, document
from wordpilot.gui.widgets import turns as module
from wordpilot.gui.widgets.turns import turns

LONG = "The ferry 😀 left.\n" * 700 + "On and on " * 700


class Meanwhile(QObject):
    """Acts at the first turn of the event loop at which its condition holds."""

    def __init__(self, condition, act):
        super().__init__()
        self._condition, self._act, self.has_acted = condition, act, False
        QCoreApplication.postEvent(self, QEvent(QEvent.Type.User))

    def customEvent(self, event):
        if turns.is_waiting and self._condition():
            self.has_acted = True
            self._act()
        else:
            QCoreApplication.postEvent(self, QEvent(QEvent.Type.User))


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(module, "PATIENCE", 0)
    monkeypatch.setattr(document, "_PART_CHARACTERS", 1000)


@pytest.fixture
def book(tmp_path):
    (path := tmp_path / "book.txt").write_bytes(LONG.encode())
    return path


@pytest.fixture
def mid_edit(user):
    waiting = []
    yield lambda act: waiting.append(Meanwhile(lambda: user.editor.is_mid_edit, act))
    assert [each.has_acted for each in waiting] == [True]


@pytest.fixture
def mid_save(monkeypatch):
    """The save goes on only when the window has acted."""
    began, acted, save, waiting = threading.Event(), threading.Event(), TextFile.save, []

    def slow_save(*arguments):
        began.set()
        assert acted.wait(30)
        return save(*arguments)

    monkeypatch.setattr(TextFile, "save", slow_save)
    return lambda act: waiting.append(Meanwhile(began.is_set, lambda: (act(), acted.set())))


def test_keys_that_come_while_a_file_opens_go_into_it_in_order(user, book, mid_edit):
    mid_edit(lambda: (user.type("ab"), user.compose("", "é"), user.type("c")))
    user.window.files.open(book)
    assert user.text == f"abéc|{LONG}"
    assert "book.txt (unsaved)" in user.window.windowTitle()


def test_a_save_while_a_file_opens_writes_no_part_of_it_anywhere(user, book, mid_edit, tmp_path):
    user.type("note")
    user.command("Ctrl+S", note := tmp_path / "note.txt")
    mid_edit(user.action("save").trigger)
    user.window.files.open(book)
    assert (note.read_bytes(), book.read_bytes()) == (b"note", LONG.encode())


def test_a_file_that_is_opened_while_another_opens_comes_last(user, book, mid_edit, tmp_path):
    (note := tmp_path / "note.txt").write_text("note")
    mid_edit(lambda: user.window.files.open(note))
    user.window.files.open(book)
    assert (user.text, user.window.windowTitle()) == ("|note", "note.txt – WordPilot")


def test_a_close_during_a_paste_keeps_all_of_it(user, mid_edit, open_window):
    QGuiApplication.clipboard().setText(LONG)
    mid_edit(user.window.close)
    user.control("V")
    assert not user.window.isVisible()
    assert open_window().text == f"{LONG}|"


def test_the_draft_never_holds_half_of_replace_all_and_one_undo_takes_it_back(user, mid_edit, home):
    user.start_with(f"|{(text := 'the ferry, ' * 5)}")
    draft = user.window.findChild(Draft)
    assert draft.save()
    seen = []
    mid_edit(lambda: (draft.save(), seen.append(draftfile.read(*home.glob("drafts/*.json")).text)))
    user.command("Ctrl+H")
    user.find("findText").setText("ferry")
    user.find("replaceText").setText("bus")
    user.click("replaceAll")
    assert (seen, user.editor.toPlainText()) == ([text], "the bus, " * 5)
    user.editor.undo()
    assert user.editor.toPlainText() == text


def test_a_long_paste_whose_first_part_passes_a_limit_is_taken_back_whole(user, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_STRETCH", 50)
    user.start_with(start := f"{'x' * 49}|")
    QGuiApplication.clipboard().setText(LONG)
    user.control("V")
    assert (user.text, "in a row" in user.notice) == (start, True)


@pytest.mark.parametrize("by_key", [True, False])
def test_what_is_written_during_a_save_stays_and_is_unsaved(user, book, mid_save, by_key):
    user.window.files.open(book)
    user.type("a")
    mid_save(lambda: user.type("b") if by_key else user.editor.textCursor().insertText("b"))
    user.command("Ctrl+S")
    assert (book.read_bytes(), user.text) == (f"a{LONG}".encode(), f"ab|{LONG}")
    assert "(unsaved)" in user.window.windowTitle()
    assert not user.notice


def test_a_new_text_waits_for_the_save(user, book, mid_save):
    user.window.files.open(book)
    user.type("a")
    mid_save(user.action("new").trigger)
    user.command("Ctrl+S")
    assert (book.read_bytes(), user.text) == (f"a{LONG}".encode(), "|")


def test_a_long_text_is_counted_between_keys_that_change_it(user, monkeypatch):
    monkeypatch.setattr(counter, "_AT_ONCE", 1000)
    monkeypatch.setattr(counter, "_STEP", 500)
    user.start_with("one two\n" * 100 + "|" + "one two\n" * 100)
    assert user.find("wordCount").text() == "Counting…"
    QCoreApplication.processEvents()
    user.type("six \r")
    user.place_cursor(0, 16)
    user.press("Delete")
    user.qtbot.waitUntil(lambda: user.find("wordCount").text() == "397 words  ·  1,589 characters")
