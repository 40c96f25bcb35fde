import random
import re
from collections import Counter
from dataclasses import replace

import pytest
from in_memory import Page

from wordpilot.engine import Kind, Suggestion
from wordpilot.engine.service.advisor import Answer
from wordpilot.engine.text.edits import Edit
from wordpilot.engine.writing.field import Change

WORDS = "otters voles swim dig under the old bridge".split()


@pytest.fixture
def page():
    return Page()


def words(text):
    return Counter(text.split())


@pytest.mark.parametrize(
    ("typed", "learned"),
    [
        pytest.param("Otters swim. Voles dig ", "Otters swim", id="sentence-begun"),
        pytest.param("Otters swim\nVoles", "Otters swim", id="line-ended"),
        pytest.param("Otters swim. Ask example.", "Otters swim", id="stop-may-be-in-an-address"),
    ],
)
def test_a_pause_learns_the_finished_sentences(page, typed, learned):
    page.type(typed)
    page.pause()
    assert page.notebook.words == words(learned)


def test_a_pause_in_mid_text_learns_all_but_the_word_being_typed(page):
    page.paste("Otters  home.")
    page.select(len("Otters "))
    page.type("swim slow")
    page.pause()
    assert page.notebook.words == words("swim")


@pytest.mark.parametrize(
    ("typed", "learned"),
    [
        pytest.param("Otters sw", "Otters", id="half-typed"),
        pytest.param("Otters swim.", "Otters swim", id="ended-by-a-stop"),
        pytest.param("Thanks, Ingrid", "Thanks Ingrid", id="signature"),
        pytest.param("Ask Ingr", "Ask", id="half-a-name"),
    ],
)
def test_a_last_word_is_learned_only_if_it_is_whole(page, typed, learned):
    page.type(typed)
    assert page.finish() == words(learned)


def test_a_last_word_that_was_picked_is_whole_without_its_space():
    page = Page(adds_spaces=False)
    page.type("Otters sw")
    page.pick("swim")
    assert page.finish() == words("Otters swim")


def test_a_last_word_is_still_half_typed_after_backspace(page):
    page.type("We met in the cartoj")
    page.backspace(2)
    assert page.finish() == words("We met in the")


def test_a_message_that_is_deleted_key_by_key_is_withdrawn(page):
    page.type("Otters swim. ")
    page.pause()
    page.backspace(len(page.text))
    assert page.finish() == words("")


def test_a_snippet_is_not_learned(page):
    page.type("Bye now ")
    page.pick("Warm wishes", Kind.SNIPPET)
    assert page.finish() == words("Bye now")


def test_a_changed_sentence_takes_the_place_of_its_lesson(page):
    page.type("Otters swim slowly. ")
    page.pause()
    page.select_text("swim")
    page.type("dive")
    assert page.finish() == words("Otters dive slowly")


def test_a_message_that_is_replaced_whole_keeps_its_lesson(page):
    page.type("Otters swim. ")
    page.pause()
    page.select(0, len(page.text))
    page.type("Voles dig. ")
    assert page.finish() == words("Otters swim Voles dig")


def test_turning_learning_off_keeps_what_came_before_and_nothing_after(page):
    page.type("Otters swim ")
    page.writing.options = replace(page.writing.options, learns=False)
    assert page.notebook.words == words("Otters swim")
    page.type("in secret. ")
    page.writing.options = replace(page.writing.options, learns=True)
    page.type("Voles dig. ")
    assert page.finish() == words("Otters swim Voles dig")


def test_undo_brings_text_back_as_the_writers_own_or_as_pasted(page):
    page.type("Voles dig. Otters ")
    page.paste("seldom ")
    page.type("swim. ")
    page.select_text("Otters seldom swim. ")
    page.backspace()
    page.undo()
    assert page.finish() == words("Voles dig Otters swim")


def test_an_undone_pick_is_withdrawn_and_a_redone_one_is_learned(page):
    page.type("Otters ")
    page.pick("swim.")
    page.pause()
    page.undo()
    page.pause()
    assert page.notebook.words == words("")
    page.redo()
    assert page.finish() == words("Otters swim")


