"""Any keys, picks, moves and Undo go through `Writing`, beside a model of the text."""

import pytest
import regex
from fuzzing import PIECES, check_pick, fresh, runs
from hypothesis import given
from hypothesis import strategies as st
from in_memory import Page

from wordpilot.engine import Kind, Suggestion
from wordpilot.engine.service.advisor import Answer
from wordpilot.engine.text.context import typed_word
from wordpilot.engine.text.secrets import GAP

pytestmark = pytest.mark.fuzz

KEYS = [*".,?!:;)\"'*/-@ \n", "teh ", "i ", "adn", ". ", ".txt", ".NET ", ":-)", "'s", "..."]
TYPED = st.sampled_from(KEYS) | st.sampled_from([each for each in PIECES if each.isprintable()])
PICKED = st.sampled_from(["ferry", "The", "it's", "café", "see you.", "thanks,", "U.S.", "語"])
PLACES = st.integers(0, 63)
STEPS = st.one_of(
    st.tuples(st.just("type"), TYPED),
    st.tuples(st.just("pick"), PICKED, st.sampled_from([Kind.WORD, Kind.CORRECTION])),
    st.tuples(st.just("paste"), st.sampled_from(["Zorvane ", "Zorvane.\n", "password: "])),
    st.tuples(st.just("select"), PLACES, PLACES | st.none()),
    st.tuples(st.just("answer"), PICKED, st.integers(0, 3)),
    st.tuples(st.sampled_from(["backspace", "undo", "redo", "pause", "take_chip", "finish"])),
)


class Model:
    """Each step says what may become of the text on each side of the selection."""

    def __init__(self, page, *, mends):
        self.page, self._mends = page, mends

    def sides(self):
        around = self.page.surroundings
        return around.before, around.after

    def type(self, keys):
        for key in keys:
            before, after = self.sides()
            self.page.type(key)
            now, later = self.sides()
            assert later == after
            if self._mends:
                start = regex.sub(r"\S*\s?$", "", before)
                assert bare(now).startswith(bare(start))
                assert key.isalnum() or bare(now).endswith(bare(key))
            else:
                # A pick's space may move, and a phrase's mark may give way or come back.
                assert near(now) & near(before + key)
                assert bare(now).endswith(bare(key))

    def pick(self, word, kind):
        before, after = self.sides()
        self.page.pick(word, kind)
        if typed_word(before, after) is not None:
            check_pick(before, after, word, self.page.text)

    def answer(self, word, age):
        """An answer to an earlier request never reaches the chips."""
        requests, chips = self.page.notebook.requests, self.page.writing.chips
        if age < len(requests):
            requests[-1 - age][1](Answer([Suggestion(word)]))
            assert not age or self.page.writing.chips == chips

    def take_chip(self):
        (before, after), text = self.sides(), self.page.text
        chip = self.page.writing.chips.best
        if self.page.writing.pick(chip) is None:
            assert self.page.text == text
        else:
            check_pick(before, after, chip.text, self.page.text)

    def backspace(self):
        text = self.page.text
        if self.page.writing.autocorrect.take_back():
            assert self._mends or bare(self.page.text) == bare(text)
        else:
            self.page.backspace()

    def select(self, start, end):
        places = (place % (len(self.page.text) + 1) for place in (start, end or start))
        self.page.select(*sorted(places))


def bare(text):
    return text.replace(" ", "").upper().casefold()


def near(text):
    """Give the text as it is, and without each one of its last few stops and commas."""
    text = bare(text)
    places = (at for at in range(len(text))[-5:] if text[at] in ".,")
    return {text, *(text[:at] + text[at + 1 :] for at in places)}


@runs(1)
@given(st.tuples(*[st.booleans()] * 4), st.lists(STEPS, min_size=4, max_size=30))
def test_any_use_of_writing(english, choices, steps):
    spaces, capitals, slips, learns = choices
    engine = fresh(english.lexicon)
    page = Page(
        adds_spaces=spaces,
        adds_capitals=capitals,
        corrects_slips=slips,
        learns=learns,
        engine=lambda: engine,
    )
    model, texts = Model(page, mends=slips), []
    for name, *arguments in steps:
        getattr(model if hasattr(model, name) else page, name)(*arguments)
        texts.append(page.text)
        assert 0 <= page.position <= len(page.text)
    page.finish(is_whole=True)
    learned = " ".join(page.notebook.lessons).replace(GAP, " ").split()
    assert learns or not (learned or page.notebook.declined)
    assert all(any(word.strip(".") in text for text in texts) for word in learned)
    # The writer never typed this name.
    assert "Zorvane" not in learned
