import shutil

import pytest

from wordpilot.engine import Assistant
from wordpilot.engine.language.choice import trained_languages
from wordpilot.engine.service.languages import language_path
from wordpilot.gui.window import load_engine


@pytest.fixture
def open_real(open_window, qtbot):
    def opened(*arguments):
        user = open_window(load_engine, *arguments)
        qtbot.waitUntil(lambda: all(user.chips), timeout=20_000)
        return user

    return opened


def erase(user, answer="Erase everything"):
    user.command("Ctrl+M")
    user.command("Alt+E", answer)
    user.qtbot.waitUntil(lambda: "is erased" in user.find("wordsMessage").text())
    user.command("Esc")


def test_nothing_is_left_and_the_question_lists_it(open_real, home, tmp_path, stored):
    (tmp_path / "plumfile.txt").write_text("plumtext")
    open_real(tmp_path / "plumfile.txt").window.close()
    user = open_real()
    user.command("Ctrl+N")
    user.type("plumcleared")
    user.click("clear")
    closed = open_real()
    closed.type("plumclosed")
    closed.window.close()
    Assistant.load(profile=home).profile.add("Plumword")
    for copy in ("learned-Suomi.sqlite", "learned-Suomi-damaged-1.sqlite"):
        shutil.copy(home / "learned.sqlite", home / copy)
    for leftover in ("settings.damaged", "learned-Eesti.sqlite", "drafts/unreadable.json"):
        (home / leftover).write_text("plumleft " * 100)
    user.focus()
    erase(user)
    for part in ("every language", "recent drafts", "closed windows", "recent files", "damaged"):
        assert part in user.answers.questions[-1]
    user.control("Z")
    assert (user.text, "plum" in stored()) == ("|", False)


def test_open_texts_stay_but_nothing_of_them_is_learned_later(open_real, restart, home):
    user, other = open_real(), open_real()
    other.type("We met Zorvane and Zorvane said ")
    user.focus()
    user.type("Then Quillon and Quillon left ")
    erase(user)
    other.focus()
    assert other.window.close()
    assert restart(user).text == "Then Quillon and Quillon left |"
    assert Assistant.load(profile=home).profile.words() == []


def test_a_paused_draft_goes_too_and_closing_then_asks(open_real, stored):
    user = open_real()
    user.type("plumtrellis")
    user.command("F9")
    erase(user)
    assert "plum" not in stored()
    user.command("Ctrl+Q", "Cancel")


@pytest.mark.parametrize(
    ("answer", "left"), [("Erase everything", []), ("All but the languages", ["Suomi"])]
)
def test_languages_from_the_users_files_go_unless_they_are_kept(
    open_real, tiny_model, answer, left
):
    language_path("Suomi").parent.mkdir(parents=True)
    shutil.copy(tiny_model, language_path("Suomi"))
    user = open_real(None, language_path("Suomi"))
    erase(user, answer)
    assert ("Suomi" in user.answers.questions[-1], list(trained_languages())) == (True, left)
    user.type("Thank y")
    if not left:
        user.wait_for("you")


def test_a_file_is_not_taken_for_saved_because_undo_was_emptied(open_real, tmp_path):
    (tmp_path / "a.txt").write_text("text")
    user = open_real(tmp_path / "a.txt")
    user.type("more ")
    erase(user)
    user.type("x")
    user.control("Z")
    assert "(unsaved)" in user.window.windowTitle()
