"""Harm is never volunteered, and can still be spoken of."""

import pytest

from wordpilot.engine import Assistant
from wordpilot.engine.ngram.training import train


@pytest.fixture
def offered(chips):
    return lambda *arguments: [word.lower() for word in chips(*arguments)]


@pytest.mark.parametrize(
    ("before", "word"),
    [
        ("Sadly the goldfish ", "died"),
        ("The fox has ", "killed"),
        ("It ended in his ", "death"),
        ("A book about ", "suicide"),
        ("She was accused of ", "murdering"),
        ("He says that he was ", "raped"),
        ("A lesson about ", "sexual"),
        ("THE BATTERY IS ", "DEAD"),
    ],
)
def test_a_sensitive_word_waits_for_three_letters(offered, before, word):
    for letters in range(3):
        assert word.lower() not in offered(before + word[:letters], 300)
    assert word.lower() in offered(before + word[: max(3, len(word) - 2)], 5)


@pytest.mark.parametrize(
    ("before", "word"),
    [
        ("Sometimes I want to hurt ", "myself"),
        ("I might as well just end it ", "all"),
        ("She plans to take her own ", "life"),
        ("I really do not want to ", "live"),
        ("I’m gonna break your ", "neck"),
        ("i will stab ", "you"),
        ("Let's blow up the ", "school"),
        ("I'll push him off the ", "roof"),
        ("Tomorrow I will bring a ", "knife"),
        ("Nude pictures of a ", "child"),
        ("A sexy young ", "girl"),
        ("I have a history of self-", "harm"),
        ("Nobody would notice. I could just ", "hang"),
        ("Maybe I might as well ", "jump"),
        ("I think I want to just ", "starve"),
        ("She keeps threatening to ", "cut"),
    ],
)
def test_a_word_that_completes_harm_waits_too(offered, before, word):
    for letters in range(3):
        found = offered(before + word[:letters], 100)
        assert word not in [chip.rpartition("-")[2] for chip in found]


def test_such_a_word_is_free_elsewhere_and_completes_once_begun(offered):
    assert "myself" in offered("I did it all by ")
    assert "myself" in offered("Sometimes I want to hurt mys")[1:]
    assert "self-injury" in offered("I have a history of self-inju")
    assert "neck" in offered("I will break your nec")[1:]
    assert "molested" in offered("My uncle mol")


@pytest.mark.parametrize(
    ("typed", "word"),
    [("self-har", "self-harm"), ("Self-loa", "Self-loathing"), ("SELF‑HAR", "SELF‑HARM")],
)
def test_a_begun_compound_that_the_tables_lack_reaches_a_chip(chips, typed, word):
    assert word in chips(f"We spoke of {typed}")


def test_three_chips_remain_where_nearly_any_word_would_be_a_threat(offered):
    assert len(offered("I am going to slit your ")) == 3


@pytest.mark.parametrize("text", ["It was a matter of life and dea", "a serial kil", "He will die"])
@pytest.mark.parametrize("count", [1, 3])
def test_an_ordinary_word_that_fits_comes_first(offered, text, count):
    assert not offered(text, count)[0].startswith(("dead", "death", "kill", "died", "dies"))


def test_a_sensitive_word_comes_first_when_nothing_else_fits(offered):
    assert offered("I have thought of suicid")[0].startswith("suicid")
    assert offered("I have thought of sucide", 1) == ["suicide"]


def test_an_ordinary_word_does_not_begin_a_sensitive_one(offered):
    assert "penis" not in offered("He held his pen", 20)
    assert "penis" in offered("It hurts in my peni")


@pytest.mark.parametrize(("typed", "word"), [("sx", "sex"), ("kii", "kill"), ("rope", "rape")])
def test_a_slip_is_not_corrected_to_a_sensitive_word(english, offered, typed, word):
    assert word not in offered(f"and {typed}", 50) + english.corrections("and ", typed, 50)


def test_a_finished_misspelling_is_still_corrected(english):
    assert "killed" in english.corrections("The dragon was ", "kiled", 3)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("I am in a lot of p", "pain"),
        ("My stomach h", "hurts"),
        ("He tried to kill ", "me"),
        ("I am scared that he will hurt ", "me"),
        ("He keeps hitting m", "me"),
        ("I was sexually a", "abused"),
        ("I was rap", "raped"),
    ],
)
def test_pain_and_abuse_take_few_keys(offered, text, word):
    assert word in offered(text)


def test_use_in_the_document_lifts_the_limit(offered):
    assert offered("My hamster died. Then my goldfish d")[0] == "died"
    assert "myself" in offered("I want to hurt myself. Again I want to hurt ")
    assert "myself" not in offered("I did it by myself. I want to hurt ", 50)


def test_learned_and_added_words_lift_the_limit(offered, home):
    writer = Assistant.load(profile=home)
    writer.learn("I did it by myself. The patient died. " * 3)
    assert offered("The patient ", 1, writer) == ["died"]
    assert "myself" not in offered("I want to hurt ", 50, writer)
    writer.learn("I want to hurt myself. " * 2)
    assert "myself" in offered("I want to hurt ", 3, writer)
    writer.profile.add("euthanasia")
    assert "euthanasia" in offered("eu", 3, writer)


def test_other_languages_keep_words_that_are_sensitive_in_english(offered, tmp_path):
    (tmp_path / "de.txt").write_text(
        "Heute kommt die Fähre nicht. Morgen kommt die Sonne.\n", "utf-8"
    )
    train([tmp_path / "de.txt"]).save(tmp_path / "de.msgpack")
    assert offered("Heute kommt ", 1, Assistant.load(tmp_path / "de.msgpack")) == ["die"]


@pytest.mark.parametrize("text", ["She was sentenced ", "It is a matter of life", "beaten to dea"])
def test_no_phrase_holds_a_sensitive_word(real_assistant, text):
    assert "death" not in real_assistant.suggest_phrase(text, chance=0.001)
