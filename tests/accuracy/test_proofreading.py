"""Floors under the proofreader, on text that was written and marked for this test."""

from pathlib import Path

from proofread import findings_of, score
from texts import lines_of

HERE = Path(__file__).parent
MARKED = list(lines_of(HERE / "marked.txt"))
CLEAN = list(lines_of(HERE / "everyday.txt", HERE / "specialist.txt"))


def test_the_tables_mend_most_errors(english):
    figures = score(findings_of(english), MARKED, english.lexicon.knows)
    assert figures.fixed_by_one > 80
    assert figures.real_fixed_by_three > 75
    assert figures.false < 10


def test_the_neural_model_mends_more(english, real_assistant):
    tables, neural = (
        score(findings_of(each), MARKED, english.lexicon.knows)
        for each in (english, real_assistant)
    )
    assert neural.fixed_by_one >= max(90, tables.fixed_by_one)
    assert neural.false < 10


def test_few_right_words_are_marked(english):
    assert score(findings_of(english), CLEAN, english.lexicon.knows).false_on_words < 2.5
