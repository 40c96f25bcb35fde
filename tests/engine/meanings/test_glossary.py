import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordpilot.engine.language.english import ENGLISH
from wordpilot.engine.meanings.glossary import look_up
from wordpilot.engine.meanings.hints import hints
from wordpilot.engine.text.lists import RESOURCES


def test_each_hint_has_one_line_and_an_example_that_shows_its_word():
    assert len(hints()) == (RESOURCES / "hints.txt").read_text("utf-8").count(" | ") // 2 - 1
    assert [word for word, hint in hints().items() if word not in hint.example.lower()] == []


def test_a_sound_alikes_hint_fits_on_a_button():
    assert max(len(hint.text) for hint in hints().values() if hint.is_sound_alike) <= 26


def test_words_that_are_confused_are_told_apart():
    for words in (["their", "There", "THEY’RE"], ["definitely", "defiantly"]):
        assert len({look_up(word, ENGLISH).text for word in words}) == len(words)


@pytest.mark.parametrize(
    ("word", "stem", "part"),
    [
        pytest.param("giraffe", "giraffe", "tallest", id="noun"),
        pytest.param("Giraffe's", "giraffe", "tallest", id="possessive"),
        pytest.param("puppies", "puppy", "young dog", id="plural"),
        pytest.param("mice", "mouse", "rodents", id="irregular-plural"),
        pytest.param("swam", "swim", "water", id="irregular-verb"),
        pytest.param("baking", "bake", "cook", id="ing"),
        pytest.param("happier", "happy", "joy", id="comparative"),
        pytest.param("building", "building", "roof", id="a-form-with-its-own-sense"),
        pytest.param("ice cream", "ice cream", "frozen", id="two-words"),
        pytest.param("'hood", None, None, id="first-in-the-index-and-slang"),
        pytest.param("zymurgy", "zymurgy", "fermentation", id="near-the-end-of-the-index"),
    ],
)
def test_wordnet_explains_the_rest(word, stem, part):
    meaning = look_up(word, ENGLISH)
    assert (meaning and meaning.word) == stem
    assert not meaning or part in meaning.text


def test_an_example_shows_the_word_itself():
    assert "cracked" in look_up("cracks", ENGLISH).example


def test_a_name_is_not_taken_for_the_word_that_it_looks_like():
    assert look_up("John", ENGLISH, is_name=True) is None
    assert "England" in look_up("London", ENGLISH, is_name=True).text
    assert "bird" in look_up("turkey", ENGLISH).text


@pytest.mark.parametrize(
    "word", ["fucking", "pussy", "hooker", "suicide", "orgy", "coon", "pecker", "spunk", "horny"]
)
def test_nothing_unfit_is_explained(word):
    meaning = look_up(word, ENGLISH)
    assert not meaning or not any(p in meaning.text for p in ("sex", "penis", "kill", "Black"))


def test_no_common_word_shows_a_blocked_or_sensitive_one(english):
    model = english.lexicon.model
    words = (model.vocabulary.tokens[number] for number in model.frequencies.argsort()[-1500:])
    meanings = [m for word in words if word not in hints() and (m := look_up(word, ENGLISH))]
    shown = {word.strip(".,!?'") for m in meanings for word in f"{m.text} {m.example}".split()}
    assert len(meanings) > 700
    assert [w for w in shown if ENGLISH.blocklist.blocks(w) or ENGLISH.harm.is_sensitive(w)] == []


@given(st.text(max_size=12))
def test_any_text_may_be_looked_up(text):
    meaning = look_up(text, ENGLISH)
    assert meaning is None or meaning.text
