import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordpilot.engine import Suggestion
from wordpilot.engine.text.edits import (
    Surroundings,
    backspace,
    key_after_pick,
    keys_saved,
    pick,
    still_fits,
)
from wordpilot.engine.text.slots import keep_places


def applied(edit, before, after=""):
    return f"{before[: len(before) - edit.delete_before]}{edit.insert}|{after[edit.delete_after :]}"


@pytest.mark.parametrize(
    ("text", "word", "result"),
    [
        pytest.param("|", "Once", "Once |", id="empty"),
        pytest.param("You mustn'|", "mustn't", "You mustn't |", id="apostrophe"),
        pytest.param("sugar-fr|", "free", "sugar-free |", id="part-of-compound"),
        pytest.param("sugar-fr|", "sugar-free", "sugar-free |", id="whole-compound"),
        pytest.param("sugar-|", "free", "sugar-free |", id="after-hyphen"),
        pytest.param("Yes,|", "please", "Yes, please |", id="after-comma"),
        pytest.param('"Go."|', "Then", '"Go." Then |', id="after-closing-quote"),
        *(
            pytest.param(f"a {mark}|", "b", f"a {mark}b |", id=f"after-{mark}")
            for mark in "\"'“([¿"
        ),
        pytest.param("a wond|rful day", "wonderful", "a wonderful |day", id="leftover"),
        pytest.param("so hel|p me", "helpful", "so helpful |me", id="leftover-is-a-start"),
        pytest.param("a gre|door", "green", "a green |door", id="next-word-survives"),
        pytest.param("some|in it", "something", "something |in it", id="short-word-survives"),
        pytest.param("the |the end", "the", "the the |the end", id="nothing-typed"),
        pytest.param("Mar|ia's hat", "Maria", "Maria|'s hat", id="possessive-survives"),
        pytest.param("woul|dn't go", "wouldn't", "wouldn't |go", id="contraction-leftover"),
        pytest.param("hel|, you", "hello", "hello|, you", id="before-comma"),
        pytest.param('"hel|" he', "hello", '"hello|" he', id="before-closing-quote"),
        pytest.param('he sa|"no"', "said", 'he said |"no"', id="before-opening-quote"),
        pytest.param("ten ki|\u00a0!", "kilos", "ten kilos\u00a0|!", id="no-break-space"),
        pytest.param("the en|\nNext", "end", "the end |\nNext", id="before-line-break"),
        pytest.param("re\u0301sume\u0301|", "résumés", "résumés |", id="combining-marks"),
        pytest.param("😀 спас|", "спасибо", "😀 спасибо |", id="cyrillic"),
        pytest.param("नमस्|", "नमस्ते", "नमस्ते |", id="devanagari"),
    ],
)
def test_picking(text, word, result):
    before, after = text.split("|")
    assert applied(pick(word, Surroundings(before, after)), before, after) == result


def test_a_word_that_was_typed_in_front_of_survives_though_it_would_fit():
    edit = pick("definitely", Surroundings("is defin", "it", in_front_of_word=True))
    assert applied(edit, "is defin", "it") == "is definitely |it"


@pytest.mark.parametrize(
    ("before", "key", "result"),
    [
        *(("soon ", mark, f"soon{mark} |") for mark in ".,!?;:)]”"),
        ("soon ", " ", "soon |"),
        ("soon ", "\n", "soon\n|"),
        ('say "soon ', '"', 'say "soon" |'),
        ("it's 'too soon ", "'", "it's 'too soon' |"),
        ("say ", '"', None),
        ('"a" and ', '"', None),
        ('a 5" nail and ', '"', None),
        ("it's ", "'", None),
        ("soon ", "(", None),
        ("soon ", "x", None),
    ],
)
def test_the_key_after_a_pick(before, key, result):
    edit = key_after_pick(key, before)
    assert (edit and applied(edit, before)) == result


@pytest.mark.parametrize(
    ("before", "left"),
    [("ab", "a"), ("a ", "a"), ("ae\u0323\u0302", "a"), ("a👍🏽", "a"), ("a🇫🇮", "a"), ("कि", "क")],
)
def test_backspace_takes_what_one_key_typed(before, left):
    assert applied(backspace(before), before) == f"{left}|"


@pytest.mark.parametrize(
    ("before", "fits"),
    [
        ("a gar", True),
        ("a gard", True),
        ("a ga", True),
        ("a garl", False),
        ("a gar ", False),
        ("", False),
    ],
)
def test_an_old_chip_fits_only_its_own_word(before, fits):
    assert still_fits("garden", "a gar", before) == fits


def test_a_word_that_stays_keeps_its_chip():
    shown, new = ([*map(Suggestion, words.split())] for words in ("a Be c", "c x be"))
    assert [each.text for each in keep_places(shown, new)] == ["x", "be", "c"]


@given(st.text(), st.text())
def test_a_pick_never_reaches_past_a_space(left, right):
    before, after = f"{left} wor", f"d {right}"
    assert (
        applied(pick("word", Surroundings(before, after)), before, after) == f"{left} word |{right}"
    )


@pytest.mark.parametrize(
    ("text", "word", "result"),
    [
        ("a ca|", "cat", "a cat|"),
        ("Yes,|", "but", "Yes,but|"),
        ("a wo|dn hut", "wooden", "a wooden| hut"),
    ],
)
def test_without_automatic_spacing_a_pick_adds_only_its_word(text, word, result):
    before, after = text.split("|")
    assert applied(pick(word, Surroundings(before, after), spaced=False), before, after) == result


@pytest.mark.parametrize(
    ("text", "word", "saved"),
    [("|", "Hello", 5), ("tom|", "tomorrow", 5), ("tom| then", "tomorrow", 4), ("ye|s ", "yes", 0)],
)
def test_the_keys_that_a_pick_saves(text, word, saved):
    around = Surroundings(*text.split("|"))
    assert keys_saved(pick(word, around), around) == saved
