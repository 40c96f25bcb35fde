"""Phrases on the chips, with the real tables."""

import pytest

from wordpilot.engine import Assistant, Kind, Suggestion
from wordpilot.gui.chips.chip import Chip


@pytest.fixture
def writer(open_window):
    """The window at "Thank you very m|"."""
    user = open_window(lambda model: Assistant.load())
    user.type("Thank you very m")
    user.qtbot.waitUntil(lambda: user.editor.writing.is_answered and "much." in user.chips)
    return user


def take(user, text):
    user.press(f"F{user.chips.index(text) + 1}")


def test_a_phrase_is_one_undo_step(writer):
    take(writer, "much.")
    assert writer.text == "Thank you very much. |"
    writer.control("Z")
    assert writer.text == "Thank you very m|"


@pytest.mark.parametrize(
    ("keys", "end"), [(" I", "much. I|"), (")", "much.) |"), ("..", "much... |"), ("I", "much. I|")]
)
def test_keys_after_a_phrase_treat_its_space_as_after_a_word(writer, keys, end):
    take(writer, "much.")
    writer.type(keys)
    assert writer.text == f"Thank you very {end}"


def test_the_setting_turns_them_off(writer):
    writer.action("phrases").trigger()
    writer.qtbot.waitUntil(lambda: all(chip.isalpha() for chip in writer.chips))
    assert "much" in writer.chips


def test_none_is_offered_in_front_of_other_text(writer):
    writer.start_with("Thank you very m|, Kim.")
    writer.qtbot.waitUntil(lambda: writer.editor.writing.is_answered)
    assert "much" in writer.chips
    assert all(chip.isalpha() for chip in writer.chips)


@pytest.mark.parametrize(
    ("text", "spoken"),
    [("know if you", "know if you"), ("much.", "much, full stop"), ("a " * 60 + "z",) * 2],
)
def test_a_phrase_is_read_out_whole(qtbot, text, spoken):
    qtbot.addWidget(chip := Chip(1))
    chip.set_suggestion(Suggestion(text, Kind.PHRASE), is_best=False)
    assert chip.accessibleName() == spoken


@pytest.mark.parametrize("width", [1, 60, 250])
def test_long_phrases_that_differ_at_the_end_look_different_if_there_is_room(qtbot, width):
    qtbot.addWidget(chip := Chip(1))
    chip.resize(width, chip.sizeHint().height())
    pictures = []
    for end in ("tea.", "soup."):
        chip.set_suggestion(Suggestion("Please " + "bring " * 30 + end, Kind.PHRASE), is_best=False)
        pictures.append(chip.grab().toImage())
    assert (pictures[0] != pictures[1]) == (width > 1)
