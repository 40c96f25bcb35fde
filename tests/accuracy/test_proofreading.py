"""Floors under the proofreader, on text that was written and marked for this test."""

import runpy
from pathlib import Path

from proofread import findings_of, score
from texts import lines_of

from wordpilot.engine.proofread.evidence import Evidence

HERE = Path(__file__).parent
MARKED = list(lines_of(HERE / "marked.txt"))
CLEAN = list(lines_of(HERE / "everyday.txt", HERE / "specialist.txt"))


def test_the_tables_mend_most_errors(english):
    figures = score(findings_of(english), MARKED, english.lexicon.knows)
    assert figures.fixed_by_one > 92
    assert figures.real_fixed_by_three > 90
    assert figures.false < 10


def test_the_neural_model_keeps_to_the_same_floors(english, real_assistant):
    check, knows = findings_of(real_assistant), english.lexicon.knows
    assert score(check, MARKED, knows).fixed_by_one > 92
    assert score(check, CLEAN, knows).false_on_words < 3.5


def test_few_right_words_are_marked(english):
    assert score(findings_of(english), CLEAN, english.lexicon.knows).false_on_words < 3.5


def test_the_fitting_script_finds_what_tells_the_right_rival(english):
    tool = runpy.run_path(str(HERE.parents[1] / "tools" / "fit_proofreader.py"))
    cases = [case for _, case in tool["cases_in"](MARKED, english) if case]
    weights = Evidence(*tool["fit"]([case for case in cases if not case.is_misspelled], "tables"))
    assert weights.tables_here > 0 > weights.bias
    assert weights.neural_here == 0
