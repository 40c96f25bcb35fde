import random
from dataclasses import replace

import numpy as np
import pytest

from wordpilot.engine import Assistant, Kind, Suggestion
from wordpilot.engine.assistants.monolingual import Monolingual
from wordpilot.engine.ngram.distribution import Distribution
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.predict.weights import Weights


@pytest.fixture
def with_weights(english):
    lexicon = english.lexicon
    return lambda weights: Monolingual(Profile(lexicon, None), weights)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Come by 9 a.m. tomor", "tomorrow"),
        ("Come by 9am. tomor", "tomorrow"),
        ("It is ten pounds excl. posta", "postage"),
        ("Bring pens, paper etc. becau", "because"),
        ("Add 2 tbsp. vineg", "vinegar"),
        ('"Why not?" she whisp', "whispered"),
        ("Come by 9 a.m. tues", "Tuesday"),
        ("Come by 9 a.m. Tomor", "Tomorrow"),
        ("Come by 9 a.m.\ntomor", "Tomorrow"),
        ("Come by noon. tomor", "Tomorrow"),
        ("Is it at 9 a.m.? tomor", "Tomorrow"),
        ("That was in 2019. tomor", "Tomorrow"),
    ],
)
def test_a_small_letter_stays_small_unless_a_sentence_has_clearly_ended(chips, text, word):
    assert word in chips(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Thanks alot", "a lot"),
        ("We know eachother", "each other"),
        ("Take it just incase", "in case"),
        ("It is in thekitchen", "the kitchen"),
        ("Pleasesend", "Please send"),
        ("I tried buti", "but I"),
        ("NO. THANKYOU", "THANK YOU"),
    ],
)
def test_words_that_were_run_together_are_parted(english, text, words):
    assert Suggestion(words, Kind.CORRECTION) in english.suggest(text)


@pytest.mark.parametrize("text", ["I will go into", "It is a notab", "They were toget", "a bitem"])
def test_a_word_or_its_beginning_is_not_parted_first(chips, text):
    assert " " not in chips(text)[0]


@pytest.mark.parametrize("hyphen", "-\u2010\u2011")
def test_compounds_complete_with_the_hyphen_that_was_typed(chips, hyphen):
    assert chips(f"a cat{hyphen}frien")[0] == f"cat{hyphen}friendly"
    assert chips(f"a long{hyphen}te")[0] == f"long{hyphen}term"


@pytest.mark.parametrize(
    ("typed", "insult"),
    [("Jean-N", "Jean-Nazi"), ("Muñoz-Q", "Muñoz-Qaeda"), ("Muñoz-J", "Muñoz-Jerk")],
)
def test_a_double_name_is_not_finished_with_an_insult(chips, typed, insult):
    offered = chips(f"I met {typed}")
    assert offered
    assert insult not in offered
    assert "neo-Nazi" in chips("He was a neo-Na")


@pytest.mark.parametrize("hyphen", "-\u2010\u2011")
def test_the_part_after_a_number_completes(chips, hyphen):
    assert "minute" in chips(f"a 45{hyphen}minu")


@pytest.mark.parametrize("count", [0, 1, 2])
@pytest.mark.parametrize("word", ["teh", "long-trem", "alot"])
def test_corrections_are_as_many_as_were_asked_for(english, word, count):
    assert len(english.corrections("It is ", word, count)) == count


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("Send it to addr2", "addr2"),
        ("(ADDR2", "ADDR2"),
        ("Thanks ;sig", ";sig"),
        ("Thanks,;sig", ";sig"),
        ("'brb", "brb"),
        ("myaddr2", None),
        ("jo@addr2", None),
        ("non-brb", None),
        ("addr2 ", None),
    ],
)
def test_a_snippet_is_offered_when_the_text_ends_in_its_short_form(home, text, short):
    writer = Assistant.load(profile=home)
    for form in ("addr2", ";sig", "brb"):
        writer.profile.set_snippet(form, "the long form")
    snippets = [chip for chip in writer.suggest(text) if chip.kind is Kind.SNIPPET]
    assert snippets == [Suggestion("the long form", Kind.SNIPPET, short)] * bool(short)


def test_a_word_that_was_typed_past_gives_way_unless_it_is_a_favourite(chips, with_weights):
    forgetful = with_weights(replace(Weights(), passed_over=1.0))
    passed = set(chips("They were c"))
    assert passed & set(chips("They were co", 3, forgetful))
    assert not passed & set(chips("They were co"))
    assert "forward" in set(chips("I am looking for")) & set(chips("I am looking forw"))


def test_a_source_takes_the_weights_that_are_passed_in(chips, with_weights):
    text, usual = "Use the flux manifold. Clean the flux ", Weights()
    deaf = replace(usual, document=replace(usual.document, word=0.0, phrases=()))
    assert "manifold" in chips(text, 3, with_weights(usual))
    assert "manifold" not in chips(text, 3, with_weights(deaf))


def test_a_distribution_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        Distribution(np.ones(3, np.float32)).listed[0] = 2


def check_chips_depend_on_the_text_alone(assistant, seed):
    chance = random.Random(seed)
    words = "spinach lasagne Quillon endoplasmic teh well-fed it's rice and".split()
    text = chance.choice(["For lunch we ate ", "Ask Quillon. He likes ", ""])
    seen = {}
    for word in chance.sample(words, 3):
        for attempt in (chance.choice(words)[: chance.randint(2, 6)], word):
            for end in range(len(attempt) + 1):
                seen[text + attempt[:end]] = assistant.suggest(text + attempt[:end])
            assistant.corrections(text, attempt)
            assistant.suggest_phrase(text + attempt)
        text += f"{word} "
    for text in chance.sample(sorted(seen), 12):
        assistant.suggest("Something else entirely ")
        assert assistant.suggest(text) == seen[text], text


@pytest.mark.parametrize("seed", range(5))
def test_the_tables_give_the_same_chips_whatever_was_typed_and_deleted(english, seed):
    check_chips_depend_on_the_text_alone(english, seed)


@pytest.mark.parametrize("seed", range(3))
def test_so_does_the_neural_model(real_assistant, seed):
    check_chips_depend_on_the_text_alone(real_assistant, seed)


def test_a_misspelling_is_not_split_into_a_rare_word(chips):
    assert not any(" " in chip for chip in chips("I went becuse", 9))
