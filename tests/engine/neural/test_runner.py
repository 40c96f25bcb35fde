import threading

import pytest

from wordpilot.engine.base.errors import NeuralError
from wordpilot.engine.neural import runner

PATIENCE = 5.0
SLOW = 20 * PATIENCE


class CostlyNetwork:
    """Takes no time, but puts each pass's cost on a clock of its own."""

    seconds = cost = new_tokens = 0

    def unread(self, tokens):
        return self.new_tokens

    def next_token(self, tokens, wanted):
        self.seconds += self.cost
        return tokens


@pytest.fixture
def type_words(monkeypatch):
    network = CostlyNetwork()
    monkeypatch.setattr(runner.time, "thread_time", lambda: network.seconds)

    def run(passes, patience=PATIENCE):
        asked = runner.Runner(network, patience)
        for number, (network.cost, network.new_tokens) in enumerate(passes):
            asked.begin_key()
            assert asked.next_token((number,)) == (number,)

    return run


def test_a_network_that_is_always_far_too_slow_is_given_up(type_words):
    with pytest.raises(NeuralError, match="too slow on this computer"):
        type_words([(SLOW, 1)] * 12)


@pytest.mark.parametrize(
    "passes",
    [
        pytest.param([(2 * PATIENCE, 1)] * 40, id="only-late"),
        pytest.param([(SLOW, 400)] * 40, id="pastes"),
        pytest.param(([(SLOW, 1)] * 5 + [(0, 1)]) * 8, id="slow-spells"),
    ],
)
def test_other_delays_are_borne(type_words, passes):
    type_words(passes)


def test_without_a_patience_any_speed_will_do(type_words):
    type_words([(SLOW, 1)] * 40, patience=None)


@pytest.mark.parametrize(("cost", "is_asked"), [(0.1 * PATIENCE, True), (0.9 * PATIENCE, False)])
def test_a_second_pass_is_spent_on_phrases_only_if_it_will_be_in_time(monkeypatch, cost, is_asked):
    network = CostlyNetwork()
    network.cost, network.look_ahead = cost, lambda prefix, each: [["a"], ["b"]]
    monkeypatch.setattr(runner.time, "thread_time", lambda: network.seconds)
    asked = runner.Runner(network, PATIENCE)
    asked.begin_key()
    asked.next_token((1,))
    assert asked.look_ahead((1,), [(2,), (3,)]) == [["a"], ["b"]] * is_asked
    asked.begin_key()
    assert asked.look_ahead((1,), [(2,), (3,)]) == [["a"], ["b"]]
    assert asked.next_token((1, 2)) == ["a"]


def test_a_further_pass_that_would_be_late_is_not_waited_for(monkeypatch):
    network, may_end = CostlyNetwork(), threading.Event()
    network.cost = 0.9 * PATIENCE
    monkeypatch.setattr(runner.time, "thread_time", lambda: network.seconds)
    asked = runner.Runner(network, PATIENCE)
    asked.begin_key()
    asked.next_token((1,))
    network.next_token = lambda tokens, wanted: may_end.wait(PATIENCE / 2) or tokens
    assert asked.next_token((1, 2)) is None
    may_end.set()
