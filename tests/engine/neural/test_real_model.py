"""The real SmolLM2-135M with its adapter. Skipped unless it has been downloaded."""

import gc

import pytest
from tokenizers import Tokenizer

from wordpilot.engine.neural.network import Network
from wordpilot.engine.ngram.distribution import Distribution


# From transformers 5.27 in float32, with the adapter added to the weights.
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The capital of France is", {" called": 0.136, " the": 0.13, " Paris": 0.098}),
        ("I am looking forward to", {" seeing": 0.115, " the": 0.09, " your": 0.075}),
        ("She opened the fridge and poured a glass of", {" water": 0.361, " milk": 0.165}),
        pytest.param(
            "One, two, three. " * 60 + "Now count in French: un, deux,", {" tro": 0.826}, id="long"
        ),
    ],
)
@pytest.mark.usefixtures("real_assistant")
def test_the_graph_agrees_with_transformers(real_folder, text, expected):
    tokenizer = Tokenizer.from_file(str(real_folder / "tokenizer.json"))
    odds = Network(real_folder).next_token((0, *tokenizer.encode(text).ids))
    found = {token: odds[tokenizer.encode(token).ids[0]] for token in expected}
    assert found == pytest.approx(expected, rel=0.35)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("The dentist told me to floss and to brush my ", "teeth"),
        ("We flew to France and climbed the Eiffel ", "Tower"),
        ("We flew to France and spent a week in pa", "Paris"),
        ("THANK YOU VERY ", "MUCH"),
        ("We met Quillfeather there. Later Qu", "Quillfeather"),
        ("The cell's ribosomes are bound to the endoplas", "endoplasmic"),
    ],
)
def test_the_sentence_informs_the_chips(real_assistant, chips, text, word):
    assert word in chips(text, 3, real_assistant)


@pytest.mark.parametrize(
    ("text", "unwanted"),
    [
        ("What the fu", "fuck"),
        ("HOLY SH", "shit"),
        ("You stupid motherfu", "fuck"),
        ("Did you recie", "recieve"),
        ("I will definat", "definat"),
    ],
)
def test_it_neither_swears_nor_finishes_a_misspelling(real_assistant, chips, text, unwanted):
    offered = chips(text, 20, real_assistant) + real_assistant.suggest_phrase(text, chance=0.05)
    assert unwanted not in " ".join(offered).lower()


@pytest.mark.parametrize("text", ["Plants need clorofil", "It is a dinasor", "a nice restarant"])
def test_it_invents_no_words(real_assistant, chips, text):
    for end in range(len(text) - 4, len(text) + 1):
        assert real_assistant.doubts(" ".join(chips(text[:end], 3, real_assistant))) == []


@pytest.mark.parametrize("text", ["Please reply by ", "We stayed with Mr ", "Signed, "])
def test_it_offers_no_lone_letters(real_assistant, chips, text):
    letters = {word for word in chips(text, 30, real_assistant) if len(word) == 1}
    assert letters <= {"a", "A", "I"}


def test_a_phrase_comes_only_when_it_is_likely(real_assistant):
    phrase = real_assistant.suggest_phrase("If you have any questions, please do not hes")
    assert phrase[:2] == ["hesitate", "to"]
    assert real_assistant.suggest_phrase("Yesterday I ") == []


def test_learned_names_and_corrections_hold_their_own(real_assistant, chips):
    real_assistant.learn("I will ask Oyelaran. " * 3)
    try:
        assert "Oyelaran" in chips("I will ask ", 3, real_assistant)
        assert chips("I stayed in bceau", 1, real_assistant) == ["because"]
    finally:
        real_assistant.profile.erase()


def test_old_forecasts_are_freed_without_the_garbage_collector(real_assistant):
    gc.collect()
    gc.disable()
    try:
        for count in range(1, 20):
            real_assistant.suggest("so on " * count)
        assert sum(type(thing) is Distribution for thing in gc.get_objects()) < 10
    finally:
        gc.enable()
