import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QTextCharFormat
from PySide6.QtWidgets import QApplication, QLabel

from wordpilot.engine import Assistant
from wordpilot.engine.ngram.training import train
from wordpilot.engine.proofread.proofreader import Proofreader
from wordpilot.gui.access.announcer import Announcer
from wordpilot.gui.controllers.speech import Speech

WRONG = "They lost there own way."


@pytest.fixture
def checked(monkeypatch):
    """List each sentence that the engine begins to check."""
    sentences, check = [], Proofreader.steps

    def spy(proofreader, text, start, end):
        sentences.append(text[start:end])
        return check(proofreader, text, start, end)

    monkeypatch.setattr(Proofreader, "steps", spy)
    return sentences


@pytest.fixture
def start(open_window):
    def open_real():
        user = open_window()
        user.settle()
        return user

    return open_real


@pytest.fixture
def real(start, checked):
    return start()


def marked(user):
    return sorted(line.cursor.selectedText() for line in user.editor.extraSelections())


def wait_for_marks(user, *words):
    user.qtbot.waitUntil(lambda: marked(user) == sorted(words), timeout=20_000)


def wait_for_heading(user, part):
    user.qtbot.waitUntil(lambda: part in user.find("checkHeading").text(), timeout=20_000)


def walk(user, text, first):
    user.start_with(text)
    user.command("Shift+F7")
    wait_for_heading(user, first)


def answer(user, key, then):
    user.press(key)
    wait_for_heading(user, then)


def close_walk(user):
    user.press("Escape")
    user.focus()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_a_name_that_is_chosen_is_kept_unless_the_writer_goes_back(real):
    walk(real, "We saw Mr okafor and Mrs adeyemi.|", "okafor")
    answer(real, "Return", "adeyemi")
    answer(real, "Return", "All done")
    real.find("goBack").click()
    wait_for_heading(real, "adeyemi")
    close_walk(real)
    assert real.text == "We saw Mr Okafor and Mrs adeyemi.|"
    wait_for_marks(real, "adeyemi")


def test_a_wrong_word_is_marked_once_its_sentence_ends_and_unlike_a_misspelling(real, checked):
    real.type(f"Teh end. {WRONG[:-1]}")
    wait_for_marks(real, "Teh")
    real.type(".")
    wait_for_marks(real, "Teh", "there")
    assert [each for each in checked if each.startswith("They")] == [WRONG]
    misspelled, wrong = (QTextCharFormat(line.format) for line in real.editor.extraSelections())
    assert misspelled.underlineStyle() != wrong.underlineStyle()


def test_only_what_changed_is_checked_again(real, checked):
    real.start_with(f"We went home. {WRONG} It was late.|")
    wait_for_marks(real, "there")
    real.qtbot.waitUntil(lambda: len(set(checked)) == 3)
    real.settle()
    real.command("F7")
    checked.clear()
    real.take_from_menu("correction1")
    real.qtbot.waitUntil(lambda: "They lost their own way." in checked)
    assert set(checked) == {"They lost their own way."}
    wait_for_marks(real)


def test_only_what_is_in_sight_is_checked(real, checked):
    real.start_with("".join(f"This is line {n}.\n" for n in range(5000)) + f"😀 {WRONG}|")
    wait_for_marks(real, "there")
    assert all(int(each.split()[-1][:-1]) > 4900 for each in checked if "line" in each)


def test_a_key_is_answered_in_the_middle_of_a_check(user, engine):
    def endless(text, start, end):
        while True:
            steps.append(None)
            yield

    steps, engine.check_in_steps = [], endless
    user.type("It ends. ")
    user.qtbot.waitUntil(lambda: len(steps) > 1)
    engine.words = ["still"]
    user.type("s")
    user.wait_for("still")


@pytest.mark.parametrize(
    ("text", "result"),
    [
        pytest.param(WRONG, "They lost their own way.", id="wrong-word"),
        pytest.param("I went to the the park.", "I went to the park.", id="doubled"),
        pytest.param("She ate a apple today.", "She ate an apple today.", id="article"),
        pytest.param("He left with out his coat.", "He left without his coat.", id="split"),
    ],
)
def test_f7_corrects_every_kind_in_one_undo_step(real, text, result):
    real.start_with(f"😀 {text}|")
    real.qtbot.waitUntil(lambda: bool(marked(real)), timeout=20_000)
    real.command("F7")
    real.take_from_menu("correction1")
    assert real.text == f"😀 {result}|"
    real.control("Z")
    assert real.editor.toPlainText() == f"😀 {text}"


@pytest.mark.parametrize("is_learned_first", [False, True])
def test_a_marked_word_that_is_left_is_not_learned(real, monkeypatch, is_learned_first):
    lessons, learner = [], real.editor.writing.learner
    monkeypatch.setattr(real.window.worker, "learn", lessons.append)
    real.type(f"{WRONG} ")
    if is_learned_first:
        learner.learn_sentences()
        assert "there" in lessons[-1].text
    wait_for_marks(real, "there")
    real.press("Home")
    real.type("Oh. ")
    real.command("F8")
    assert ("there" in lessons[-1].text, "own way" in lessons[-1].text) == (False, True)


def test_a_kept_word_is_learned_after_all(real, monkeypatch):
    lessons = []
    monkeypatch.setattr(real.window.worker, "learn", lessons.append)
    real.type(f"{WRONG} ")
    wait_for_marks(real, "there")
    real.command("F12")
    wait_for_marks(real)
    real.command("F8")
    assert WRONG in lessons[-1].text


