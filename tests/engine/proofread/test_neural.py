from itertools import pairwise
from math import log

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wordpilot.engine import Assistant
from wordpilot.engine.neural.network import Network
from wordpilot.engine.neural.rereader import Rereader

TEXT = tuple(range(5, 45))
BRANCHES = [(3, (7, 8, 9)), (39, (4, 5)), (20, (6,)), *((n, (n, 2, 3, 4)) for n in range(1, 30))]
PARTS = [*"a the to gether with out alot teh x-teh teh's there , . 日 9".split(), "\n"]
LETTER = "They forgot there tickets, and the ferry was to late \ud800 for my freind."


@pytest.fixture
def network(installed_neural):
    return Network(installed_neural.built)


@pytest.fixture
def neural(installed_neural):
    return Assistant.load(neural=True)


def finish(steps, between=lambda: None):
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            return stop.value
        between()


def scores(rereader, between=lambda: None):
    asked = {(depth, own[0]) for depth, own in BRANCHES}
    firsts = finish(rereader.read(TEXT, asked), between)
    rests = finish(rereader.follow(TEXT, BRANCHES), between)
    return [firsts[depth, own[0]] + rests[depth, own].sum() for depth, own in BRANCHES]


def test_a_branch_scores_as_it_would_alone(network):
    alone = [
        sum(log(network.next_token(TEXT[:depth] + own[:n])[token]) for n, token in enumerate(own))
        for depth, own in BRANCHES
    ]
    assert scores(Rereader(network.session, str)) == pytest.approx(alone, abs=0.1)


def test_stopped_passes_and_other_readings_change_nothing(network):
    rereader, turns = Rereader(network.session, str), []
    undisturbed = scores(rereader)

    def disturb():
        turns.append(len(turns))
        if len(turns) % 2:
            finish(rereader.read(TEXT[::-1], set()))
            rereader.interrupt()

    assert scores(rereader, disturb) == pytest.approx(undisturbed, abs=0.1)
    calm = []
    scores(Rereader(network.session, str), lambda: calm.append(None))
    assert len(turns) > len(calm)


def test_the_typing_context_stays_read(network):
    typed = (9, 8, 7, 6, 5, 4)
    before = network.next_token(typed)
    scores(Rereader(network.session, str))
    assert network.unread(typed) == 1
    assert network.next_token(typed) == pytest.approx(before, abs=1e-6)


def test_a_check_goes_on_after_keys_and_interruptions(neural):
    whole, findings = neural.check(LETTER), []
    for number, step in enumerate(neural.check_in_steps(LETTER)):
        findings += [step] if step else []
        if number % 2:
            neural.interrupt_check()
            neural.suggest("The ferry ")
    assert findings == whole
    assert LETTER[whole[-1].start : whole[-1].end] == "freind"


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=st.lists(st.sampled_from(PARTS), max_size=20).map(" ".join))
def test_corrections_that_touch_each_other_give_findings_that_do_not(neural, text):
    findings = neural.check(text)
    assert all(one.end <= other.start for one, other in pairwise(findings))
    assert all(text[each.start : each.end] not in each.corrections for each in findings)
