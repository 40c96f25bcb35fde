import os
from functools import partial

import psutil
import pytest

from wordpilot.engine.personal import teacher
from wordpilot.engine.personal.errands import Errands
from wordpilot.engine.spelling.lexicon import Lexicon

JOBS = """
import os

def look_up(word, lexicon):
    return os.getpid(), lexicon.spelling(word)

def die_abroad(home, trace, lexicon):
    if os.getpid() != home:
        trace.touch()
        os._exit(9)
    return "done at home"
"""


@pytest.fixture
def jobs(tmp_path, monkeypatch):
    (tmp_path / "errand_jobs.py").write_text(JOBS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.syspath_prepend(tmp_path)
    return __import__("errand_jobs")


@pytest.fixture
def errands():
    (errands := Errands(Lexicon.load())).call_helper()
    yield errands
    errands.dismiss_helper()


def test_the_helper_takes_a_share_and_answers_alike(jobs, errands):
    answers = {}
    while len(answers) < 2:
        results = [errands.add(partial(jobs.look_up, "london")) for _ in range(50)]
        answers |= dict(result() for result in results)
    assert list(answers.values()) == ["London", "London"]


def test_what_a_dead_helper_had_is_done_without_it(jobs, errands, tmp_path):
    while not (trace := tmp_path / "died").exists():
        assert errands.add(partial(jobs.die_abroad, os.getpid(), trace))() == "done at home"


def test_a_helper_changes_nothing_that_is_learned_and_ends(start, counted, monkeypatch):
    text = "Ask Oyelaran about teh kilnwash. My password is marmaladefox.\n" * 3
    (alone := start(None)).learn(text)
    others = psutil.Process().children()
    monkeypatch.setattr(teacher, "_WORTH_HELP", 1)
    (helped := start(None)).learn(text)
    assert counted(helped) == counted(alone)
    assert set(psutil.Process().children()) <= set(others)