def test_steps_that_cannot_be_redone_do_not_pass_for_later_ones(page):
    """A field may count several steps for one change, and Undo may then stop between them."""
    page.type("Otters swim")
    for _ in "swim":
        page.undo()
    page.text, step = "Otters and others", len("Otters swim")
    page.writing.changed(Change(7, 0, 10), step - 3)
    page.writing.changed(Change(7, 10, 10), step, by_undo=True)
    assert page.finish(is_whole=True) == words("Otters")


class TestLongText:
    SENTENCE = "The otters swim across the wide grey river. "

    @pytest.fixture
    def page(self):
        """Its writer has just passed the length at which the start is settled."""
        page = Page()
        page.apply(Edit(0, "Badgers dig. "), is_own=True)
        while not page.notebook.lessons and len(page.text) < 20_000:
            page.apply(Edit(0, self.SENTENCE), is_own=True)
        return page

    def test_it_is_learned_once_and_cut_between_sentences(self, page):
        assert page.finish() == words(page.text.replace(".", ""))
        assert [lesson.endswith("river.") for lesson in page.notebook.lessons] == [True, True]

    def test_its_start_is_settled_but_its_end_can_still_be_changed(self, page):
        sentences = page.text.count(self.SENTENCE)
        page.pause()
        page.backspace(len(self.SENTENCE))
        page.select_text("Badgers dig. ")
        page.backspace()
        learned = page.finish()
        assert (learned["Badgers"], learned["otters"]) == (1, sentences - 1)


class TestUndoneCorrection:
    @pytest.fixture
    def page(self):
        page = Page()
        page.type("Use a florp")
        page.pick("floor", Kind.CORRECTION)
        page.undo()
        page.select(len(page.text))
        return page

    @pytest.mark.parametrize(
        ("keys", "declined"), [(" ", ["florp"]), (", then", ["florp"]), ("s ", [])]
    )
    def test_it_is_declined_if_the_writer_goes_on_and_leaves_the_word(self, page, keys, declined):
        page.type(keys)
        assert page.notebook.declined == declined

    def test_a_paste_declines_nothing(self, page):
        page.paste(" here")
        assert page.notebook.declined == []

    def test_nor_does_typing_the_word_again_after_more_is_undone(self, page):
        page.undo()
        page.type("p ")
        assert page.notebook.declined == []

    def test_nor_does_a_correction_that_is_redone(self):
        page = Page()
        page.type("Use a florp")
        page.pick("florp again", Kind.CORRECTION)
        page.undo()
        page.redo()
        page.type("now")
        assert page.notebook.declined == []


def own_words(page):
    """A word is the writer's if they wrote most of its letters."""
    found = Counter()
    for chunk in re.finditer(r"\S+", page.text):
        owners = [
            page.owners[place] for place in range(*chunk.span()) if page.text[place].isalpha()
        ]
        if 2 * owners.count("w") > len(owners):
            found[chunk[0].strip(".,")] += 1
    return found


@pytest.mark.parametrize("seed", range(10))
def test_any_use_ends_with_the_writers_own_words_learned_once(seed):
    draw = random.Random(seed)
    for _ in range(10):
        use_at_random(page := Page(), draw)
        assert page.finish(is_whole=True) == own_words(page), page.text


def use_at_random(page, draw):
    # A text that is removed whole keeps its lessons, so a first line stays throughout.
    page.text, page.owners = heading, _ = "Re\n", "---"
    page.select(len(heading))

    def some_text():
        return draw.choice(WORDS) + draw.choice([" ", " ", ". ", ", ", "\n", ""])

    def place():
        return draw.randint(len(heading), len(page.text))

    def retrace():
        for _ in range(draw.randint(1, 8)):
            draw.choice([page.undo, page.undo, page.redo])()

    steps = [
        *[lambda: page.type(some_text())] * 3,
        lambda: page.paste(some_text()),
        lambda: page.pick(draw.choice(WORDS), draw.choice(list(Kind))),
        lambda: page.backspace(min(draw.randint(1, 6), page.position - len(heading))),
        lambda: page.select(place()),
        lambda: page.select(*sorted([place(), place()])),
        lambda: page.select(len(page.text)),
        page.pause,
        retrace,
    ]
    for _ in range(40):
        draw.choice(steps)()


def test_a_sentence_ends_where_its_own_language_says(page):
    page.type("Hallo. Ich komme am 3. Mai ")
    page.notebook.requests[-1][1](Answer([Suggestion("nach", Kind.WORD, language="de")]))
    page.pause()
    assert page.notebook.words == words("Hallo")
