import pytest


@pytest.fixture
def writer(open_window):
    writer = open_window()
    writer.settle()
    return writer


def test_nothing_changes_until_the_settings_are_chosen(writer):
    writer.type("teh cat. ")
    writer.command("Ctrl+,")
    for name in ("adds_capitals", "corrects_slips"):
        writer.find(name).click()
    writer.find("settingsDialog").close()
    writer.focus()
    writer.type("i dont see teh dog.")
    assert writer.text == "teh cat. I don't see the dog.|"


@pytest.mark.parametrize("by_undo", [False, True])
def test_one_key_takes_either_back(writer, by_undo):
    writer.choose(adds_capitals=True, corrects_slips=True)
    for keys, changed, restored in (("v", "V|", "v|"), ("an teh ", "van the |", "van teh |")):
        writer.type(keys)
        assert writer.text == changed
        writer.control("Z") if by_undo else writer.press("Backspace")
        assert writer.text == restored
    writer.press("Backspace")
    writer.type(" cat")
    assert writer.text == "van teh cat|"


def test_a_correction_keeps_its_place_after_an_emoji_and_before_text(writer):
    writer.choose(corrects_slips=True)
    writer.start_with("😀 See |cat")
    writer.type("teh ")
    assert writer.text == "😀 See the |cat"
