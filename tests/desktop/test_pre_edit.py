"""A browser can delete nothing, so the word that is being written is held as pre-edit."""

import random

import pytest
from in_memory import Page
from made_up_program import Browser

from wordpilot.desktop.bearings import Caret, Landing
from wordpilot.desktop.program import Choice
from wordpilot.engine import Assistant, Suggestion
from wordpilot.engine.writing.writing import Writing


def tidy_browser(english):
    return Browser(english, adds_capitals=True, corrects_slips=True, engine=lambda: english)


@pytest.mark.parametrize(
    ("keys", "word", "text"),
    [
        pytest.param("we didnt", "didn't", "we didn't ", id="apostrophe"),
        pytest.param("I left becuase", "because", "I left because ", id="correction"),
        pytest.param("by wedn", "Wednesday", "by Wednesday ", id="capital"),
        pytest.param("Becuase", "Because", "Because ", id="first-word"),
        pytest.param("so xx\b\bbecuase", "because", "so because ", id="after-backspace"),
        pytest.param("12 peopel", "people", "12 people ", id="after-a-number"),
    ],
)
def test_a_pick_replaces_the_word(english, keys, word, text):
    browser = Browser(english)
    browser.type(keys)
    browser.pick(word)
    assert (browser.seen, browser.held) == (text, " ")


def test_the_list_marks_the_best_word_and_corrections(english):
    browser = Browser(english)
    browser.type("I left becuase")
    assert [each for each in browser.choices if each.is_best] == [Choice("because", True, True)]
    browser.type("\b\b\b\bau")
    assert [each for each in browser.choices if each.is_best] == [Choice("because", True, False)]


@pytest.mark.parametrize("short", ["brb", ";sig", "addr2"])
def test_a_snippet_takes_the_place_of_its_short_form(tmp_path, short):
    assistant = Assistant.load(profile=tmp_path)
    assistant.profile.set_snippet(short, "Back soon,\nAda")
    browser = Browser(assistant)
    browser.type(f"So {short}")
    browser.pick("Back soon, Ada")
    assert (browser.text, browser.held) == ("So Back soon,\nAda", " ")


def test_the_writers_mark_takes_the_place_of_a_phrases(english):
    browser = Browser(english, wants_phrases=True)
    browser.type("Thank you very m")
    browser.pick("much.")
    browser.type("!Bye")
    assert browser.seen == "Thank you very much! Bye"


def test_corrections_and_capitals_are_automatic(english):
    browser = tidy_browser(english)
    browser.type("so teh cat dont know. it is at teh.example.org, i think\n")
    assert browser.text == "so the cat don't know. It is at teh.example.org, I think\n"


def test_backspace_takes_an_automatic_correction_back(english):
    browser = tidy_browser(english)
    browser.type("so teh \bcat. v\ban")
    assert browser.seen == "so teh cat. van"


def test_a_word_that_is_no_longer_held_is_completed_but_not_corrected(english):
    browser = Browser(english)
    browser.type("I left becuase \b")
    assert "because" not in browser.words
    browser.type("\b\b\b\ba")
    browser.pick("because")
    assert browser.seen == "I left because "


@pytest.mark.parametrize("keys", ["4111 1111", "@kim", "#12", " "])
def test_a_field_that_begins_with_no_word_gets_each_key_itself(english, keys):
    browser = Browser(english)
    assert not any(map(browser.session.type, keys))


@pytest.mark.parametrize(
    "move",
    [
        pytest.param(lambda it: (it.move(-1), it.move(1)), id="arrows"),
        pytest.param(lambda it: it.click(len("We made an agree")), id="click"),
        pytest.param(lambda it: it.session.leave(Landing.IN_A_FIELD), id="other-window"),
        pytest.param(lambda it: (it.move(0), it.type("x\b\be")), id="backspace"),
    ],
)
def test_after_a_move_nothing_is_offered_until_the_next_word(english, move):
    browser = tidy_browser(english)
    browser.type("We made an agree")
    move(browser)
    for letter in "ment":
        browser.type(letter)
        assert not browser.words
    browser.type(" wiht")
    browser.pick("with")
    assert browser.seen == "We made an agreement with "


