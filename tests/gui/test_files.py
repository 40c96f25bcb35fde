import os
import warnings

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QLineEdit

OLD = "Un café\u00a0noir, s’il vous plaît.\r\nMerci.\r\n"


@pytest.fixture
def letter(tmp_path):
    path = tmp_path / ("R&D [1].txt" if os.name == "nt" else "<b>R&D [*].txt")
    path.write_bytes(OLD.encode("cp1252"))
    return path


@pytest.fixture
def writer(open_window, engine, letter):
    """A window in which the letter is open, with a word typed at its start."""
    user = open_window(lambda model: engine, letter)
    user.type("Oui. ")
    return user


def test_open_edit_and_save(user, letter):
    user.command("Ctrl+O", letter)
    assert user.window.windowHandle().title() == f"{letter.name} – WordPilot"
    user.type("Oui. ")
    assert "(unsaved)" in user.window.windowTitle()
    user.command("Ctrl+S")
    assert letter.read_bytes() == f"Oui. {OLD}".encode("cp1252")
    assert "(unsaved)" not in user.window.windowTitle()


def test_a_new_text_asks_for_a_name_and_before_it_replaces_a_file(user, letter, tmp_path):
    user.type("note")
    user.command("Ctrl+S", letter, "Cancel")
    assert letter.read_bytes() == OLD.encode("cp1252")
    user.command("Ctrl+S", tmp_path / "new.txt")
    assert (tmp_path / "new.txt").read_bytes() == b"note"


def test_a_file_that_is_not_there_yet_is_made_by_saving(open_window, engine, tmp_path):
    user = open_window(lambda model: engine, tmp_path / "new.txt")
    user.type("note")
    user.command("Ctrl+S")
    assert (tmp_path / "new.txt").read_bytes() == b"note"


@pytest.mark.parametrize("named", [False, True])
def test_the_open_file_and_its_unsaved_changes_come_back(writer, restart, letter, named):
    user = restart(writer, letter if named else None)
    assert user.text.startswith("Oui. |Un café")
    assert "(unsaved)" in user.window.windowTitle()
    user.command("Ctrl+S")
    assert letter.read_bytes() == f"Oui. {OLD}".encode("cp1252")


def test_opening_a_file_at_the_start_leaves_the_last_draft_alone(user, restart, letter, stored):
    user.type("my draft")
    user = restart(user, letter)
    assert user.text.startswith("|Un café")
    assert "my draft" in stored()


@pytest.mark.parametrize(
    ("answer", "emptied", "saved"),
    [("Cancel", False, False), ("Save", True, True), ("Don't save", True, False)],
)
def test_new_asks_about_unsaved_changes(writer, letter, restart, stored, answer, emptied, saved):
    writer.command("Ctrl+N", answer)
    assert (restart(writer).text == "|", b"Oui" in letter.read_bytes()) == (emptied, saved)
    assert ("oui" in stored()) != saved


def test_a_character_that_does_not_fit_is_asked_about(writer, letter):
    writer.compose("", commit="😀")
    writer.command("Ctrl+S", "Cancel")
    assert "😀" in writer.answers.questions[0]
    assert letter.read_bytes() == OLD.encode("cp1252")
    writer.command("Ctrl+S", "Save as UTF-8")
    assert letter.read_bytes() == f"Oui. 😀{OLD}".encode()


def test_a_change_by_another_program_is_reported_and_never_overwritten_unasked(writer, letter):
    letter.write_text("theirs")
    writer.qtbot.waitUntil(lambda: "has changed" in writer.notice)
    writer.command("Ctrl+S", "Cancel")
    assert (letter.read_text(), writer.text[:5]) == ("theirs", "Oui. ")
    writer.command("Ctrl+S", "Overwrite")
    assert (letter.read_bytes()[:4], writer.notice) == (b"Oui.", "")


def test_the_other_programs_version_can_be_loaded(writer, letter, restart, stored):
    letter.write_text("theirs")
    writer.qtbot.waitUntil(lambda: "has changed" in writer.notice)
    writer.answers.waiting.append("Don't save")
    writer.click("noticeBarYes")
    assert restart(writer).text == "|theirs"
    assert "oui. " in stored()


def test_a_file_that_was_cleared_and_saved_can_be_put_right(writer, letter):
    writer.click("clear")
    for keys in ("Ctrl+S", "Ctrl+Shift+O", "Return", "Ctrl+S"):
        writer.command(keys)
    assert letter.read_bytes() == f"Oui. {OLD}".encode("cp1252")


def test_a_removed_file_can_be_saved_again(writer, letter):
    letter.unlink()
    writer.qtbot.waitUntil(lambda: "removed" in writer.notice)
    writer.click("noticeBarYes")
    assert letter.read_bytes() == f"Oui. {OLD}".encode("cp1252")


