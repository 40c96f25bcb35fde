import pytest
from PySide6.QtWidgets import QApplication

from wordpilot.engine.assistants.monolingual import Monolingual
from wordpilot.engine.personal.messages import Message
from wordpilot.engine.personal.profile import Profile

SAID = "can you move my left arm onto the pillow"


@pytest.fixture
def profile(english, home):
    return Profile(english.lexicon, home)


@pytest.fixture
def user(open_window, english, profile):
    user = open_window(lambda model: Monolingual(profile))
    user.settle()
    return user


@pytest.fixture
def kept(profile):
    for text, group in (("Tea, please.", "Meals"), ("Soup & bread.", "Meals"), ("I hurt.", "Care")):
        profile.keep_message(text, group)


def shown(user):
    return user.find("messageList").model().stringList()


def open_messages(user, first):
    user.command("Ctrl+K")
    user.qtbot.waitUntil(lambda: shown(user)[:1] == [first])


def type_in_dialog(user, text):
    for key in text:
        user.qtbot.keyClicks(QApplication.focusWidget(), key)


def finish_form(user):
    user.press("Return")
    user.qtbot.waitUntil(lambda: user.find("messageForm") is None)
    user.focus()


def say_twice(user, write):
    for _ in range(2):
        write()
        user.click("clear")
    user.window.worker.service.wait_for_tasks()


def test_a_message_with_no_full_stop_comes_back_whole(user):
    say_twice(user, lambda: user.type(SAID))
    user.type("c")
    user.settle()
    chips = [user.find(f"chip{number}").word for number in (1, 2, 3)]
    user.press(f"F{chips.index(SAID) + 1}")
    assert user.text == f"{SAID} |"
    user.control("Z")
    assert user.text == "c|"


def test_a_sentence_is_picked_from_inside_a_number(user, profile):
    profile.keep_message("Wake me at 6:45 with tea.")
    user.type("Wake me at 6:")
    user.pick("6:45 with tea.")
    assert user.text == "Wake me at 6:45 with tea. |"


@pytest.mark.parametrize("pasted", ["pillow", "25"])
def test_a_sentence_with_a_pasted_part_does_not_come_back(user, profile, pasted):
    def write():
        user.type("Please look at the ")
        QApplication.clipboard().setText(pasted)
        user.control("V")
        user.type(" for me.")

    say_twice(user, write)
    assert not profile.messages()


def test_private_mode_stores_no_sentence_and_keeps_no_message(user, profile):
    user.command("F9")
    say_twice(user, lambda: user.type(f"{SAID}."))
    user.type(SAID)
    user.command("Ctrl+Shift+K")
    user.command("Ctrl+K")
    user.qtbot.waitUntil(lambda: "Private mode" in user.find("messagesHelp").text())
    type_in_dialog(user, "hello")
    user.press("Return")
    assert user.find("messageForm") is None
    assert not profile.messages()


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        pytest.param([], "I hurt.", id="first"),
        pytest.param(["Down", "Down"], "Soup & bread.", id="arrows"),
        pytest.param(["Right", "Right"], "Tea, please.", id="group"),
        pytest.param(["Down", "B", "R"], "Soup & bread.", id="search-from-the-list"),
    ],
)
def test_enter_inserts_the_message_after_the_word_at_the_cursor(user, kept, keys, expected):
    user.type("Hello")
    open_messages(user, "I hurt.")
    for key in keys:
        user.press(key)
    user.press("Return")
    user.focus()
    assert user.text == f"Hello {expected} |"
    user.control("Z")
    assert user.text == "Hello|"


def test_a_search_that_finds_nothing_becomes_a_message(user, kept, profile):
    open_messages(user, "I hurt.")
    user.press("Right")
    type_in_dialog(user, "Call the nurse.")
    user.press("Return")
    user.focus()
    finish_form(user)
    user.qtbot.waitUntil(lambda: shown(user) == ["Call the nurse."])
    assert Message("Call the nurse.", "Care") in profile.messages()


def test_the_paragraph_at_the_cursor_is_kept_in_a_new_group(user, profile):
    user.start_with("First.\nSee you| soon.\nLast.")
    user.command("Ctrl+Shift+K")
    user.qtbot.waitUntil(lambda: user.find("messageForm") is not None)
    user.focus()
    user.press("Tab")
    type_in_dialog(user, "Friends")
    finish_form(user)
    assert profile.messages() == [Message("See you soon.", "Friends")]


def test_a_refused_message_stays_in_the_form(user):
    user.start_with("word " * 500 + "|")
    user.command("Ctrl+Shift+K")
    user.qtbot.waitUntil(lambda: user.find("messageForm") is not None)
    user.focus()
    user.press("Return")
    user.qtbot.waitUntil(lambda: "2,000 characters" in user.find("messageProblem").text())
    assert user.find("messageText").isVisible()


def test_delete_removes_the_message_that_a_search_found(user, kept, profile):
    open_messages(user, "I hurt.")
    user.qtbot.keyClicks(user.find("searchMessages"), "hu")
    user.command("Delete", "Remove")
    user.qtbot.waitUntil(lambda: "I hurt." not in [each.text for each in profile.messages()])


def test_a_message_is_changed_and_removed(user, kept, profile):
    open_messages(user, "I hurt.")
    user.command("Alt+C")
    user.qtbot.waitUntil(lambda: user.find("messageForm") is not None)
    user.focus()
    type_in_dialog(user, " Help.")
    finish_form(user)
    user.qtbot.waitUntil(lambda: shown(user)[0] == "I hurt. Help.")
    user.command("Delete", "Remove")
    user.qtbot.waitUntil(lambda: len(shown(user)) == 2)
    assert {message.group for message in profile.messages()} == {"Meals"}
