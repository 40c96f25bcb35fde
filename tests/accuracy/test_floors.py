"""Floors under each source's accuracy, and proof that each floor can fail.

The texts were written for these tests, so the figures are the same on every Python. Each floor lies
a little under its figure. Raise it when a change raises the figure.
"""

from pathlib import Path
from statistics import mean

import pytest
from scorer import chips_of, is_offered, long_words, mended, score
from texts import lines_of
from tuning import assistant_with

from wordpilot.engine.evaluation.typist import Typist

EVERYDAY = list(lines_of(Path(__file__).with_name("everyday.txt")))
SPECIALIST = list(lines_of(Path(__file__).with_name("specialist.txt")))
BY_EAR = """apointment:appointment becos:because brekfast:breakfast cumfortable:comfortable
    diffrent:different enuff:enough fizical:physical hosbital:hospital kwestion:question
    langwidge:language medisin:medicine nessesary:necessary nolege:knowledge peeple:people
    resterant:restaurant sertain:certain sizzers:scissors stummick:stomach tomoro:tomorrow
    wensday:Wednesday""".split()
NO_PHRASES = (0.0, 0.0, 0.0)


def next_word(assistant):
    return score(chips_of(assistant), EVERYDAY, exact_case=True).top3


def keys_saved(assistant):
    return score(chips_of(assistant), EVERYDAY, exact_case=True).saved


def keys_saved_in_one_document(assistant):
    return score(chips_of(assistant), [" ".join(SPECIALIST)]).saved


def gain_from_learning(assistant):
    earlier, later = SPECIALIST[:7], SPECIALIST[7:]
    before = score(chips_of(assistant), later).saved
    assistant.learn("\n".join(earlier))
    return score(chips_of(assistant), later).saved - before


def slips_mended(assistant):
    return 100 * mean(mended(chips_of(assistant), [*long_words(EVERYDAY)] * 2))


def misspellings_mended(assistant):
    return 100 * mean(is_offered(chips_of(assistant), *pair.split(":")) for pair in BY_EAR)


FLOORS = {
    next_word: 40.9,
    keys_saved: 59.1,
    keys_saved_in_one_document: 50.6,
    gain_from_learning: 16.0,
    slips_mended: 97.5,
    misspellings_mended: 90.0,
}
NEURAL_FLOORS = {"top3": 52.5, "saved": 65.5}


@pytest.mark.parametrize("figure", FLOORS)
def test_the_tables_stay_above_the_floor(figure):
    with assistant_with({}) as assistant:
        assert figure(assistant) >= FLOORS[figure]


@pytest.mark.parametrize(
    ("figure", "name", "value"),
    [
        (next_word, "document.phrases", NO_PHRASES),
        (keys_saved, "predict.passed_over", 1.0),
        (keys_saved_in_one_document, "document.word", 0.0),
        (keys_saved_in_one_document, "document.phrases", NO_PHRASES),
        (gain_from_learning, "history.phrases", NO_PHRASES),
        (gain_from_learning, "usage.power", 0.0),
        (slips_mended, "speller.for_beginning", (0.0, 0.0)),
        (misspellings_mended, "speller.hopeless", 5.0),
    ],
)
def test_a_floor_fails_without_a_weight(figure, name, value):
    with assistant_with({name: value}) as assistant:
        assert figure(assistant) < FLOORS[figure]


def test_the_neural_model_stays_above_floors_that_the_tables_miss(real_assistant, english):
    neural, tables = (
        score(chips_of(assistant), EVERYDAY[:8], exact_case=True)
        for assistant in (real_assistant, english)
    )
    for name, floor in NEURAL_FLOORS.items():
        assert getattr(tables, name) < floor <= getattr(neural, name), name


@pytest.mark.parametrize("phrases", [False, True])
def test_the_scorer_agrees_with_a_typist_who_writes_through_the_engine(english, phrases):
    typist = Typist(english, overlook=0, phrases=phrases)
    for line in EVERYDAY:
        list(typist.type(line))
    words, first, shown, _ = map(sum, zip(*typist.typing.stretches, strict=True))
    tally = score(chips_of(english, phrases), EVERYDAY)
    assert (tally.words, tally.first, tally.shown) == (words, first, shown)
    assert tally.keys_saved == typist.typing.keys_saved
