import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordpilot.engine import Assistant, Kind
from wordpilot.engine.base.arrayfile import read_arrays
from wordpilot.engine.language.english import SPELLER_INDEX
from wordpilot.engine.spelling.index import make_index
from wordpilot.engine.spelling.slips import FittedSlips


@pytest.mark.parametrize(
    ("text", "word"),
    [
        pytest.param("We left early bceau", "because", id="swapped-in-a-part"),
        pytest.param("a very imprta", "important", id="missing"),
        pytest.param("see you tomnorr", "tomorrow", id="extra"),
        pytest.param("the whole neigjb", "neighborhood", id="wrong"),
        pytest.param("a good xample", "example", id="first-letter-missing"),
        pytest.param("thanks for your oatien", "patience", id="first-letter-wrong"),
        pytest.param("Thank yu", "you", id="two-letters"),
        pytest.param("I saw hte", "the", id="short"),
        pytest.param("she teaches kemistree", "chemistry", id="by-sound"),
        pytest.param("a nice fotograf", "photograph", id="ph"),
        pytest.param("he has newmonya", "pneumonia", id="silent-letter"),
        pytest.param("she studies fizix", "physics", id="fizix"),
        pytest.param("a lot of nollij", "knowledge", id="nollij"),
        pytest.param("a cafe", "café", id="accent"),
        pytest.param("we wuldnt", "wouldn't", id="slip-and-apostrophe"),
        pytest.param("it is the'yre", "they're", id="misplaced-apostrophe"),
        pytest.param("It snowed. Yestred", "Yesterday", id="capital"),
        pytest.param("DO NOT FROGET", "FORGET", id="shouted"),
        pytest.param("on wensday", "Wednesday", id="name"),
        pytest.param("a dog-freindl", "dog-friendly", id="compound"),
        pytest.param("Ask Quillfeather. I told Qiullf", "Quillfeather", id="own-word"),
        pytest.param("the old astrolab", "astrolabe", id="dictionary-word"),
    ],
)
def test_the_word_that_was_meant_is_offered(chips, text, word):
    assert word in chips(text)


def test_the_context_ranks_corrections(chips):
    assert chips("a slice of brezd")[0] == "bread"
    assert chips("it is a rare brezd")[0] == "breed"


def test_a_correction_is_told_from_a_completion(english):
    kinds = {
        s.text: s.kind for t in ("so becau", "so beleiv", "he didnt") for s in english.suggest(t)
    }
    assert [kinds[word] for word in ("because", "believe", "didn't")] == [
        Kind.WORD,
        Kind.CORRECTION,
        Kind.CORRECTION,
    ]


@pytest.mark.parametrize("text", ["I left because", "so qxzjvkwq", "so " + "ab" * 25])
def test_a_right_word_and_nonsense_get_no_corrections(english, text):
    assert [s for s in english.suggest(text) if s.kind is Kind.CORRECTION] == []


@pytest.mark.parametrize("text", ["what the fcuk", "what the phuck", "SO FUKCING", "oh shiit"])
def test_no_correction_swears(chips, text):
    assert not [w for w in chips(text, 40) if "fuck" in w.lower() or "shit" in w.lower()]


def test_only_doubtful_words_are_underlined(english):
    text = (
        "Teh café's astrolabe wasnt my dog-freindly ex-chef’s; see exampel.org/qq, B12, XQZT 日本"
    )
    assert [text[start:end] for start, end in english.doubts(text)] == [
        "Teh",
        "wasnt",
        "dog-freindly",
    ]


@pytest.mark.parametrize(
    ("before", "word", "first"),
    [
        ("I did not ", "recieve", "receive"),
        ("", "Definately", "Definitely"),
        ("Thanks ", "alot", "a lot"),
        ("", "Eachother", "Each other"),
        ("he ", "wasnt", "wasn't"),
        ("a ", "dog-freindly", "dog-friendly"),
        ("a ", "wlel-known", "well-known"),
        ("my ", "naybor's", "neighbor's"),
    ],
)
def test_a_finished_word_has_corrections(english, before, word, first):
    assert english.corrections(before, word)[0] == first


def test_only_adding_a_word_ends_its_underline():
    assistant = Assistant.load()
    text = "The grommeter and the flanjwick went to Oyelaran."
    for _ in range(9):
        assistant.learn(text)
    assert len(assistant.doubts(text)) == 3
    assistant.profile.add("grommeter", "Oyelaran")
    assert [text[start:end] for start, end in assistant.doubts(text)] == ["flanjwick"]


@pytest.mark.parametrize("unseen", "\u00ad\u200b\u200c\u200d\u200e\u2060\u2066\ufe0f\ufeff")
@pytest.mark.parametrize("text", ["a tre{}mendous day", "{}every{} day", "green{}walls"])
def test_an_invisible_character_gives_no_underline(english, text, unseen):
    assert english.doubts(text.replace("{}", unseen)) == []


def test_a_ligature_is_read_as_its_letters(english):
    text = "The oﬃce ﬂoor is diﬀerent and ﬁnnished, and tre\u200bmendus."
    assert [text[start:end] for start, end in english.doubts(text)] == [
        "ﬁnnished",
        "tre\u200bmendus",
    ]
    assert english.corrections("It is ", "ﬁnnished")[0] == "finished"


def test_slips_cost_what_their_cheapest_alignment_does():
    slips = FittedSlips("ph f 8\ne$ $ 4\nt x 40\nte t 80\n")
    whole, beginning = slips.costs("fox", ["phote", "photo", "fox", "dog"])
    assert whole[[0, 2]].tolist() == [(8 + 40 + 4) / 8, 0]
    assert beginning[:3].tolist() == [6, 6, 0]
    assert min(whole[1], whole[3], beginning[3]) > 30


@given(st.text(st.sampled_from("abcst'’-éßİя日\u0301") | st.characters(), max_size=12))
def test_any_letters_get_distinct_words_that_are_not_what_was_typed(english, typed):
    words = [suggestion.text for suggestion in english.suggest(f"so {typed}")]
    assert len({word.lower() for word in words}) == len(words)
    assert typed not in words
    assert all(0 <= start < end <= len(typed) for start, end in english.doubts(typed))


def test_the_bundled_index_is_that_of_the_bundled_tables(english):
    made, bundled = make_index(english.lexicon.model), read_arrays(SPELLER_INDEX)
    assert made.keys() == bundled.keys()
    assert all(np.array_equal(made[name], bundled[name]) for name in made)


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [("I left becu", "becuz", "because"), ("That is enuf", "enuff", "enough")],
)
def test_the_tables_own_misspellings_are_not_offered(english, chips, text, wrong, right):
    assert wrong not in chips(text, 9)
    assert right in chips(text)
    assert english.doubts(f"{wrong} ") == [(0, len(wrong))]
