"""Ask the model for the next token, waiting for as long as it takes or only briefly."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.base.errors import NeuralError
from wordpilot.engine.neural.layout import MAX_TOKENS
from wordpilot.engine.neural.network import Network
from wordpilot.engine.neural.session import Tokens

_REMEMBERED = 12
# The model is given up when so many short passes in a row each take so many times the patience.
_SLOW_PASSES, _FAR_TOO_SLOW = 8, 8
_SHORT = 4  # tokens: a paste or a move of the cursor says nothing of the usual speed
# A key waits for a further pass, or one for phrases, only within this share of the patience.
_FURTHER_TIME = 0.63

_Result = TypeVar("_Result")


class Runner:
    def __init__(self, network: Network, patience: float | None) -> None:
        """With a `patience` in seconds, a late pass goes on in the background for a later key."""
        self._network = network
        self._patience = patience
        self._thread = None if patience is None else ThreadPoolExecutor(1, "neural")
        self._answers: dict[Tokens, Future[Floats | None]] = {}
        self._newest: Tokens = ()
        self._deadline = self._further_deadline = 0.0
        self._slow_passes = 0
        self._last_pass: Future[Any] | None = None
        self._pass_seconds = 0.0  # of the last short one
        self._key_has_passed = False

    def begin_key(self) -> None:
        """Start the time that all of one key's passes share."""
        # Waiting again for a model that is behind would slow every key.
        is_behind = self._last_pass is not None and not self._last_pass.done()
        # On Windows, the monotonic clock moves in steps of 16 ms.
        now, patience = time.perf_counter(), 0 if is_behind else self._patience or 0
        self._deadline, self._further_deadline = now + patience, now + _FURTHER_TIME * patience
        self._key_has_passed = False

    def next_token(self, tokens: Tokens) -> Floats | None:
        """Give each token's probability of following `tokens`, or None if that is late."""
        if self._slow_passes >= _SLOW_PASSES:
            raise NeuralError(
                "Smarter suggestions are too slow on this computer, so they have been turned off. "
                "Basic ones go on."
            )
        answer = self._answers.pop(tokens, None)
        if answer is None or (tokens != self._newest and not _has_result(answer)):
            if not self._has_time():
                self._deadline = 0.0  # It runs all the same, for the next key.
            elif self._key_has_passed:
                self._deadline = self._further_deadline
            self._newest = tokens
            answer = self._start(partial(self._run, tokens))
        self._remember(tokens, answer)
        return self._wait(answer)

    def look_ahead(self, prefix: Tokens, continuations: Sequence[Tokens]) -> list[Floats]:
        """Give the next token's odds after each continuation; nothing if time or room is short.

        The first answer is exactly the one that the next word needs, if that one is picked.
        """
        if not self._has_time() or len(prefix) + sum(map(len, continuations)) >= MAX_TOKENS:
            return []
        self._deadline = min(self._deadline, self._further_deadline)
        if len(continuations) == 1:
            odds = self.next_token(prefix + continuations[0])
            return [] if odds is None else [odds]
        found = self._wait(self._start(partial(self._network.look_ahead, prefix, continuations)))
        if found:
            first: Future[Floats | None] = Future()
            first.set_result(found[0])
            self._remember(prefix + continuations[0], first)
        return found or []

    def _remember(self, tokens: Tokens, answer: Future[Floats | None]) -> None:
        self._answers[tokens] = answer
        if len(self._answers) > _REMEMBERED:
            del self._answers[next(iter(self._answers))]

    def _has_time(self) -> bool:
        if self._patience is None:
            return True
        if not self._key_has_passed:
            return self._deadline > time.perf_counter()
        return (
            min(self._deadline, self._further_deadline) > time.perf_counter() + self._pass_seconds
        )

    def _start(self, run: Callable[[], _Result]) -> Future[_Result]:
        answer: Future[_Result] = Future()
        if self._thread:
            answer = self._thread.submit(run)
        else:
            answer.set_result(run())
        self._last_pass, self._key_has_passed = answer, True
        return answer

    def _wait(self, answer: Future[_Result]) -> _Result | None:
        try:
            return answer.result(max(0, self._deadline - time.perf_counter()))
        except TimeoutError:
            return None

    def _run(self, tokens: Tokens) -> Floats | None:
        # The thread's own time does not grow when other programs keep the processor busy.
        began, is_short = time.thread_time(), self._network.unread(tokens) <= _SHORT
        odds = self._network.next_token(tokens, wanted=lambda: tokens == self._newest)
        if self._patience and is_short and odds is not None:
            self._pass_seconds = time.thread_time() - began
            is_slow = self._pass_seconds > _FAR_TOO_SLOW * self._patience
            self._slow_passes = self._slow_passes + 1 if is_slow else 0
        return odds


def _has_result(answer: Future[Floats | None]) -> bool:
    return answer.done() and answer.result() is not None
