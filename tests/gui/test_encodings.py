import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QWidget

POLISH = "Wczoraj poszliśmy nad rzekę, żeby łowić ryby.\nPóźniej wróciliśmy już do domu.\n"
NAMES = "Dear Dvořák, hello from Łódź.\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "list.txt"


@pytest.fixture
def opened(open_window, engine, path):
    def open_with(data, encoding=None):
        path.write_bytes(data)
        return open_window(lambda model: engine, path, None, encoding)

    return open_with


def shown_encoding(user):
    return user.find("encoding").text() if user.find("encoding").isVisible() else ""


def reopen_as(user, title):
    """Type the encoding's name in the list, and give the sample that stood beside it."""
    samples = []

    def choose():
        rows = QApplication.activeModalWidget().findChild(QWidget, "encodings")
        user.qtbot.keyClicks(rows, title)
        samples.append(rows.currentItem().text(1))
        user.qtbot.keyClick(rows, Qt.Key.Key_Return)

    QTimer.singleShot(0, choose)
    user.action("reopenAs").trigger()
    user.focus()
    return samples[0]


@pytest.mark.parametrize(
    ("text", "encoding", "title", "sample"),
    [
        (POLISH, "utf-8", "", ""),
        (POLISH, "utf-16", "UTF-16-LE", ""),
        (POLISH, "iso8859-2", "ISO-8859-2 (a guess)", "poszliśmy rzekę"),
        ("Вчера мы ходили на реку ловить рыбу.\n", "koi8-r", "KOI8-R (a guess)", "Вчера мы"),
    ],
)
def test_the_encoding_shows_and_a_guess_has_a_sample(opened, text, encoding, title, sample):
    user = opened(text.encode(encoding))
    assert (user.text, shown_encoding(user)) == (f"|{text}", title)
    assert (sample in user.notice, "Reopen as" in user.notice) == (True, bool(sample))


def test_reopen_as_mends_a_misreading_and_the_choice_lasts(opened, restart, path):
    user = opened(NAMES.encode("cp1250"), "koi8-r")
    assert "Dvořák" not in user.text
    assert reopen_as(user, "Windows-1250") == "Dvořák, Łódź."
    user = restart(user)
    assert (user.text, shown_encoding(user), user.notice) == (f"|{NAMES}", "Windows-1250", "")
    user.compose("", commit="Ž")
    user.command("Ctrl+S")
    assert path.read_bytes() == f"Ž{NAMES}".encode("cp1250")


def test_choosing_the_guess_settles_it(opened):
    user = opened(POLISH.encode("iso8859-2"))
    reopen_as(user, "")
    assert (shown_encoding(user), user.notice) == ("ISO-8859-2", "")


def test_the_encoding_that_is_asked_for_beats_the_drafts(opened, open_window, engine, path):
    opened(NAMES.encode("cp1250"), "koi8-r").window.close()
    assert open_window(lambda model: engine, path, None, "cp1250").text == f"|{NAMES}"


def test_unsaved_changes_in_another_encoding_are_not_dropped(opened, open_window, engine, path):
    user = opened(NAMES.encode("cp1250"), "koi8-r")
    user.type("Hi. ")
    user.window.close()
    user = open_window(lambda model: engine, path, None, "cp1250")
    assert (user.text[:5], "are in KOI8-R" in user.notice) == ("Hi. |", True)
    user.click("noticeBarYes")
    assert user.text == f"|Hi. {NAMES}"


@pytest.mark.parametrize(("wrong", "right"), [("cp1252", "Windows-1250"), ("cp1252", "UTF-8")])
def test_reopen_as_keeps_the_edits_and_never_saves_the_misreading(opened, path, wrong, right):
    user = opened(data := "Dear Dvořák,\nhello.\n".encode(right), wrong)
    user.compose("", commit="ř ")
    user.command("Ctrl+End")
    user.press("Backspace")
    reopen_as(user, right)
    assert (user.text, path.read_bytes()) == ("|ř Dear Dvořák,\nhello.", data)
    user.command("Ctrl+S")
    assert path.read_bytes() == "ř Dear Dvořák,\nhello.".encode(right)


def test_private_edits_are_still_private_after_reopen_as(opened, stored):
    user = opened(NAMES.encode("cp1250"), "koi8-r")
    user.command("F9")
    user.type("plumtrellis ")
    user.command("F9")
    reopen_as(user, "Windows-1250")
    assert (user.text, user.window.files.keep_text()) == (f"|plumtrellis {NAMES}", False)
    assert "plumtrellis" not in stored()


