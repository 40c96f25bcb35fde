"""Ask the model for the next token, waiting for as long as it takes or only briefly."""

import time
from concurrent.futures import Future, ThreadPoolExecutor

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.base.errors import NeuralError
from wordpilot.engine.neural.network import Network, Tokens

_REMEMBERED = 12
# The model is given up when so many short passes in a row each take so many times the patience.
_SLOW_PASSES, _FAR_TOO_SLOW = 8, 8
_SHORT = 4  # tokens: a paste or a move of the cursor says nothing of the usual speed


class Runner:
    def __init__(self, network: Network, patience: float | None) -> None:
        """With a `patience` in seconds, a late pass goes on in the background for a later key."""
        self._network = network
        self._patience = patience
        self._thread = None if patience is None else ThreadPoolExecutor(1, "neural")
        self._answers: dict[Tokens, Future[Floats | None]] = {}
        self._newest: Tokens = ()
        self._deadline = 0.0
        self._slow_passes = 0

    def begin_key(self) -> None:
        """Start the time that all of one key's passes share."""
        newest = self._answers.get(self._newest)
        # Waiting again for a model that is behind would slow every key.
        is_behind = newest is not None and not newest.done()
        self._deadline = time.monotonic() + (0 if is_behind else self._patience or 0)

    def next_token(self, tokens: Tokens) -> Floats | None:
        """Give each token's probability of following `tokens`, or None if that is late."""
        if self._slow_passes >= _SLOW_PASSES:
            raise NeuralError(
                "The neural model is too slow on this computer, so it has been turned off. "
                "Suggestions go on without it."
            )
        answer = self._answers.pop(tokens, None)
        if answer is None or (tokens != self._newest and not _has_result(answer)):
            self._newest = tokens
            answer = self._start(tokens)
        self._answers[tokens] = answer
        if len(self._answers) > _REMEMBERED:
            del self._answers[next(iter(self._answers))]
        try:
            return answer.result(max(0, self._deadline - time.monotonic()))
        except TimeoutError:
            return None

    def _start(self, tokens: Tokens) -> Future[Floats | None]:
        if self._thread:
            return self._thread.submit(self._run, tokens)
        answer: Future[Floats | None] = Future()
        answer.set_result(self._run(tokens))
        return answer

    def _run(self, tokens: Tokens) -> Floats | None:
        # The thread's own time does not grow when other programs keep the processor busy.
        began, is_short = time.thread_time(), self._network.unread(tokens) <= _SHORT
        try:
            odds = self._network.next_token(tokens, wanted=lambda: tokens == self._newest)
        except OSError as error:
            raise NeuralError(f"The neural model cannot be read: {error.strerror}.") from error
        if self._patience and is_short and odds is not None:
            is_slow = time.thread_time() - began > _FAR_TOO_SLOW * self._patience
            self._slow_passes = self._slow_passes + 1 if is_slow else 0
        return odds


def _has_result(answer: Future[Floats | None]) -> bool:
    return answer.done() and answer.result() is not None
