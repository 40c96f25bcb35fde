import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from wordpilot.engine import Assistant
from wordpilot.engine.personal.profile import Profile
from wordpilot.gui.controllers.learner import Learner


@pytest.fixture
def profile(engine, home):
    engine.profile = Profile(engine.lexicon, home)
    return engine.profile


@pytest.fixture
def learned(profile, user):
    """Close the window, and give each learned word's uses."""

    def close_and_list():
        user.answers.tearing_down = True
        assert user.window.close()
        return {word.spelling: round(word.uses) for word in profile.words()}

    return close_and_list


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.control("V")


def test_a_finished_sentence_is_learned_after_a_pause_and_only_once(learned, user, profile, qtbot):
    user.type("Otters swim. Voles di")
    qtbot.waitUntil(lambda: bool(profile.words()))
    assert [word.spelling for word in profile.words()] == ["otters", "swim"]
    user.type("g. ")
    user.command("F8")
    user.click("clear")
    user.control("Z")
    user.place_cursor(5)
    user.type("x")
    user.press("Backspace")
    assert learned() == {"otters": 1, "swim": 1, "voles": 1, "dig": 1}


def test_only_the_text_that_stayed_is_learned(learned, user, engine):
    engine.words = ["walrus"]
    user.type("A stoat")
    for _ in "stoat":
        user.press("Backspace")
    user.type("wa")
    user.pick("walrus")
    user.control("Z")
    engine.words = ["newt"]
    user.type("llaby and ")
    user.pick("newt")
    user.type(". plumt")
    assert learned() == {"a": 1, "wallaby": 1, "and": 1, "newt": 1}


@pytest.mark.parametrize(
    ("typed", "word"),
    [("cushio", "cushion"), ("cushoin", "cushion"), ("tues", "Tuesday"), ("c", "cold tea")],
)
def test_a_word_that_a_pick_finishes_is_learned(learned, user, typed, word):
    user.type(f"my {typed}")
    user.editor.pick(word)
    user.type(".")
    assert learned() == dict.fromkeys(["my", *word.split()], 1)


def pause(user):
    user.window.findChild(Learner).pause.timeout.emit()


def test_a_learned_sentence_that_is_changed_is_learned_as_it_ends_up(learned, user):
    user.type("Otters swim slowly. ")
    pause(user)
    user.place_cursor(len("Otters "), len("Otters swim"))
    user.type("dive")
    assert learned() == {"otters": 1, "dive": 1, "slowly": 1}


def test_a_cue_that_follows_a_learned_password_takes_it_back(learned, user, home):
    user.type("Try walrus. ")
    pause(user)
    user.type("That is the password. ")
    assert "walrus" not in learned()
    assert b"walrus" not in (home / "learned.sqlite").read_bytes()


@pytest.mark.parametrize("keys", ["Delete", "Ctrl+X"])
def test_what_a_message_taught_stays_when_it_is_removed_whole(learned, user, keys):
    user.type("Otters swim. ")
    pause(user)
    user.control("A")
    user.command(keys)
    user.type("Voles dig. ")
    assert learned() == {"otters": 1, "swim": 1, "voles": 1, "dig": 1}


def test_a_long_text_is_learned_once_throughout(learned, user):
    for number in range(240):
        user.editor.pick("The otters swim across the wide grey river.")
        if number % 50 == 0:
            pause(user)
    assert learned()["otters"] == pytest.approx(240, abs=1)


def test_nothing_is_learned_while_a_language_cannot_load(open_window, engine, profile, qtbot):
    user = open_window(lambda model: engine)
    user.wait_for("one")
    user.window.worker.use(lambda: Assistant.load("absent.msgpack"))
    qtbot.waitUntil(lambda: "absent" in user.notice)
    user.type("Otters swim. ")
    assert user.window.close()
    assert profile.words() == []


