import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QApplication


def search(user, keys, phrase):
    user.command(keys)
    user.qtbot.keyClicks(QApplication.focusWidget(), phrase)


def test_find_goes_round_in_both_directions(user):
    user.start_with("😀 cat, |Cat and cat")
    search(user, "Ctrl+F", "cat")
    results = []
    for keys in ("Return", "Return", "Ctrl+G", "Shift+Return"):
        user.command(keys)
        results.append((user.find("findResult").text(), user.editor.selected_text()))
    assert results == [("2 of 3", "Cat"), ("3 of 3", "cat"), ("1 of 3", "cat"), ("3 of 3", "cat")]
    user.press("Escape")
    assert (user.editor.hasFocus(), user.find("findBar").isVisible()) == (True, False)


def test_replace_takes_one_match_at_a_time(user):
    user.start_with("|a cat, a cat")
    search(user, "Ctrl+H", "cat")
    user.press("Return")
    search(user, "Tab", r"\1 dog")
    user.press("Return")
    assert (user.editor.toPlainText(), user.editor.selected_text()) == (r"a \1 dog, a cat", "cat")


def test_replace_all_crosses_the_seams_of_a_long_paragraph_and_is_one_undo_step(user):
    text = "😀 ebb " * 3000
    user.start_with("|" + text)
    search(user, "Ctrl+H", " ")
    search(user, "Tab", ", ")
    user.command("Alt+A")
    user.qtbot.waitUntil(lambda: user.find("findResult").text() == "Replaced 6,000")
    assert user.editor.toPlainText() == text.replace(" ", ", ")
    user.press("Escape")
    user.control("Z")
    assert user.editor.toPlainText() == text


def test_one_key_copies_everything_and_moves_nothing(user):
    user.start_with("ten\u00a0km|\nto go")
    user.command("F8")
    assert (QGuiApplication.clipboard().text(), user.text) == (
        "ten\u00a0km\nto go",
        "ten\u00a0km|\nto go",
    )


def test_compact_mode_is_small_on_top_and_remembered(user, restart):
    def state(user):
        on_top = user.window.windowHandle().flags() & Qt.WindowType.WindowStaysOnTopHint
        return bool(on_top), user.window.height() < 300, user.find("chip1").isVisible()

    user.command("F11")
    assert state(user) == (True, True, True)
    user = restart(user)
    assert state(user) == (True, True, True)
    user.command("F11")
    assert state(user) == (False, False, True)


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        ("Hello", "1 word  ·  5 of 5 characters"),
        ("Hello!!", "1 word  ·  7 of 5 characters  ·  2 over"),
    ],
)
def test_a_character_limit_warns_and_blocks_nothing(user, typed, count):
    user.choose(character_limit=5)
    user.type(typed)
    assert user.find("wordCount").text() == count


def test_the_keys_saved_follow_undo_and_redo(user, offer):
    offer("See you tom|", "tomorrow")
    user.pick("tomorrow")
    saved = user.find("keysSaved")
    assert "5 keys saved" in saved.text()
    user.control("Z")
    assert saved.text() == ""
    user.redo()
    assert "5 keys saved" in saved.text()
    user.control("Z")
    user.type("b")
    user.press("Return")
    user.press("Return")
    assert saved.text() == ""


def test_clear_starts_the_keys_saved_afresh(user):
    user.editor.pick("Wonderful")
    user.click("clear")
    user.editor.pick("Fine")
    saved = user.find("keysSaved")
    assert "4 keys saved" in saved.text()
    user.control("Z")
    user.control("Z")
    assert "9 keys saved" in saved.text()


def test_the_edit_menu_undoes_and_redoes_from_the_first_start(user):
    assert not user.action("undo").isEnabled()
    user.type("abc")
    user.action("undo").trigger()
    assert user.text == "|"
    user.action("redo").trigger()
    assert user.text == "abc|"


def test_no_command_has_a_key_that_a_mac_keeps_for_itself(monkeypatch, open_window, engine):
    monkeypatch.setattr("wordpilot.gui.keys._ON_MAC", True)
    actions = open_window(lambda model: engine).window.findChildren(QAction)
    keys = [key.toString() for action in actions for key in action.shortcuts()]
    taken = {"Ctrl+H", "Ctrl+M", "Ctrl+Space", "F11", *(f"Ctrl+Shift+{n}" for n in (3, 4, 5))}
    assert (taken & set(keys), len(keys)) == (set(), len(set(keys)))