def test_the_walk_takes_skips_and_ends_honestly(real):
    walk(real, f"😀 I recieve mail.\n\n{WRONG} It was becuase of <b>fog|", "recieve")
    assert real.find("checkSentence").accessibleName() == "😀 I receive mail."
    answer(real, "Return", "there")
    answer(real, "S", "becuase")
    assert "&lt;b&gt;fog" in real.find("checkSentence").text()
    answer(real, "1", "You changed 2 and skipped 1.")
    assert "may have missed" in real.find("checkSentence").text()
    real.press("Return")
    real.focus()
    assert real.text == f"😀 I receive mail.\n\n{WRONG} It was because of <b>fog|"
    for left in ("receive mail.\n\n{} It was becuase", "recieve mail.\n\n{} It was becuase"):
        real.control("Z")
        assert left.format(WRONG) in real.editor.toPlainText()


def test_only_the_walk_asks_about_capitals(real):
    real.start_with("We saw poland and a zorblat in france. We liked france.|")
    wait_for_marks(real, "zorblat")
    real.command("Shift+F7")
    wait_for_heading(real, "“poland”. Does it need a capital?")
    answer(real, "Return", "zorblat")
    answer(real, "S", "france")
    answer(real, "K", "changed 1, skipped 1 and kept 1")
    assert real.editor.toPlainText().startswith("We saw Poland and a zorblat in france.")


def test_the_walk_gives_a_capital_after_the_word_that_it_has_corrected(real):
    walk(real, "Many were killled. children were sent away.|", "killled")
    answer(real, "Return", "“children”. Does it need a capital?")
    answer(real, "Return", "changed 2")
    assert real.editor.toPlainText() == "Many were killed. Children were sent away."


def test_the_walk_shows_and_speaks_each_correction_in_its_place(real, monkeypatch):
    heard, announced = [], []
    monkeypatch.setattr(Speech, "read", lambda speech, text: heard.append(text))
    monkeypatch.setattr(Announcer, "say", lambda announcer, text: announced.append(text))
    walk(real, "I will definately come.|", "definately")
    real.press("H")
    assert heard == ["I will definitely come. definitely: for sure. As in: I will definitely come."]
    assert announced[-1] == f"You wrote “definately”. Did you mean this? {heard[0]}"
    real.press("Down")
    second = real.find("checkSentence").accessibleName()
    assert second != "I will definitely come."
    answer(real, "Return", "changed 1")
    assert real.editor.toPlainText() == second


def test_the_walk_goes_back_and_ignores_a_held_key(real):
    walk(real, "I recieve teh mail.|", "recieve")
    answer(real, "Return", "teh")
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier(0), "\r", True)
    QApplication.sendEvent(QApplication.focusWidget(), held)
    assert real.editor.toPlainText() == "I receive teh mail."
    real.control("Z")
    wait_for_heading(real, "recieve")
    assert real.editor.toPlainText() == "I recieve teh mail."


def test_the_walk_starts_again_if_the_text_is_replaced_under_it(real):
    walk(real, "I recieve mail.|", "recieve")
    real.editor.setPlainText("It was becuase of the fog.")
    wait_for_heading(real, "becuase")
    answer(real, "Return", "changed 1")
    assert real.editor.toPlainText() == "It was because of the fog."


@pytest.mark.parametrize("text", ["|", " \n\n|", "All is well.|"])
def test_a_walk_may_find_nothing(real, text):
    walk(real, text, "nothing to change")


def test_in_another_language_the_walk_says_that_it_checks_only_spelling(open_window, tmp_path):
    (tmp_path / "text.txt").write_text("Huomenna menemme kirjastoon lukemaan.", "utf-8")
    train([tmp_path / "text.txt"]).save(tmp_path / "suomi.msgpack")
    user = open_window(lambda model: Assistant.load(tmp_path / "suomi.msgpack"))
    user.settle()
    walk(user, "Huomenna menemme kirjastoon.|", "nothing to change")
    assert "only for words that it does not know" in user.find("checkSentence").text()


def keep_both(user):
    walk(user, f"My zorblat sat. {WRONG} The zorblat sat. {WRONG}|", "zorblat")
    answer(user, "K", "there")
    answer(user, "K", "You kept 2.")
    close_walk(user)
    user.window.worker.service.wait_for_tasks()


def test_what_was_kept_is_not_asked_about_after_a_restart(real, start):
    keep_both(real)
    real.window.close()
    walk(start(), f"A zorblat is here. {WRONG}|", "nothing to change")


def test_a_misspelling_is_kept_without_the_neighbour_that_its_correction_takes_in(real):
    walk(real, "A zorblat is here.|", "zorblat")
    answer(real, "K", "You kept 1.")
    real.window.worker.service.wait_for_tasks()
    assert list(real.window.worker.service.assistant.profile.choices().added) == ["zorblat"]


def test_private_mode_keeps_words_only_while_the_window_is_open(real, start, stored):
    real.choose(private=True)
    keep_both(real)
    walk(real, f"A zorblat is here. {WRONG}|", "nothing to change")
    close_walk(real)
    assert "zorblat" not in stored()
    walk(start(), f"{WRONG}|", "there")


@pytest.mark.parametrize("private", [False, True])
def test_erase_forgets_what_was_kept(real, private):
    real.choose(private=private)
    keep_both(real)
    real.answers.waiting.append("Erase everything")
    assert real.window._eraser.ask_and_erase(real.window)
    walk(real, f"{WRONG} A zorblat is here.|", "there")
    answer(real, "S", "zorblat")


def test_the_walk_follows_the_text_size_and_names_its_controls(real):
    real.choose(font_size=24)
    walk(real, "I recieve mail.|", "recieve")
    dialog = real.find("checkDialog")
    assert {each.font().pointSize() for each in dialog.findChildren(QLabel)} == {24}
    assert QApplication.focusWidget().accessibleName() == "Corrections for recieve"