@pytest.mark.parametrize(
    ("saved", "start", "warned"), [(True, "theirs", False), (False, "Oui. U", True)]
)
def test_a_file_that_changed_between_two_starts(
    writer, letter, open_window, engine, saved, start, warned
):
    if saved:
        writer.command("Ctrl+S")
    writer.window.close()
    letter.write_text("theirs")
    user = open_window(lambda model: engine)
    assert (user.editor.toPlainText()[:6], bool(user.notice)) == (start, warned)


def test_a_failed_save_keeps_the_text_and_the_window(writer, letter, tmp_path):
    letter.chmod(0o444)
    writer.command("Ctrl+N", "Save")
    assert ("read-only" in writer.notice, writer.text[:5]) == (True, "Oui. ")
    writer.answers.waiting.append(tmp_path / "copy.txt")
    writer.click("noticeBarYes")
    assert (tmp_path / "copy.txt").read_bytes() == f"Oui. {OLD}".encode("cp1252")


def test_a_failing_draft_is_reported_once_and_never_covers_a_failed_save(writer, letter, home):
    (home / "drafts").write_text("a file in the folder's way")
    letter.chmod(0o444)
    for _ in range(2):
        writer.command("Ctrl+S")
        assert not writer.window.files.keep_text()  # It waits for the draft, which fails again.
        assert (writer.notice.count("No draft"), "Cannot save" in writer.notice) == (1, True)


def test_a_binary_file_is_refused_and_the_text_stays(writer, tmp_path):
    (tmp_path / "photo").write_bytes(bytes(range(256)) * 9)
    writer.command("Ctrl+O", tmp_path / "photo")
    assert ("not plain text" in writer.notice, writer.text[:5]) == (True, "Oui. ")
    writer.press("Escape")
    assert not writer.notice


def test_a_paste_past_the_limits_is_refused(user):
    QGuiApplication.clipboard().setText("x" * 200_000)
    user.control("V")
    assert (user.text, "without a space" in user.notice) == ("|", True)


def test_recent_files_reopen_and_can_be_forgotten(writer, restart, stored):
    writer.command("Ctrl+N", "Save")
    user = restart(writer)
    user.find("recentFiles").aboutToShow.emit()
    assert "R&&D" in user.action("recent1").text()
    user.action("recent1").trigger()
    assert user.text.startswith("|Oui. ")
    user.action("forgetFiles").trigger()
    assert restart(user).window.settings.recent_files == []


def drop(target, data):
    rest = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, data
    held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    # Newer Qt deprecates the only form that older Qt has.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        QApplication.sendEvent(target, QDragEnterEvent(QPoint(5, 5), *rest, *held))
    event = QDropEvent(QPointF(5, 5), *rest, *held)
    QApplication.sendEvent(target, event)
    return event


@pytest.mark.parametrize("on_text", [True, False])
def test_a_dropped_file_opens_and_is_never_moved(user, letter, on_text):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(letter)])
    event = drop(user.editor.viewport() if on_text else user.window, data)
    assert event.dropAction() == Qt.DropAction.CopyAction
    user.qtbot.waitUntil(lambda: user.text.startswith("|Un café"))


def test_dropped_text_goes_in(user):
    data = QMimeData()
    data.setText("dropped")
    drop(user.editor.viewport(), data)
    assert user.editor.toPlainText() == "dropped"


def test_a_notice_about_the_file_outranks_a_lesser_one_and_comes_back(writer, letter, tmp_path):
    letter.write_text("theirs")
    writer.qtbot.waitUntil(lambda: "has changed" in writer.notice)
    writer.window.notice.warn("The voice failed.")
    assert "has changed" in writer.notice
    writer.window.files.open(tmp_path / "absent.txt")
    for expected in ("absent.txt", "has changed", "The voice failed."):
        assert expected in writer.notice
        writer.press("Escape")
    assert not writer.notice


def test_a_typed_path_through_the_folder_that_is_shown_opens_its_file(writer, tmp_path):
    (folder := tmp_path / "a").mkdir()  # Qt goes wrong only with a name of one letter.
    (other := folder / "other.txt").write_text("Another text")

    def type_path():
        dialog = QApplication.activeModalWidget()
        dialog.activateWindow()
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        writer.qtbot.waitUntil(name.hasFocus)
        writer.qtbot.keyClicks(name, str(other))
        dialog.findChild(QDialogButtonBox).buttons()[0].click()
        if dialog.isVisible():
            dialog.reject()

    writer.command("Ctrl+Shift+S", folder / "first.txt")
    writer.answers.timer.stop()
    QTimer.singleShot(0, type_path)
    writer.action("open").trigger()
    assert writer.text == "|Another text"
