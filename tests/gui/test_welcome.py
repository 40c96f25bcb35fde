import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from wordpilot.gui.access import synthesizers


@pytest.fixture(autouse=True)
def can_speak(monkeypatch):
    """Nothing here speaks, so any object will do."""
    monkeypatch.setattr(synthesizers, "installed", object)


def is_welcomed(user):
    return bool(user.find("welcome")) and user.find("welcome").isVisible()


def test_it_blocks_no_typing_and_teaches_the_keys_that_pick(user):
    assert is_welcomed(user)
    assert QApplication.focusWidget() is user.editor
    assert "F1, F2 or F3" in user.find("welcomeLesson").text()
    user.click("help-keys")
    user.pick("two")
    assert (user.text.lower(), QApplication.focusWidget()) == ("two |", user.editor)
    user.choose(pick_keys="digits", chip_count=2)
    assert "1 or 2" in user.find("welcomeLesson").text()


@pytest.mark.parametrize("answer", ["Done", "Esc", None])
def test_it_shows_once_and_help_brings_it_back(user, restart, answer):
    if answer:
        user.command("Esc") if answer == "Esc" else user.click("welcomeDone")
        assert (is_welcomed(user), QApplication.focusWidget()) == (False, user.editor)
    user = restart(user)
    assert not is_welcomed(user)
    user.action("showWelcome").trigger()
    assert (is_welcomed(user), QApplication.focusWidget()) == (True, user.find("help-keys"))


@pytest.mark.parametrize(
    ("stored", "is_new"),
    [
        pytest.param("font_size=20", False, id="a-choice"),
        pytest.param('languages=["en-GB"]', True, id="the-system's-language"),
    ],
)
def test_it_is_not_for_those_who_have_settings(open_window, engine, home, stored, is_new):
    home.mkdir()
    (home / "settings.ini").write_text(f"[General]\nversion=1\n{stored}\n")
    assert is_welcomed(open_window(lambda model: engine)) == is_new


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("Alt+K", {"adds_capitals": True, "corrects_slips": True}),
        ("Alt+L", {"theme": "cream", "line_spacing": 140, "speaks_picks": True}),
        ("Alt+I", {"font_size": 20, "speaks_sentences": True}),
    ],
)
def test_each_help_sets_things_up_and_can_be_taken_back(user, keys, expected):
    def present():
        return {name: getattr(user.window.settings, name) for name in expected}

    user.choose(theme="light")
    before = present()
    for wanted in (expected, before):
        user.command(keys)
        user.qtbot.waitUntil(lambda wanted=wanted: present() == wanted)


def test_taking_one_help_back_leaves_what_another_needs(user):
    for name in ("speaking", "spelling", "keys", "speaking"):
        user.find(f"help-{name}").click()
    settings = user.window.settings
    assert (settings.font_size, settings.adds_capitals) == (16, True)
    assert not settings.speaks_sentences


def test_larger_text_and_dark_colours_are_left_alone(user):
    user.choose(theme="contrast", font_size=30)
    card = user.find("help-spelling").parent()
    user.qtbot.mouseClick(card, Qt.MouseButton.LeftButton, pos=card.rect().bottomRight())
    settings = user.window.settings
    assert (settings.theme, settings.font_size, settings.line_spacing) == ("contrast", 30, 140)


def test_with_no_voice_it_says_what_to_install(user, monkeypatch):
    monkeypatch.setattr(synthesizers, "installed", lambda: None)
    user.find("help-speaking").click()
    assert synthesizers.INSTALL in user.notice
    assert not user.window.settings.speaks_sentences


def test_it_offers_the_download_again_when_it_is_reopened(user, tiny_neural):
    user.click("bannerNo")
    assert not user.find("banner").isVisible()
    user.action("showWelcome").trigger()
    assert user.find("bannerYes").isVisible()


def test_in_a_low_window_it_leaves_room_for_the_text(user, tiny_neural):
    for height in range(640, 350, -20):
        user.window.resize(620, height)
        user.settle()
    assert (is_welcomed(user), user.window.height()) == (True, 360)
    assert not user.find("banner").isVisible()
    user.click("welcomeDone")
    assert user.find("banner").isVisible()
