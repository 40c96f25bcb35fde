import os
import subprocess
import sys
import threading
from functools import partial

import pytest

from wordpilot.engine import WordPilotError
from wordpilot.engine.base.child import Child

JOBS = """
import os, threading, time
from wordpilot.engine import WordPilotError
from wordpilot.engine.base.child import receive

def add_up(progress):
    return sum(map(len, iter(receive, None)))

def count(progress):
    print("noise", flush=True)
    os.write(1, b"more noise")
    for step in range(2):
        progress(step, 2, "Counting")
    return os.getpid()

def fail(error, progress):
    raise error

def fail_oddly(progress):
    raise ValueError(threading.Lock())

def die(progress):
    os._exit(9)

def linger(path, progress):
    path.touch()
    try:
        progress(0, 1, "Waiting")
        time.sleep(60)
    finally:
        path.unlink()
"""


@pytest.fixture
def jobs(tmp_path, monkeypatch):
    (tmp_path / "child_jobs.py").write_text(JOBS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.syspath_prepend(tmp_path)
    return __import__("child_jobs")


def test_progress_and_the_result_arrive_whatever_the_job_prints(jobs):
    steps = []
    assert Child(jobs.count).result(lambda *step: steps.append(step)) != os.getpid()
    assert steps == [(0, 2, "Counting"), (1, 2, "Counting")]


def test_a_job_receives_more_than_a_pipe_holds(jobs):
    child = Child(jobs.add_up)
    for value in ("a" * 1_000_000, "b", None):
        child.send(value)
    assert child.result() == 1_000_001


@pytest.mark.parametrize("error", [WordPilotError("No text."), MemoryError(), OSError(28, "Full")])
def test_an_error_is_raised_as_it_was(jobs, error):
    with pytest.raises(type(error)) as raised:
        Child(partial(jobs.fail, error)).result()
    assert str(raised.value) == str(error)


def test_an_error_that_cannot_be_sent_is_named(jobs):
    with pytest.raises(RuntimeError, match="ValueError"):
        Child(jobs.fail_oddly).result()


def test_a_death_gets_a_message(jobs):
    with pytest.raises(WordPilotError, match="stopped early"):
        Child(jobs.die).result()


def test_another_thread_stops_a_job_which_tidies_up(jobs, tmp_path):
    child = Child(partial(jobs.linger, tmp_path / "scrap"))
    with pytest.raises(WordPilotError, match="stopped early"):
        child.result(lambda *step: threading.Thread(target=child.stop).start())
    assert os.name == "nt" or not (tmp_path / "scrap").exists()


def test_a_script_needs_no_main_guard(jobs, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import child_jobs\nfrom wordpilot.engine.base.child import Child\n"
        "print(Child(child_jobs.count).result() > 0)"
    )
    assert subprocess.check_output([sys.executable, script], text=True) == "True\n"
