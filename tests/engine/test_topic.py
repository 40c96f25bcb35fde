import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordpilot.engine.assistants.monolingual import Monolingual
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.text.words import tokenize
from wordpilot.engine.topic import reader
from wordpilot.engine.topic.reader import TopicReader
from wordpilot.engine.topic.topic import MOST_CHARACTERS, TopicError

MESSAGE = (
    "Dear Sam,\n\nYour visit to Dr Vellacourt is on Tuesday. Please bring your repeat "
    "prescription form, which you did recieve.\n\nKind regards,\nPriyanka"
)
FILLER = "The class met in the hall, and they talked for a long time about the weather.\n\n"
# So many made-up terms that no forecast holds them all.
TERMS = " ".join(
    f"The {a}{b}orquux is there, as is the {a}{b}orquux." for a in "bdfgklmn" for b in "aeiouylr"
)
CHAPTER = f"Each leaf has stomata. Light reaches a thylakoid.\n\n{FILLER * 300}{TERMS}"


def offered(assistant, text, about=""):
    return [suggestion.text for suggestion in assistant.suggest(text, about=about)]


@pytest.mark.parametrize(
    ("text", "about", "word"),
    [
        ("I will see Dr ", MESSAGE, "Vellacourt"),
        ("Thank you, pri", MESSAGE, "Priyanka"),
        ("I will bring my repeat ", MESSAGE, "prescription"),
        ("I will see Dr Velac", MESSAGE, "Vellacourt"),
        ("Air goes through the stom", CHAPTER, "stomata"),
        (f"{FILLER * 3}It is in a thyl", CHAPTER, "thylakoid"),
    ],
    ids=lambda value: value[-20:],
)
def test_it_steers_that_call_alone(english, text, about, word):
    assert word in offered(english, text, about)
    assert word not in offered(english, text)


@pytest.mark.parametrize(
    "ending", ["Kind regards,\nPhilippa Threlfall", "Thanks\n\nPhilippa", "Philippa, at the desk"]
)
def test_a_signature_is_no_misspelling_of_a_commoner_name(english, ending):
    about = f"Plese come on Tuesday.\n\n{ending}"
    assert offered(english, "Dear Phil", about)[0] == "Philippa"
    assert not english.doubts("Philippa wrote to me.", about)
    assert "Plese" not in offered(english, "Ples", about)


def test_it_steers_spelling(english):
    text = "Vellacourt's note did not recieve it"
    assert len(english.doubts(text)) == 2
    assert [text[slice(*span)] for span in english.doubts(text, MESSAGE)] == ["recieve"]
    assert [text[it.start : it.end] for it in english.check(text, about=MESSAGE)] == ["recieve"]
    assert english.corrections("See Dr ", "Velacort", about=MESSAGE)[0] == "Vellacourt"
    assert (
        english.corrections(f"{FILLER * 3}It is a ", "thylakiod", about=CHAPTER)[0] == "thylakoid"
    )
    assert "recieve" not in offered(english, "I did rec", MESSAGE)


@pytest.mark.parametrize("distance", [0, 28, 29, 30, 31, 32])
@pytest.mark.parametrize(
    "secret",
    [
        "Your password is:\n\nzorblatt",
        "Type zorblatt!mix9 there.",
        "Go to 12 Zorblatt Road, Leeds.",
    ],
)
def test_secrets_are_left_out_wherever_the_steps_fall(english, secret, distance):
    about = f"{FILLER * distance}{secret}\n\n{FILLER * 40}"
    assert "zorblatt" not in "".join(TopicReader(about).read().passages).lower()
    assert "zorblatt" not in map(str.lower, offered(english, "It is zorbl", about))


def test_forgotten_hidden_and_blocked_words_stay_away_and_nothing_is_learned(english, tmp_path):
    assistant = Monolingual(Profile(english.lexicon, tmp_path))
    assert "Vellacourt" in offered(assistant, "Dr Vell", MESSAGE)
    assert not assistant.profile.words()
    assistant.profile.forget("Vellacourt")
    assistant.profile.never_suggest("Priyanka")
    assert "Vellacourt" not in offered(assistant, "Dr Vell", MESSAGE)
    assert "Priyanka" not in offered(assistant, "Dear Priy", MESSAGE)
    assert "fuck" not in offered(assistant, "What the fu", "What the fuck. " * 5)


def test_the_same_text_is_read_once(english, monkeypatch):
    offered(english, "The ", CHAPTER)
    monkeypatch.delattr(reader, "TopicReader")
    offered(english, "The ")
    assert "stomata" in offered(english, "The stom", "".join(CHAPTER))


def test_the_excerpt_is_the_passage_most_like_the_writers_text():
    topic = TopicReader(CHAPTER).read()
    excerpt = topic.excerpt(tokenize("How does a leaf get light?"), 1000)
    assert "thylakoid" in excerpt
    assert len(excerpt) <= 1000
    assert TopicReader(MESSAGE).read().excerpt([], 1000) == MESSAGE


def test_the_limit(english):
    with pytest.raises(TopicError, match="1,000,000"):
        english.suggest("a", about="a" * (MOST_CHARACTERS + 1))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(), st.sampled_from([1, 200, 3000]), st.text(max_size=8))
def test_any_text_will_do(english, about, times, text):
    assert len(english.suggest(text, about=(about * times)[:6000])) <= 3
