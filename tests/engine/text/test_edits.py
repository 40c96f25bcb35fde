import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordpilot.engine.text.edits import Surroundings, backspace, keys_saved, pick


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
        pytest.param("aimons l'éco|", "école", "aimons l'école |", id="after-elision"),
        pytest.param("aimons l’eco|", "l’école", "aimons l’école |", id="whole-elision"),
        pytest.param("ہے۔|", "یہ", "ہے۔ یہ |", id="after-urdu-stop"),
        pytest.param("Yes,|", "please", "Yes, please |", id="after-comma"),
        pytest.param('"Go."|', "Then", '"Go." Then |', id="after-closing-quote"),
        *(
            pytest.param(f"a {mark}|", "b", f"a {mark}b |", id=f"after-{mark}")
            for mark in "\"'“([¿"
        ),
        pytest.param("a wond|rful day", "wonderful", "a wonderful |day", id="leftover"),
        pytest.param("so hel|p me", "helpful", "so helpful |me", id="leftover-is-a-start"),
        pytest.param("two ana|lysts", "analog", "two analog |", id="replaced-whole"),
        pytest.param("it was|n't", "was", "it was |", id="replaced-with-its-negation"),
        pytest.param("a do|g-like", "doll", "a doll|-like", id="compound-survives"),
        pytest.param("a do|g-like", "dog-eared", "a dog-eared |", id="compound-for-compound"),
        pytest.param("it|'s hat", "its", "its |hat", id="same-letters"),
        pytest.param("a 20-yea|", "year", "a 20-year |", id="after-a-number"),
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
    edit = pick("definitely", Surroundings("is defin", "it", next_word=0))
    assert applied(edit, "is defin", "it") == "is definitely |it"


@pytest.mark.parametrize(
    ("before", "left"),
    [("ab", "a"), ("a ", "a"), ("ae\u0323\u0302", "a"), ("a👍🏽", "a"), ("a🇫🇮", "a"), ("कि", "क")],
)
def test_backspace_takes_what_one_key_typed(before, left):
    assert applied(backspace(before), before) == f"{left}|"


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


@pytest.mark.parametrize(("before", "short"), [("Bye ;sig", ";sig"), ("Bye; sig", "; sig")])
def test_a_snippet_replaces_its_short_form(before, short):
    assert applied(pick("Kim", Surroundings(before), replaces=short), before) == "Bye Kim |"