def test_pasted_and_opened_text_is_not_learned(learned, user, tmp_path):
    (tmp_path / "old.txt").write_text("😀 Voles nest.", encoding="utf-8")
    user.command("Ctrl+O", tmp_path / "old.txt")
    user.press("End")
    user.type(" Otters")
    paste(user, " 😀 pasted stoats ")
    user.type("swim fast. ")
    user.place_cursor(len("😀 Voles nest. Otters 😀 pasted stoats swim ") + 2)
    paste(user, "rather ")
    assert learned() == {"otters": 1, "swim": 1, "fast": 1}


def test_composed_words_are_learned_when_they_are_committed(learned, user):
    user.type("the f")
    user.compose("^")
    user.compose("", "ê")
    user.type("te ")
    user.compose("walrus")
    user.compose("")
    assert learned() == {"the": 1, "fête": 1}


def test_a_password_is_not_learned_even_after_a_pasted_cue(learned, user, stored):
    user.type("Use Tr4il!mix9 today. ")
    user.command("F8")
    paste(user, "The password is ")
    user.type("walrus. ")
    assert learned() == {"use": 1, "today": 1}


def test_clear_and_copy_finish_a_text(learned, user):
    user.type("plumtrellis " * 3)
    user.click("clear")
    user.type("Thanks Oyelaran")
    user.command("F8")
    user.click("clear")
    user.type("Thanks,\rOyelaran")
    assert learned() == {"plumtrellis": 3, "thanks": 2, "Oyelaran": 2}


def test_private_mode_learns_nothing_then_or_later(learned, user, stored):
    user.type("Otters ")
    user.command("F9")
    user.type("plumtrellis " * 3)
    user.command("F8")
    user.command("F9")
    user.click("clear")
    user.type("swim ")
    assert (learned(), "plumt" in stored()) == ({"otters": 1, "swim": 1}, False)


def test_learning_can_be_turned_off(learned, user):
    user.choose(learns=False)
    user.type("Otters swim. ")
    assert learned() == {}


@pytest.fixture
def real(open_window, english, home):
    Profile(english.lexicon, home).learn("Ask Zorvane today. " * 3)
    user = open_window()
    user.type("Ask Zorv")
    user.wait_for("Zorvane")
    return user


def test_forget_by_keyboard_lasts(real, open_window, stored, qtbot):
    real.command(f"Shift+F{real.chips.index('Zorvane') + 1}")
    real.take_from_menu("forget")
    qtbot.waitUntil(lambda: "Zorvane" not in real.chips)
    real.window.close()
    assert "zorvane" not in stored()
    again = open_window()
    again.start_with("I met Zorvane. Ask Zorvan|")
    again.type(" Thank y")
    again.wait_for("you")
    assert "Zorvane" not in [row[0] for row in again.open_my_words(expect="today")]


def test_a_word_that_is_corrected_later_is_unlearned(real, stored, qtbot):
    real.start_with("|")
    real.type("We ate a flimjuk. ")
    real.command("F8")
    qtbot.waitUntil(lambda: "flimjuk" in stored())
    real.command("F7")
    real.take_from_menu("correction1")
    qtbot.waitUntil(lambda: "flimjuk" not in real.text)
    real.window.close()
    assert "flimjuk" not in stored()


def test_never_suggest_by_right_click_and_back_again(real, qtbot):
    real.start_with("Thank y|")
    real.wait_for("you")
    chip = real.find(f"chip{real.chips.index('you') + 1}")
    QApplication.sendEvent(
        chip, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(), QPoint())
    )
    real.take_from_menu("never")
    qtbot.waitUntil(lambda: "you" not in real.chips)
    assert ("you", "Never suggested") in real.open_my_words(expect="you")
    qtbot.keyClicks(real.find("searchWords"), "you")
    real.find("words").setFocus()
    real.press("Delete")
    real.wait_for("you")


