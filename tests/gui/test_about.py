import warnings

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from wordpilot.engine.topic.topic import MOST_CHARACTERS

MESSAGE = "Your visit to Dr Vellacourt is on Tuesday. Please confirm it."
CHAPTER = "Each leaf has a thylakoid layer. Light falls on the leaf all day.\n\n" * 400


@pytest.fixture
def writer(open_window):
    writer = open_window()
    writer.settle()
    return writer


@pytest.fixture
def again(open_window):
    def reopen(writer):
        assert writer.window.close()
        return open_window()

    return reopen


def paste_about(writer, text=MESSAGE):
    QApplication.clipboard().setText(text)
    writer.command("Ctrl+T")
    writer.control("V")
    writer.press("Escape")


def test_a_pasted_message_shows_from_its_start(writer):
    paste_about(writer, "Dear Sam,\n" + "More.\n" * 20)
    bar = writer.find("aboutText").verticalScrollBar()
    writer.qtbot.waitUntil(lambda: bar.value() == 0 < bar.maximum())


def drop(widget, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    manner = actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        QApplication.sendEvent(widget, QDragEnterEvent(QPoint(5, 5), *manner))
    QApplication.sendEvent(widget, event := QDropEvent(QPointF(5, 5), *manner))
    assert event.dropAction() == Qt.DropAction.CopyAction


def shown(writer):
    return writer.find("aboutText").toPlainText() if writer.find("aboutPanel").isVisible() else None


def is_on_disk(home, word):
    return any(
        word.encode() in path.read_bytes().lower() for path in home.rglob("*") if path.is_file()
    )


def test_a_message_steers_but_is_not_copied_counted_or_learned(writer):
    assert writer.find("aboutPanel") is None
    paste_about(writer)
    writer.type("I will see Dr ")
    writer.wait_for("Vellacourt")
    writer.command("F8")
    assert QApplication.clipboard().text() == "I will see Dr "
    writer.qtbot.waitUntil(lambda: writer.find("wordCount").text().startswith("4 "))
    service = writer.window.worker.service
    service.wait_for_tasks()
    learned = {word.spelling for word in service.assistant.profile.words()}
    assert "see" in learned
    assert not learned & {"Vellacourt", "Tuesday"}


def test_its_names_lose_their_underlines_until_it_is_removed(writer):
    writer.type("I met Vellacourt today.")
    writer.qtbot.waitUntil(lambda: len(writer.editor.extraSelections()) == 1)
    paste_about(writer)
    writer.qtbot.waitUntil(lambda: not writer.editor.extraSelections())
    writer.click("aboutRemove")
    writer.qtbot.waitUntil(lambda: len(writer.editor.extraSelections()) == 1)
    assert shown(writer) is None


@pytest.mark.parametrize("target", ["aboutPanel", "aboutText"])
def test_dropped_files_are_read_and_bad_ones_named(writer, tmp_path, target):
    (tmp_path / "leaves.html").write_text(f"<html><body><p>{CHAPTER}</p></body></html>")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(100))
    writer.command("Ctrl+T")
    widget = writer.find(target)
    drop(widget.viewport() if target == "aboutText" else widget, *sorted(tmp_path.glob("*.[hp]*")))
    writer.qtbot.waitUntil(
        lambda: "leaves.html" in writer.find("aboutTitle").text(), timeout=60_000
    )
    assert "photo.png" in writer.notice
    writer.type("It has a thy")
    writer.wait_for("thylakoid")


def test_it_comes_back_with_the_draft(writer, again):
    paste_about(writer, CHAPTER)
    paste_about(writer)
    writer = again(writer)
    assert shown(writer) == MESSAGE
    writer.type("The thy")
    writer.wait_for("thylakoid")


def test_it_comes_back_with_a_saved_file(writer, again, tmp_path):
    paste_about(writer)
    writer.type("Yes.")
    writer.command("Ctrl+S", tmp_path / "reply.txt")
    assert (tmp_path / "reply.txt").read_text() == "Yes."
    assert shown(again(writer)) == MESSAGE


def test_clear_takes_the_message_and_undo_brings_it_back(writer):
    paste_about(writer)
    writer.type("Yes.")
    writer.click("clear")
    assert shown(writer) is None
    writer.control("Z")
    assert shown(writer) == MESSAGE


def test_clear_leaves_documents_and_new_does_not(writer):
    paste_about(writer, CHAPTER)
    writer.type("First answer.")
    writer.click("clear")
    writer.type("A thy")
    writer.wait_for("thylakoid")
    writer.command("Ctrl+N", "Don't save")
    assert shown(writer) is None


def test_from_private_mode_it_reaches_the_disk_only_if_the_writer_says_so(writer, home):
    writer.choose(private=True)
    paste_about(writer)
    writer.choose(private=False)
    writer.window.files.draft.save()
    assert writer.find("privateBar").isVisible()
    assert not is_on_disk(home, "vellacourt")
    writer.window.page.private_bar.yes.click()
    writer.window.files.draft.save()
    assert is_on_disk(home, "vellacourt")


def test_erase_takes_it(writer, home):
    paste_about(writer)
    writer.type("Dr ")
    writer.wait_for("Vellacourt")
    writer.window.files.draft.save()
    writer.choose(erased="now")
    assert shown(writer) is None
    assert not is_on_disk(home, "vellacourt")
    writer.qtbot.waitUntil(lambda: "Vellacourt" not in writer.chips)


def test_too_long_a_text_is_refused(writer):
    paste_about(writer)
    QApplication.clipboard().setText("word " * (MOST_CHARACTERS // 5))
    writer.find("aboutText").paste()
    assert "1,000,000 characters" in writer.notice
    assert shown(writer) == MESSAGE
