import pytest

from wordpilot.engine.language.english import ENGLISH

BLOCKLIST = ENGLISH.blocklist


@pytest.mark.parametrize(
    "word",
    "FUCKING Motherfuckers shittiest fuuuuck fück bitch's ass-kicking a-hole Asses wanked "
    "crappier pussies retards faggots niggaz dumbasses ".split(),
)
def test_offensive_words_are_blocked_in_any_form(word):
    assert BLOCKLIST.blocks(word)


@pytest.mark.parametrize(
    "word",
    "gay lesbian queer transgender Jew Muslim Black disabled autistic penis vagina breast "
    "anus sex rape assess classic cocktail Scunthorpe shiitake spicy title analysis who're "
    "push-it Niger Pakistan Japan raccoon cucumber Dickens hello snigger as ".split(),
)
def test_neutral_words_are_free(word):
    assert not BLOCKLIST.blocks(word)


def test_some_words_offend_only_after_another():
    assert BLOCKLIST.blocks("hell", previous="The")
    assert not BLOCKLIST.blocks("hell", previous="and")
