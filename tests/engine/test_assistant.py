import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordpilot.engine import Assistant
from wordpilot.engine.assistants.monolingual import Monolingual
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.words import WORD, fold

PROSE = st.text(st.sampled_from("the IA'’-.,\"(\n@9éßİς😀日") | st.characters(), max_size=40)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Thank you very ", "much"),
        ("I look forward to hea", "hearing"),
        ("We left. Yester", "Yesterday"),
        ("We left. yester", "Yesterday"),
        ("we left. yester", "yesterday"),
        ("Ask Dr. Lee, e.g. tomor", "tomorrow"),
        ("- Remem", "Remember"),
        ("H", "How"),
        ("DO NOT FORG", "FORGET"),
        ("THANK YOU VERY ", "MUCH"),
        ("THANK Y", "YOU"),
        ("I watch TV every ", "day"),
        ("Then i'v", "I've"),
        ("and then i", "I"),
        ("See you on tues", "Tuesday"),
        ("I live in New ", "York"),
        ("in the United ", "States"),
        ("on my iph", "iPhone"),
        ("They wouldnt", "wouldn't"),
        ("I cant", "can't"),
        ("It’s odd that he does", "doesn’t"),
        ("my fiance", "fiancée"),
        ("a well-kn", "well-known"),
        ("a wombat-frien", "wombat-friendly"),
    ],
)
def test_the_word_is_offered_as_it_should_be_written(chips, text, word):
    assert word in chips(text)


@pytest.mark.parametrize("text", ["", "It snowed. ", "Really? ", "One line\n", 'Done. "'])
def test_a_sentence_starts_with_capitals(chips, text):
    assert [word[0].isupper() for word in chips(text)] == [True] * 3


@pytest.mark.parametrize(
    "typo",
    "recieve definately seperate tommorow alot doesnt thats becuase teh sooo http ".split(),
)
def test_typos_of_the_corpus_are_not_offered(chips, typo):
    assert typo not in [word.lower() for word in chips(f"so {typo[:-1]}", count=500)]


@pytest.mark.parametrize("text", ["see https://exa", "mail jo@exa", "ask @jo", "room B1", "at 9:"])
def test_nothing_is_offered_inside_an_address_or_number(chips, text):
    assert chips(text) == []


@pytest.mark.parametrize("text", ["What the fu", "WHAT THE FU", "fuck fuck fuck ", "a dog-fu"])
def test_no_model_swears_even_after_the_writer(chips, tiny_model, text):
    words = chips(text, 50) + chips(text, 50, Assistant.load(tiny_model))
    assert words
    assert not [word for word in words if "fuck" in word.lower()]


def test_words_and_phrases_of_the_document_come_again(chips):
    assert chips("We met Quillfeather there. Later Qui")[0] == "Quillfeather"
    assert chips("Use the flux manifold. Clean the flux ")[0] == "manifold"


def test_a_typo_in_the_document_is_not_offered_back(chips):
    words = chips("I beleive so. We beleive it. They bel")
    assert ("believe" in words, "beleive" in words) == (True, False)


def test_a_word_in_two_cases_takes_one_chip(chips):
    words = chips("The cat, THE dog and the bird saw th")
    assert len({word.lower() for word in words}) == 3


@given(PROSE)
def test_after_a_space_there_are_three_different_words(english, text):
    words = [suggestion.text for suggestion in english.suggest(text + " ")]
    assert len({fold(word) for word in words}) == 3
    assert all(WORD.fullmatch(word) for word in words)


def test_an_answer_depends_on_its_text_alone(tiny_model):
    lexicon = Lexicon.load(tiny_model)

    @given(PROSE, PROSE)
    def check(earlier, text):
        used, fresh = (Monolingual(Profile(lexicon, None)) for _ in range(2))
        for end in range(len(earlier + text)):
            used.suggest((earlier + text)[:end])
        assert used.suggest(earlier) == fresh.suggest(earlier)

    check()


def test_only_the_end_of_a_long_text_is_read(chips):
    assert "Quillfeather" not in chips("Ask Quillfeather. " + "So it goes. " * 50_000 + "Quill")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("It is on GitH", "GitHub"),
        ("on macO", "macOS"),
        ("I met Oyelaran. It was Oyelaran'", "Oyelaran's"),
    ],
)
def test_a_name_keeps_its_capitals_and_takes_a_possessive(chips, text, word):
    assert chips(text)[0] == word


def test_an_acronym_is_not_corrected_unless_the_writer_shouts(chips):
    assert all(word.startswith("TCP") for word in chips("It runs over TCP"))
    assert "THEIR" in chips("IT IS NOT THIER")


def test_few_compounds_are_made_up(chips):
    assert chips("Thanks for your e-ma")[0] == "e-mail"
    assert not {"e-making", "e-man", "e-made"} & set(chips("Thanks for your e-ma", 9))
    assert chips("It is a well-k") == ["well-known"]
    assert "dog-friendly" in chips("It is a dog-frie")
