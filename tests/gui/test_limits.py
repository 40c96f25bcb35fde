"""Whatever the editor accepts, it saves and opens again. The limits are made small here."""

import json

import pytest
from PySide6.QtGui import QGuiApplication

from wordpilot.engine.documents import limits

FULL = {
    "characters": ("語語語 " * 100, "x"),
    "lines": ("a\n" * 60, "\r"),
    "in a row": ("end " + "x" * 50, "x"),
}


@pytest.fixture(autouse=True)
def small(monkeypatch):
    for name, value in {"MAX_CHARACTERS": 400, "MAX_LINES": 60, "LONGEST_STRETCH": 50}.items():
        monkeypatch.setattr(limits, name, value)


def paste(user, text):
    QGuiApplication.clipboard().setText(text)
    user.control("V")


@pytest.mark.parametrize("pasted", [False, True])
@pytest.mark.parametrize("limit", FULL)
def test_a_full_text_takes_no_more_and_opens_again(user, tmp_path, limit, pasted):
    text, key = FULL[limit]
    user.start_with(f"{text}|")
    paste(user, key.replace("\r", "\n")) if pasted else user.type(key)
    assert (user.text, limit in user.notice) == (f"{text}|", True)
    user.command("Ctrl+S", tmp_path / "full.txt")
    user.command("Ctrl+N")
    user.command("Ctrl+O", tmp_path / "full.txt")
    assert user.text == f"|{text}"


@pytest.mark.parametrize("start", ["one | two", "one | two selected"])
def test_only_the_key_that_does_not_fit_is_refused(user, start):
    user.start_with("one |old two")
    user.place_cursor(7, 4) if "selected" in start else [user.press("Delete") for _ in "old"]
    user.type("x" * 53)
    assert user.text == f"one {'x' * 50}| two"
    while user.editor.document().isUndoAvailable():
        user.control("Z")
    assert user.editor.toPlainText() == "one old two"


def test_a_deletion_cannot_join_two_stretches(user):
    user.start_with(text := f"{'x' * 30} |{'y' * 30}")
    user.press("Backspace")
    assert (user.text, "in a row" in user.notice) == (text, True)


def test_replace_all_cannot_pass_a_limit(user):
    user.start_with(text := "|" + "word " * 20)
    user.command("Ctrl+H")
    user.find("findText").setText(" ")
    user.click("replaceAll")
    assert (user.text, "Nothing was replaced" in user.notice) == (text, True)


def test_an_old_draft_past_the_limits_opens_and_can_be_cut_down(open_window, engine, home):
    (home / "drafts").mkdir(parents=True)
    (home / "drafts/a.json").write_text(json.dumps({"version": 2, "text": "x" * 99, "cursor": 99}))
    user = open_window(lambda model: engine)
    user.press("Backspace")
    assert user.text == "x" * 98 + "|"
