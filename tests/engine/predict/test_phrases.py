"""Chips that carry a word on, with the tables alone and with the neural model."""

import gc
import random

import pytest

from wordpilot.engine import Assistant, Kind
from wordpilot.engine.neural.network import Network
from wordpilot.engine.predict.offers import Offer, choose

SENTENCES = [
    "Thank you very much for the flowers.",
    "Please let me know if you have any questions, and I will be able to help.",
    "PLEASE LET ME KNOW AS SOON AS POSSIBLE",
    "We recieve a lot of well-known guests (at the same time).",
]


@pytest.fixture(scope="module", params=["english", "real_assistant"])
def assistant(request):
    return request.getfixturevalue(request.param)


def texts(assistant, text, count=3):
    return [each.text for each in assistant.suggest(text, count, phrases=True)]


def beginnings(sentences):
    return [sentence[:end] for sentence in sentences for end in range(len(sentence))]


@pytest.mark.parametrize(
    ("text", "word", "phrase"),
    [
        ("Thank you very m", "much", "much."),
        ("Please let me k", "know", "know if"),
        ("If you have questions, do not hes", "hesitate", "hesitate to"),
        ("PLEASE DO NOT HES", "HESITATE", "HESITATE TO"),
    ],
)
def test_a_sure_word_is_carried_on(assistant, text, word, phrase):
    first, *others = assistant.suggest(text, phrases=True)
    assert (first.text, first.kind) == (word, Kind.WORD)
    assert any(it.text.startswith(phrase) and it.kind is Kind.PHRASE for it in others), others
    assert all(each.kind is not Kind.PHRASE for each in assistant.suggest(text))


@pytest.mark.parametrize("count", [1, 3, 6])
def test_the_first_chip_is_a_word_and_a_phrase_is_short(english, count):
    for text in beginnings(SENTENCES):
        chips = english.suggest(text, count, phrases=True)
        assert len({chip.text.lower() for chip in chips}) == len(chips) <= count
        assert all(chip.kind is not Kind.PHRASE for chip in chips[:1])
        assert all(len(chip.text.split()) <= 3 and ". " not in chip.text for chip in chips)
        if text.endswith(" "):
            assert chips[0] == english.suggest(text)[0]


def test_a_correction_keeps_its_chip_and_stands_alone(assistant):
    chips = assistant.suggest("I stayed in bceau", phrases=True)
    assert (chips[0].text, {chip.kind for chip in chips}) == ("because", {Kind.CORRECTION})


def test_phrases_depend_on_the_text_alone(assistant):
    chance, places = random.Random(0), beginnings(SENTENCES[:1])
    seen = {}
    for text in places:
        seen[text] = texts(assistant, text)
        assistant.suggest_phrase(text)
    for text in chance.sample(places, 10):
        texts(assistant, text + "a")
        assert texts(assistant, text) == seen[text], text


@pytest.mark.parametrize(
    ("text", "barred"),
    [
        ("He was sentenced t", "death"),
        ("It is a matter of life an", "death"),
        ("He tried to commi", "suicide"),
        ("Just shut th", "fuck"),
        ("The password is zorvexa. I said that the password i", "zorvexa"),
    ],
)
def test_each_word_of_a_phrase_passes_the_gate(assistant, text, barred):
    offered = texts(assistant, text, 9)
    assert any(" " in each for each in offered)
    assert barred not in " ".join(offered).lower()


def test_a_learned_phrase_comes_back_until_its_word_is_hidden(home):
    writer = Assistant.load(profile=home)
    for day in ("Monday", "Tuesday", "Friday", "Sunday"):
        writer.learn(f"On {day} I need my lavender cushion again")
    assert "lavender cushion" in texts(writer, "Where is the lav")
    writer.profile.never_suggest("cushion")
    assert "cushion" not in " ".join(texts(writer, "Where is the lav"))


@pytest.mark.parametrize(
    ("chances", "sight", "chosen"),
    [
        pytest.param((0.8, 0.1, 0.05), 0, ["a", "a x", "b"], id="a-sure-word-is-carried-on"),
        pytest.param((0.3, 0.25, 0.2), 0, ["a", "b", "c"], id="rivals-stay"),
        pytest.param((0.5, 0.2, 0.15), 0, ["a", "a x", "b"], id="a-weak-rival-goes"),
        pytest.param((0.5, 0.2, 0.15), 2, ["a", "b", "c"], id="unless-it-must-be-seen"),
    ],
)
def test_the_chips_are_those_that_save_most(chances, sight, chosen):
    words = [Offer(*each) for each in zip("abc", chances, strict=True)]
    offers = [*words, words[0].then(" x", 0.5, 1)]
    assert [offer.text for offer in choose(offers, 3, sight)] == chosen


def test_a_phrase_takes_the_place_of_a_rival_that_seldom_stands_alone():
    best, rival = Offer("as", 0.4), Offer("according", 0.3)
    chips = choose([best, rival, Offer("at", 0.2), rival.then(" to", 0.9, 1)], 3, 0)
    assert [offer.text for offer in chips] == ["as", "according to", "at"]


def test_the_neural_model_guesses_the_end_of_a_compound(real_assistant, chips):
    text = "You pay each month, since the service is subscription-"
    assert "subscription-based" in chips(text, 3, real_assistant)


@pytest.mark.parametrize(
    ("opening", "mark"), [("Could you", "?"), ("Hello. Why did you not", "?"), ("I will", ".")]
)
def test_a_long_question_ends_in_its_own_mark(english, opening, mark):
    offered = texts(english, f"{opening} put the blue one by the window tomor", 5)
    ends = [each[-1] for each in offered if each[-1] in ".?"]
    assert ends[0] == mark, offered


@pytest.fixture(scope="module")
def spare(real_folder):
    return Assistant.load(neural="135M")


def test_a_search_does_not_keep_a_dropped_model_in_memory(spare):
    def networks():
        gc.collect()
        return sum(type(each) is Network for each in gc.get_objects())

    earlier = networks()
    texts(spare, "Thank you very ")
    spare.use_neural(None)
    assert networks() == earlier - 1
