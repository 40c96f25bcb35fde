import pytest

from wordpilot.engine import Assistant


@pytest.fixture(scope="module")
def countries():
    return {tag: Assistant.load(language=tag) for tag in ("en-GB", "en-US")}


@pytest.mark.parametrize(
    ("text", "british", "american"),
    [
        ("What is your fav", "favourite", "favorite"),
        ("I did not reali", "realise", "realize"),
        ("We met in the city cen", "centre", "center"),
        ("The view was marvel", "marvellous", "marvelous"),
        pytest.param("It was agoni", "agonising", "agonizing", id="one-that-the-tables-lack"),
        pytest.param("It is my favrite", "favourite", "favorite", id="a-correction"),
    ],
)
def test_only_the_chosen_spelling_takes_a_chip(countries, chips, text, british, american):
    for tag, ours, other in (("en-GB", british, american), ("en-US", american, british)):
        offered = [word.lower() for word in chips(text, assistant=countries[tag])]
        assert (ours in offered, other in offered) == (True, False)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        pytest.param("We must organiz", "organize", id="typed-on-purpose"),
        pytest.param("The attack on Pearl Har", "Harbor", id="a-name"),
        pytest.param("Please chec", "check", id="right-in-another-sense"),
    ],
)
def test_an_american_spelling_can_still_be_had_in_british_english(countries, chips, text, word):
    assert word in chips(text, assistant=countries["en-GB"])


def test_neither_spelling_is_marked_and_both_share_the_learned_words(countries, home):
    assert not countries["en-GB"].doubts("The color and the colour.")
    Assistant.load(profile=home).learn("Otters swim.")
    assert Assistant.load(profile=home, language="en-GB").profile.words()
