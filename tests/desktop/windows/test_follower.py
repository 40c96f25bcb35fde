import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from in_memory import Page
from simulated_windows import DEAD_KEY, F9, LEFT, Desk

from wordpilot.desktop.windows.follower import Keys
from wordpilot.desktop.windows.keys import Effect, Event, Key, Modifiers, Stroke

TELLS_OR_NOT = pytest.mark.parametrize("tells_text", [True, False], ids=["read", "keys alone"])


@TELLS_OR_NOT
@pytest.mark.parametrize(
    ("typed", "word", "then", "expected"),
    [
        pytest.param("See you tom", "tomorrow", "at", "See you tomorrow at", id="completion"),
        pytest.param("i dont", "don't", "", "i don't ", id="correction"),
        pytest.param("on tues", "Tuesday", ", so", "on Tuesday, so", id="comma"),
        pytest.param("on tues", "Tuesday", " at", "on Tuesday at", id="no-double-space"),
        pytest.param("on tues", "Tuesday", "\nBye", "on Tuesday\nBye", id="enter"),
        pytest.param("the org", "organizing", "\b\b\b\ber", "the organizer", id="backspace"),
    ],
)
def test_a_pick_and_the_keys_after_it(tells_text, typed, word, then, expected):
    desk = Desk(word, tells_text=tells_text)
    desk.type(typed)
    desk.press(Key.F1, gap=0)
    desk.type(then)
    assert (desk.text, desk.keys) == (expected, [])


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from([*"word ,.\n", "pick", "pick"]), max_size=25),
    st.sampled_from([0, 0.02, 0.1, 0.2]),
    st.sampled_from([0.005, 0.06, 0.2]),
    st.booleans(),
)
def test_the_text_comes_out_as_in_the_window_however_late_the_program(keys, lag, gap, tells_text):
    desk, page = Desk("wordy", lag=lag, tells_text=tells_text), Page()
    for key in ["w", *keys]:
        if key != "pick":
            desk.type(key, gap)
            page.type(key)
            continue
        desk.wait(2 * lag + 0.1)  # The writer reads the list.
        if desk.shown:
            desk.press(Key.F1, gap=gap)
            page.pick("wordy")
    assert desk.text == page.text


def test_a_pick_waits_for_letters_that_are_still_on_their_way():
    desk = Desk("Tuesday", lag=0.3)
    desk.type("on tu", gap=0.4)
    desk.type("es", gap=0)
    desk.press(Key.F1, gap=0)
    desk.type("at", gap=0)
    assert desk.text == "on Tuesday at"


def test_in_a_program_that_has_stalled_a_pick_does_nothing():
    desk = Desk("Tuesday")
    desk.type("on tu")
    desk.lag = 1.5
    desk.type("es", gap=0)
    desk.press(Key.F1)
    desk.type(" at")
    desk.wait(2)
    assert (desk.text, desk.keys) == ("on tues at", [])


def test_if_the_tray_hangs_no_key_is_lost_and_only_one_waits():
    desk = Desk("word")
    desk.type("a w")
    desk.is_tray_alive = False
    desk.type("o")
    assert desk.before == "a wo"
    desk.press(Key.F1)
    desk.type("rk")
    assert (desk.text, desk.keys) == ("a work", [Key.F1])
    desk.press(Key.F1)
    assert desk.keys == [Key.F1] * 2
    desk.is_tray_alive = True
    assert desk.text == "a work"


def test_a_pick_key_that_is_held_acts_once():
    desk = Desk("so")
    desk.type("s")
    for _ in range(9):
        desk.send(Stroke(Key.F1))
        desk.wait(0.03)
    desk.send(Stroke(Key.F1, is_down=False))
    assert desk.text == "so "
    desk.press(Key.F1)
    assert desk.text == "so so "


@TELLS_OR_NOT
def test_a_dead_key_is_left_to_compose(tells_text):
    desk = Desk("fêtes", tells_text=tells_text)
    desk.type("la f")
    desk.press(DEAD_KEY)
    desk.press(Key.F1, gap=1)
    desk.type("et")
    assert desk.text == "la fêt"
    assert desk.shown == ["fêtes"] * tells_text


def test_a_key_that_typed_nothing_does_not_end_the_offers():
    desk = Desk("tomorrow")
    desk.type("see")
    desk.press(Key.A)  # as with AltGr, where the layout has no character
    desk.type(" you tom")
    desk.wait(1)
    desk.press(Key.F1)
    assert desk.text == "see you tomorrow "


def test_a_word_with_a_dead_key_can_be_picked_at_once():
    desk = Desk("Fêtes")
    desk.type("la f")
    desk.press(DEAD_KEY)
    desk.type("et")
    desk.press(Key.F1)
    assert desk.text == "la Fêtes "


@pytest.mark.parametrize(
    ("scheme", "modifiers", "key", "picks"),
    [
        ("function", Modifiers.NONE, Key.TAB, True),
        ("function", Modifiers.ALT, Key.ONE, True),
        ("function", Modifiers.CONTROL | Modifiers.ALT_GR, Key.ONE, False),
        ("function", Modifiers.CONTROL | Modifiers.ALT, Key.ONE, False),
        ("function", Modifiers.SHIFT, Key.F1, False),
        ("function", Modifiers.ALT, Key.ONE + 3, False),
        ("function", Modifiers.NONE, Key.ONE, False),
        ("alt", Modifiers.NONE, Key.F1, False),
        ("control", Modifiers.CONTROL, Key.ONE, True),
        ("keypad", Modifiers.NONE, Key.KEYPAD_ONE, True),
        ("digits", Modifiers.NONE, Key.ONE, True),
    ],
)
def test_the_windows_pick_keys(scheme, modifiers, key, picks):
    desk = Desk("word")
    desk.follower.keys = Keys(scheme)
    desk.type("a w")
    desk.modifiers = modifiers
    desk.press(key)
    assert (desk.text, key in desk.keys) == (("a word ", False) if picks else ("a w", True))
    assert (Key.NOTHING in desk.keys) == (picks and modifiers == Modifiers.ALT)


