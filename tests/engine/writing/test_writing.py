import pytest
from in_memory import Page

from wordpilot.engine import Kind, Suggestion
from wordpilot.engine.service.advisor import Answer


def answer(page, *words, request=-1):
    page.notebook.requests[request][1](Answer([Suggestion(word) for word in words]))


def shown(page):
    return [each and each.text for each in page.writing.chips.places]


@pytest.fixture
def page():
    page = Page()
    page.type("The o")
    answer(page, "otter", "old", "only")
    return page


def test_an_answer_for_an_earlier_text_is_dropped(page):
    page.type("tt")
    answer(page, "other", request=-2)
    assert (shown(page), page.writing.is_answered) == (["otter", "old", "only"], False)


def test_a_word_that_stays_on_offer_keeps_its_chip_until_the_next_word(page):
    page.type("l")
    answer(page, "old", "olive", "older")
    assert (shown(page), page.writing.chips.best.text) == (["olive", "old", "older"], "old")
    page.type("d ")
    answer(page, "older", "man", "old")
    assert shown(page) == ["older", "man", "old"]


@pytest.mark.parametrize(
    ("keys", "text"),
    [("", "The otter "), ("tt", "The otter "), ("l", "The ol"), (" o", "The o o")],
)
def test_a_chip_is_taken_only_while_it_fits(page, keys, text):
    page.type(keys)
    page.writing.pick(page.writing.chips.best)
    assert page.text == text


def test_the_chips_that_no_longer_fit_go_when_an_answer_is_late(page):
    page.type("l")
    page.writing.drop_misfits()
    assert shown(page) == [None, "old", None]


def test_only_a_snippet_shows_before_the_letters_to_wait_for():
    page = Page(letters_to_wait=2)
    page.type("x")
    page.notebook.requests[-1][1](
        Answer([Suggestion("Kisses", Kind.SNIPPET, "x"), Suggestion("xmas")])
    )
    assert shown(page) == ["Kisses", None, None]
    page.type("m")
    answer(page, "xmas")
    assert shown(page) == ["xmas", None, None]


def test_a_mark_takes_the_place_of_a_picks_space_unless_the_cursor_has_been_away(page):
    page.pick("otter")
    page.type(",")
    page.pick("too")
    page.select(0)
    page.select(len(page.text))
    page.type(".")
    assert page.text == "The otter, too ."


def test_a_phrase_stays_while_the_writer_types_along_it(page):
    page.notebook.requests[-1][1](Answer(phrase=["old", "bridge"]))
    page.type("ld b")
    assert page.writing.phrase.rest(page.surroundings) == (("bridge",), "ridge")
    page.type("o")
    page.backspace()
    assert page.writing.phrase.rest(page.surroundings) == ((), "")


def test_a_phrase_is_asked_for_only_at_the_end_of_a_line():
    page = Page(wants_phrases=True)
    page.paste("The  swims")
    page.select(len("The "))
    assert [request.wants_phrase for request, _ in page.notebook.requests] == [True, False]


@pytest.mark.parametrize(
    ("phrase", "keys", "text"),
    [
        ("much.", ".", "much. "),
        ("much.", "!", "much! "),
        ("much.", ", and", "much, and"),
        ("much,", ".\n", "much.\n"),
        ("much.", "...", "much... "),
        ("much?", "!", "much?! "),
        ("much.", ":)", "much. :)"),
        ("much.", ")", "much.) "),
        ("much.", " So", "much. So"),
        ("much.", "\n", "much.\n"),
        ("my notes.", ".txt", "my notes.txt"),
        ("at 5 p.m.", ",", "at 5 p.m., "),
        ("to Dr.", ",", "to Dr., "),
    ],
)
def test_a_typed_mark_takes_the_place_of_a_phrases_own(phrase, keys, text):
    page = Page()
    page.writing.insert(Suggestion(phrase, Kind.PHRASE, language="en"))
    page.type(keys)
    assert page.text == text