@pytest.mark.parametrize(
    ("keys", "added"),
    [
        pytest.param("", "", id="nothing-more"),
        pytest.param(",", ",", id="mark"),
        pytest.param("too", " too", id="word"),
        pytest.param(" ", " ", id="own-space"),
        pytest.param("teh ", " the ", id="own-space-after-a-correction"),
    ],
)
def test_a_pick_that_is_added_after_a_word_leaves_no_spare_space(english, keys, added):
    browser = tidy_browser(english)
    browser.type("It is due on Thursday. Thanks")
    browser.click(len("It is due on Thursday"))
    browser.type(" 14 Janu")
    browser.pick("January")
    browser.type(keys)
    browser.session.move_away()
    browser.move(1)
    assert browser.seen == f"It is due on Thursday 14 January{added}. Thanks"


def test_a_pick_that_is_added_before_a_word_keeps_its_space(english):
    browser = Browser(english)
    browser.type("It is an invoice")
    browser.click(len("It is an "))
    browser.type("old and impor")
    browser.pick("important")
    browser.session.move_away()
    browser.move(1)
    assert browser.seen == "It is an old and important invoice"


@pytest.mark.parametrize(("keys", "end"), [("", ""), (".", "."), (" ", " "), ("at", " at")])
def test_a_text_that_is_sent_does_not_end_in_a_picks_space(english, keys, end):
    browser = Browser(english)
    browser.type("See you tomor")
    browser.pick("tomorrow")
    browser.type(keys)
    browser.session.end_text()
    browser.move(0)
    assert browser.seen == f"See you tomorrow{end}"


def test_a_caret_that_has_not_kept_up_vouches_for_no_start(english):
    browser = Browser(english)
    browser.report = lambda: None  # Firefox leaves it at the start of the pre-edit.
    browser.type("Appoint")
    browser.move(0)
    browser.type("me")
    assert not browser.words


def test_a_new_line_that_scrolls_the_text_keeps_it_as_context(english):
    browser = Browser(english)
    browser.type("Dear Ada,\n")
    browser.now += 1
    browser.session.caret_moved(Caret(0, -5, 0, 16))
    browser.type("th")
    assert browser.asked[-1] == "Dear Ada,\nth"


@pytest.mark.parametrize(("x", "stays"), [(80, True), (24, False)])
def test_a_caret_that_lags_may_catch_up_but_not_go_back(english, x, stays):
    browser = Browser(english)
    browser.lags = True
    browser.type("Thank you ")
    browser.session.caret_moved(Caret(40, 0, 0, 16))
    browser.now += 1
    browser.session.caret_moved(Caret(x, 0, 0, 16))
    assert bool(browser.words) == stays


def test_the_rest_of_a_word_is_neither_corrected_nor_learned(english):
    browser = Browser(english, corrects_slips=True, engine=lambda: english, learns=True)
    browser.type("The white")
    browser.move(-2)
    browser.move(2)
    browser.type("teh is a good shop.\n")
    assert browser.text == "The whiteteh is a good shop.\n"
    assert "teh" not in " ".join(browser.lessons).split()


@pytest.mark.parametrize(
    "start",
    [
        pytest.param(lambda it: it.session.leave(Landing.AT_THE_START), id="select-all"),
        pytest.param(lambda it: it.click(0), id="where-the-text-began"),
        pytest.param(lambda it: it.type("\b" * 5), id="all-deleted"),
        pytest.param(lambda it: it.type(" " + "\b" * 9), id="more-than-all"),
        pytest.param(lambda it: (it.move(0), it.type("\n")), id="new-line"),
    ],
)
def test_words_come_at_once_where_a_text_starts(english, start):
    browser = Browser(english)
    browser.type("Hello")
    start(browser)
    browser.type("Tomor")
    assert "Tomorrow" in browser.words


@pytest.mark.parametrize("seed", range(20))
def test_random_use_leaves_the_text_that_the_window_would(english, seed):
    chance, browser, page = random.Random(seed), Browser(english), Page(learns=False)
    bits = ["teh", "becuase", "th", "i", " ", " ", ".", ",", "-", "'s", "txt", "7", "\n", "é", "\b"]
    for _ in range(80):
        browser.lags, roll = chance.random() < 0.3, chance.random()
        if roll < 0.6:
            browser.type(keys := chance.choice(bits))
            page.backspace() if keys == "\b" else page.type(keys)
            page.writing.moved()
        elif roll < 0.85 and any(browser.words):
            browser.pick(word := chance.choice([word for word in browser.words if word]))
            page.writing.insert(Suggestion(word))
        elif roll >= 0.85:
            browser.catch_up()
            browser.click(len(browser.seen)) if roll < 0.95 else browser.session.forget()
            if not browser.words:
                page.writing = Writing(page, page.notebook)
        browser.catch_up()
        assert browser.seen == page.text
