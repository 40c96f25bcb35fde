import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from wordpilot.engine.ngram.training import train
from wordpilot.engine.service.languages import language_path

TEXT = "Morgen gehen wir zusammen in die Bibliothek.\n" * 3


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("german")
    (folder / "text.txt").write_text(TEXT)
    train([folder / "text.txt"]).save(folder / "tables.msgpack")
    return (folder / "tables.msgpack").read_bytes()


@pytest.fixture
def writer(open_window):
    user = open_window()
    user.wait_for("I")
    return user


def install(name, content):
    language_path(name).parent.mkdir(parents=True)
    language_path(name).write_bytes(content)


def choose(user, name, *answers):
    user.answers.waiting += answers
    user.find("languages").aboutToShow.emit()
    user.action(name).trigger()
    user.focus()


def test_removing_a_language_in_mid_sentence_leaves_no_store(writer, tables, home):
    def files():
        return [path for path in home.rglob("*Deutsch*") if path.is_file()]

    install("Deutsch", tables)
    choose(writer, "language-Deutsch")
    writer.wait_for("Morgen")
    writer.type("Morgen gehen wir. ")
    writer.command("F8")
    writer.window.worker.service.wait_for_tasks()
    assert len(files()) > 1
    writer.type("Wir gehen zusammen ")
    choose(writer, "removeLanguage", "Remove")
    writer.settle()
    assert writer.window.close()
    assert files() == []


def test_a_language_that_fails_to_load_teaches_the_one_before_nothing(writer, tables):
    profile = writer.window.worker.service.assistant.profile
    install("Deutsch", tables[: len(tables) // 2])
    writer.type("Otters swim. ")
    choose(writer, "language-Deutsch")
    writer.qtbot.waitUntil(lambda: "Deutsch" in writer.notice)
    writer.type("Morgen gehen wir in die Stadt. ")
    writer.command("F8")
    choose(writer, "language-English (built in)")
    writer.settle()
    assert writer.window.close()
    assert sorted(word.spelling for word in profile.words()) == ["otters", "swim"]


def test_training_names_every_file_that_it_skipped(writer, tmp_path):
    (folder := tmp_path / "texts").mkdir()
    (folder / "text.txt").write_text(TEXT)
    for name in "abcde":
        (folder / f"{name}.docx").write_bytes(b"PK\x03\x04 cut short")
    choose(writer, "newLanguage", "Deutsch", "Choose a folder…", folder)
    writer.qtbot.waitUntil(lambda: "a.docx" in writer.notice, timeout=60_000)
    writer.wait_for("Morgen")
    writer.click("noticeBarYes")
    assert all(f"{name}.docx" in writer.find("details").toPlainText() for name in "abcde")


def tick(user, *searches):
    user.command("Ctrl+Shift+J")
    for search in searches:
        user.qtbot.keyClicks(QApplication.focusWidget(), search)
        user.press("Return")
    user.press("Return")
    user.focus()
    user.settle()


def test_two_languages_are_ticked_by_keyboard_and_outlast_a_restart(writer, open_window):
    tick(writer, "espa")
    assert writer.find("language").text() == "English + Español"
    writer.type("Thank you. Muchas gra")
    writer.wait_for("gracias")
    assert writer.window.close()
    assert open_window().find("language").accessibleName() == "Language: English and Spanish"


def test_a_new_tick_replaces_the_second_or_the_other_spelling(writer):
    tick(writer, "span", "fr", "brit")
    assert writer.window.settings.languages == ["en-GB", "fr"]


def test_a_click_anywhere_on_a_row_ticks_it_and_none_cannot_be_used(writer):
    writer.click("language")
    rows = writer.find("languageList")
    place = rows.visualItemRect(rows.item(0)).center()
    writer.qtbot.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert not writer.find("useLanguages").isEnabled()
    writer.qtbot.keyClick(rows, Qt.Key.Key_Space)
    assert writer.find("tickedLanguages").text() == "Ticked: English."
    writer.qtbot.keyClick(rows, Qt.Key.Key_Escape)


def test_one_key_goes_back_and_forth(writer):
    tick(writer, "english", "german")
    for shown in ("English", "Deutsch"):
        writer.command("Ctrl+J")
        assert writer.find("language").text() == shown


def test_the_space_before_a_mark_follows_the_sentence(writer):
    tick(writer, "french")
    for begun, word in (("Comment allez-vo", "allez-vous"), ("How are you tod", "today")):
        writer.type(begun)
        writer.wait_for(word)
        writer.click(f"chip{writer.chips.index(word) + 1}")
        writer.type("?")
    assert writer.text == "Comment allez-vous ? How are you today? |"


def test_only_a_right_to_left_paragraph_stands_at_the_right(writer):
    writer.start_with("Hello|\nمرحبا")
    writer.type("!")
    tick(writer, "arabic")
    assert writer.text == "Hello!|\nمرحبا"
    middle = writer.editor.viewport().width() / 2
    assert writer.editor.cursorRect().x() < middle
    writer.place_cursor(len("Hello!\n"))
    assert writer.editor.cursorRect().x() > middle
    writer.control("Z")
    assert writer.text == "Hello|\nمرحبا"


def test_my_words_lists_both_languages(writer):
    tick(writer, "spanish")
    writer.type("Otters swim. Los abuelos comen. ")
    assert {"otters", "abuelos"} <= dict(writer.open_my_words("abuelos")).keys()