def test_edits_that_have_no_place_can_be_saved_only_as_a_copy(opened, path):
    user = opened(data := "Dvořák".encode(), "cp1252")
    user.place_cursor(4)  # between the two halves of ř
    user.type("x")
    edited = user.editor.toPlainText()
    user.answers.waiting += ["Save a copy…", path, "Replace"]
    reopen_as(user, "UTF-8")
    assert (user.editor.toPlainText(), "another name" in user.notice) == (edited, True)
    user.answers.waiting += ["Save a copy…", copy := path.with_name("copy.txt")]
    reopen_as(user, "UTF-8")
    assert (user.text, path.read_bytes(), copy.read_text("utf-8")) == ("|Dvořák", data, edited)


@pytest.mark.parametrize(("key", "added"), [("Return", ["Dvořák", "Łódź"]), ("Escape", [])])
def test_a_word_list_whose_encoding_is_a_guess_is_asked_about_first(user, engine, path, key, added):
    path.write_bytes("Dvořák\nŁódź\n".encode("cp1250"))

    def choose():
        if rows := user.find("encodings"):
            timer.stop()
            user.qtbot.keyClicks(rows, "Windows-1250")
            user.qtbot.keyClick(rows, getattr(Qt.Key, f"Key_{key}"))

    timer = QTimer(interval=5, timeout=choose)
    timer.start()
    user.command("Ctrl+M")
    user.command("Alt+I", path)
    user.window.worker.service.wait_for_tasks()
    assert not timer.isActive()
    assert sorted(engine.profile.choices().added.values()) == added


def test_a_new_file_takes_the_encoding_that_is_asked_for(open_window, engine, path):
    user = open_window(lambda model: engine, path, None, "utf-16")
    user.type("hi")
    user.command("Ctrl+S")
    assert path.read_bytes() == b"\xff\xfeh\0i\0"


@pytest.mark.parametrize(("typed", "answer"), [("ż", "Save"), ("😀", "Save as UTF-8")])
def test_a_save_that_would_fix_a_guess_asks_with_a_sample(opened, restart, path, typed, answer):
    user = opened(POLISH.encode("iso8859-2"))
    user.type("Tak. ")
    user.command("Ctrl+S")
    user.compose("", commit=typed)
    user = restart(user)
    user.command("Ctrl+S", "Cancel")
    assert "a guess: “" in user.answers.questions[0]
    assert path.read_bytes() == f"Tak. {POLISH}".encode("iso8859-2")
    user.command("Ctrl+S", answer)
    user.compose("", commit=typed)
    user.command("Ctrl+S")
    assert (
        path.read_text("utf-8" if "UTF" in answer else "iso8859-2") == f"Tak. {typed * 2}{POLISH}"
    )


def test_a_bad_byte_is_reported_and_never_dropped_unasked(opened, path):
    data = POLISH.encode() + b"caf\xe9"
    user = opened(data, "utf-8")
    assert "not UTF-8" in user.notice
    user.type("Tak. ")
    user.command("Ctrl+S")
    user.command("Ctrl+End")
    user.type("!")
    user.command("Ctrl+S", "Cancel")
    assert path.read_bytes() == b"Tak. " + data


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (rb"{\rtf1\ansi Hello\par}", "Rich Text"),
        (b"<!DOCTYPE html><html><body>Hello</body></html>", "web page"),
        (b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n1 0 obj\n", "PDF"),
    ],
)
def test_a_file_that_is_not_plain_text_is_refused_by_its_content(opened, content, name):
    user = opened(content)
    assert (user.text, name in user.notice) == ("|", True)
    assert user.find("noticeBarYes").isVisible() == content.isascii()
    if content.isascii():
        user.click("noticeBarYes")
        assert user.text == f"|{content.decode()}"


@pytest.mark.parametrize("text", ["<html> is a tag", "%PDF-1.4 begins a PDF", "\x01\x02\x03" * 9])
def test_what_was_saved_here_opens_again_whatever_it_looks_like(user, path, text):
    QGuiApplication.clipboard().setText(text)
    user.control("V")
    user.command("Ctrl+S", path)
    user.command("Ctrl+N")
    user.command("Ctrl+O", path)
    assert (user.text, user.notice) == (f"|{text}", "")
