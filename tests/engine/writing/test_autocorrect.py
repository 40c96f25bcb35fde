import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from in_memory import Page

from wordpilot.engine.assistants.monolingual import Monolingual
from wordpilot.engine.personal.profile import Profile


class Tidy(Page):
    """In its keys "<" is Backspace, "^" is Undo, and "[word]" a pick."""

    def __init__(self, engine, capitals=True, slips=True):
        super().__init__(adds_capitals=capitals, corrects_slips=slips, engine=lambda: engine)

    def keys(self, keys):
        while keys:
            key, keys = keys[0], keys[1:]
            if key == "[":
                word, _, keys = keys.partition("]")
                self.pick(word)
            elif key == "^":
                self.undo()
                self.select(len(self.text))
            elif key != "<":
                self.type(key)
            elif not self.writing.autocorrect.take_back():
                self.backspace()
        return self.text


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("it rained. we left! why? no idea\nthanks", "It rained. We left! Why? No idea\nThanks"),
        ('he left. "come back," she said', 'He left. "Come back," she said'),
        ("ask Okafor. he knows", "Ask Okafor. He knows"),
        ("élan is 3.50. not 4", "Élan is 3.50. Not 4"),
        ("so teh cat dont know, i think i'm right", "So the cat don't know, I think I'm right"),
        ("teh end. Teh end. im sure", "The end. The end. I'm sure"),
        ("we recieve (adn keep) alot, becuase.", "We receive (and keep) a lot, because."),
        ("so do i. see teh\nend", "So do I. See the\nEnd"),
        ("it’s so, i didnt ", "It’s so, I didn’t "),
        ("see tej<h ", "See the "),
        ("[Hello]. we [go]!so", "Hello. We go! So"),
        ("[Open] [notes].txt now", "Open notes.txt now"),
        ("i miss teh sun in febuary.", "I miss the sun in February."),
        ("many dide. we left", "Many dide. We left"),
        ("an appt. at ten, excl. tax", "An appt. at ten, excl. tax"),
    ],
)
def test_capitals_and_corrections(english, keys, text):
    assert Tidy(english).keys(keys) == text


@pytest.mark.parametrize(
    "text",
    [
        "See Dr. who at 5 p.m. or so, e.g. now, etc. and incl. this... or that",
        'She said "Why?" and left',
        "kim@example.org or teh.example.org/adn and teh@example.org ",
        "www.example.org. iPhone. b12. my_name. #teh @teh `teh` ",
        "Ask Teh and TEH, or Recieve Ltd ",
        "So, i.e. the items (i) and i) are\na) one",
        "We cant say its wont to be ill ",
        "The async repo has init, sooo chown it ",
        "sort(x) gives it",
        "My password is teh ",
        "Ask mr teh, Dr. adn or Mrs brannagh ",
        "Then brannagh and my uncle came ",
    ],
)
def test_what_is_left_as_typed(english, text):
    assert Tidy(english).keys(text) == text


@pytest.mark.parametrize("back", ["<", "^"])
@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("See teh {}", "See teh "),
        ("See teh {}< cat", "See teh cat"),
        ("See teh,{} cat", "See teh, cat"),
        ("See teh {}cat and teh dog adn ", "See teh cat and teh dog and "),
        ("So i {}and i ", "So i and I "),
        ("v{}an Gogh. he", "van Gogh. He"),
        ("v{}<van", "van"),
        ("r{}<the", "The"),
        ("teh {}cat", "Teh cat"),
    ],
)
def test_one_key_takes_it_back_for_good(english, keys, back, text):
    assert Tidy(english).keys(keys.format(back)) == text


def test_a_later_backspace_only_deletes(english):
    assert Tidy(english).keys("See teh c<<") == "See the"


def test_each_setting_works_alone_and_both_are_off_until_chosen(english):
    assert Tidy(english, slips=False).keys("see teh cat") == "See teh cat"
    assert Tidy(english, capitals=False).keys("see teh cat") == "see the cat"
    page = Page(engine=lambda: english)
    page.type("see teh cat")
    assert page.text == "see teh cat"


def test_added_words_and_short_forms_stay(english, tmp_path):
    engine = Monolingual(Profile(english.lexicon, tmp_path))
    engine.profile.add("teh")
    engine.profile.set_snippet("adn", "Advanced Digital Network")
    assert Tidy(engine).keys("See teh adn taht ") == "See teh adn that "


def test_pasted_and_earlier_words_stay(english):
    page = Tidy(english)
    page.paste("See teh")
    assert page.keys(" tehran") == "See teh tehran"
    page.select(len("See teh teh"))
    assert page.keys(" ") == "See teh teh ran"


def test_the_correction_is_learned_and_not_the_slip(english):
    page = Tidy(english)
    page.keys("see teh cat.")
    assert set(page.finish()) == {"See", "the", "cat"}


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("tehia .,@'\"(\nß😀1", max_size=30))
def test_capitals_change_nothing_but_case(english, keys):
    assert Tidy(english, slips=False).keys(keys).casefold() == keys.casefold()