@pytest.mark.parametrize(("is_multiline", "typed"), [(False, "a w"), (True, "a line\n")])
def test_tab_moves_through_a_form_and_indents_a_line(is_multiline, typed):
    desk = Desk("word")
    desk.is_multiline = is_multiline
    desk.type(typed)
    assert desk.shown
    desk.press(Key.TAB)
    assert (desk.text, desk.keys) == (typed, [Key.TAB])


@TELLS_OR_NOT
@pytest.mark.parametrize(
    "happen",
    [
        pytest.param(lambda desk: desk.press(LEFT, gap=0), id="arrow"),
        pytest.param(lambda desk: desk.gate.moved(Event(Effect.CLICK)), id="click"),
        pytest.param(lambda desk: desk.move_focus("subject"), id="focus"),
        pytest.param(lambda desk: setattr(desk, "focus", 9), id="other-window-unannounced"),
        pytest.param(lambda desk: setattr(desk, "field", "subject"), id="other-field-unannounced"),
        pytest.param(lambda desk: setattr(desk, "is_ordinary", False), id="now-a-password"),
    ],
)
def test_no_pick_outlasts_a_move(tells_text, happen):
    desk = Desk("Tuesday", tells_text=tells_text)
    desk.type("on tues")
    happen(desk)
    desk.press(Key.F1)
    assert desk.text == "on tues"


def test_no_pick_outlasts_a_change_that_the_program_made():
    desk = Desk("Tuesday")
    desk.type("on tues")
    desk.before = "something else"
    desk.press(Key.F1)
    assert (desk.text, desk.shown) == ("something else", [])


def test_after_the_program_corrects_a_word_the_offers_go_on():
    desk = Desk("ferry")
    desk.rewrite = lambda before: before.replace("teh ", "the ")
    desk.type("on teh ", gap=0.2)
    desk.press(Key.F1)
    assert desk.text == "on the ferry "


def test_by_keys_alone_the_rest_of_a_word_gets_no_offer():
    desk = Desk("meantime", tells_text=False)
    desk.type("the appoint")
    desk.press(LEFT)
    desk.type("me")
    assert not desk.shown
    desk.type(" m")
    assert desk.engine.requests[-1][0].text == "me m"
    desk.type("\b\b")
    assert not desk.shown


def test_a_word_that_was_gone_back_into_is_replaced_whole():
    desk = Desk("beautiful")
    desk.before, desk.after = "a bea", "tful day"
    desk.move_focus("letter")
    desk.type("u")
    desk.press(Key.F1)
    assert (desk.text, desk.after) == ("a beautiful day", "day")


def test_an_accent_that_programs_count_differently_is_never_deleted():
    desk = Desk("Cafés")
    desk.type("a cafe\u0301")
    desk.press(Key.F1)
    assert desk.text == "a cafe\u0301"


@TELLS_OR_NOT
def test_a_click_on_the_list_picks(tells_text):
    desk = Desk("word", "work", tells_text=tells_text)
    desk.type("a w")
    desk.follower.click(desk.follower.chips.places[1])
    assert desk.text == "a work "


@TELLS_OR_NOT
def test_keys_in_a_secret_field_reach_neither_the_engine_nor_the_next_field(tells_text):
    desk = Desk("word", tells_text=tells_text, learns=True)
    desk.is_ordinary = False
    desk.type("open sesame now ")
    desk.press(Key.F1)
    assert (desk.shown, desk.engine.requests, desk.keys) == ([], [], [Key.F1])
    desk.before, desk.is_ordinary = "", True
    desk.move_focus("letter")
    desk.type("Dear Kim ")
    desk.move_focus("other")
    assert (desk.engine.requests[-1][0].text, desk.engine.lessons) == ("Dear Kim ", ["Dear Kim"])


@pytest.mark.parametrize(
    ("learns", "typed", "words"),
    [
        (True, "Ask Zorvane now.", {"Ask", "Zorvane", "now"}),
        (True, "Zorvane ", set()),
        (False, "Ask Zorvane. ", set()),
    ],
)
def test_only_what_the_writer_typed_is_learned_and_only_if_chosen(learns, typed, words):
    desk = Desk(learns=learns)
    desk.before = "Someone else wrote this. "
    desk.move_focus("letter")
    desk.type(typed)
    desk.move_focus("other")
    assert set(desk.engine.words) == words


def test_the_pause_key_pauses_but_is_the_programs_outside_a_text_field():
    desk = Desk("word")
    desk.press(F9)
    desk.type("a w")
    assert (desk.engine.requests, desk.keys) == ([], [])
    desk.press(F9)
    desk.type("o")
    assert desk.shown
    desk.is_ordinary = False
    desk.move_focus("cell")
    desk.press(F9)
    assert (desk.follower.is_paused, desk.keys) == (False, [F9])


def test_automatic_corrections_are_made_and_backspace_takes_one_back(english):
    desk = Desk(corrects_slips=True, adds_capitals=True, engine=lambda: english)
    desk.type("Yes. it is teh end of teh \bday becuase\n")
    assert desk.text == "Yes. It is the end of teh day because\n"


@TELLS_OR_NOT
def test_at_rest_nothing_is_looked_at(tells_text):
    desk = Desk("word", tells_text=tells_text)
    desk.type("a w")
    desk.press(LEFT, gap=1)
    assert desk.follower.seconds_to_next_look is None