def test_my_words_adds_exports_erases_and_imports(real, qtbot, tmp_path):
    real.choose(shows_phrases=False)  # They would take the chip that the added word needs.
    real.open_my_words(expect="Zorvane")
    qtbot.keyClicks(real.find("searchWords"), "two words\r")
    qtbot.waitUntil(lambda: "not one word" in real.find("wordsMessage").text())
    qtbot.keyClicks(real.find("searchWords"), "Zorvia\r")
    qtbot.waitUntil(lambda: real.listed_words == [("Zorvia", "Added")])
    real.wait_for("Zorvia")
    real.find("searchWords").setText("zorv")
    everything = real.listed_words
    real.command("Alt+X", tmp_path / "words.json")
    real.command("Alt+E", "Erase everything")
    qtbot.waitUntil(lambda: real.listed_words == [] and "Zorvane" not in real.chips)
    real.command("Alt+I", tmp_path / "words.json")
    qtbot.waitUntil(lambda: real.listed_words == everything)
    assert len(everything) == 2


def test_a_snippet_of_two_lines_is_one_pick_and_is_not_learned(real, qtbot, english, home):
    real.action("snippets").trigger()
    real.focus()
    qtbot.keyClicks(real.find("snippetShort"), "sig\r")
    qtbot.keyClicks(real.find("snippetText"), "Warm wishes\rR&D walrus")
    real.command("Esc", "Cancel")
    real.find("snippetSave").setFocus()
    qtbot.keyClick(real.find("snippetSave"), Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: real.find("snippetList").count() == 1)
    real.command("Esc")
    real.start_with("Bye. |")
    real.type("sig")
    real.pick("Warm wishes ↵ R&&D walrus")
    assert real.text == "Bye. Warm wishes\nR&D walrus |"
    real.command("F8")
    real.control("Z")
    assert real.text == "Bye. sig|"
    real.window.close()
    assert "walrus" not in [word.spelling for word in Profile(english.lexicon, home).words()]


def test_a_damaged_store_gets_a_notice_and_everything_works(open_window, english, home, qtbot):
    Profile(english.lexicon, home).learn("Ask Zorvane today.")
    path = home / "learned.sqlite"
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    user = open_window()
    user.type("Thank y")
    user.wait_for("you")
    qtbot.waitUntil(lambda: "damaged" in user.notice)
    user.command("Ctrl+,")
    assert user.find("settingsDialog").isVisible()
    assert len(list(home.glob("*damaged*"))) == 1


def test_files_are_learned_with_progress_while_typing_goes_on(real, qtbot, tmp_path):
    (tmp_path / "letters").mkdir()
    (tmp_path / "letters/a.md").write_text("Ask **Zorvolio** today.\n\n" * 9)
    for name in "bcdef":
        (tmp_path / f"letters/{name}.docx").write_bytes(b"PK\x03\x04 cut short")
    real.answers.waiting += ["Choose a folder…", tmp_path / "letters"]
    real.action("learnFiles").trigger()
    assert real.find("jobBar").isVisible()
    real.focus()
    real.type("o")
    qtbot.waitUntil(lambda: "Zorvolio" in real.chips and bool(real.notice), timeout=30_000)
    assert real.notice.startswith("Learned 27 words from 1 file.")
    assert ("b.docx" in real.notice, real.find("jobBar").isVisible()) == (True, False)
    real.click("noticeBarYes")
    assert all(f"{name}.docx" in real.find("details").toPlainText() for name in "bcdef")


def test_every_skipped_line_of_an_import_can_be_read(user, tmp_path):
    (tmp_path / "list.txt").write_text("otter\n" + "".join(f"<b>no{n}\n" for n in range(5)))
    user.command("Ctrl+M")
    user.command("Alt+I", tmp_path / "list.txt")
    user.qtbot.waitUntil(lambda: "Details has 2 more." in user.find("wordsMessage").text())
    user.click("importDetails")
    assert user.find("details").toPlainText().count("<b>no") == 5
