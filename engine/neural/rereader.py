"""Read finished text on the loaded session, in short passes and with a cache of its own."""

from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

import numpy as np

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.neural.layout import MAX_TOKENS
from wordpilot.engine.neural.session import UNSEEN, Cache, Interrupted, Session, Tokens

Result = TypeVar("Result")
Steps = Generator[None, None, Result]  # pauses where other work may come first
Branch = tuple[int, Tokens]  # how many of a text's tokens it follows, and its own

_PASS = 32  # tokens
LONGEST_TEXT = MAX_TOKENS - 2 * _PASS
LONGEST_BRANCH = _PASS
_LEAST = 1e-20


class Rereader:
    def __init__(self, session: Session, encode: Callable[[str], Tokens]) -> None:
        self.encode = lru_cache(1 << 12)(encode)
        self._cache = Cache(session)
        self.interrupt = self._cache.interrupt  # The pass is then run again.

    def read(
        self, text: Tokens, asked: set[tuple[int, int]]
    ) -> Steps[dict[tuple[int, int], float]]:
        """Give the log probability of each `asked` token after so many of the text's."""
        found = {}
        for start in range(0, len(text), _PASS):
            piece = text[start : start + _PASS]
            positions = start + np.arange(len(piece))
            bias = np.zeros((len(piece), start + len(piece)), np.float32)
            odds = yield from self._pass(text[:start], piece, positions, bias)
            self._cache.tokens = text[: start + _PASS]
            for depth, token in asked:
                if start < depth <= start + len(piece):
                    found[depth, token] = float(np.log(odds[depth - start - 1, token] + _LEAST))
            del odds
            yield
        return found

    def follow(self, text: Tokens, branches: Sequence[Branch]) -> Steps[dict[Branch, Floats]]:
        """Give the log probability of each token of each branch, but for its first."""
        found: dict[Branch, Floats] = {}
        # From the end, since a pass overwrites the cache behind its deepest branch.
        waiting = sorted(set(branches))
        while waiting:
            batch = [waiting.pop()]
            while waiting and sum(len(own) - 1 for _, own in [*batch, waiting[-1]]) <= _PASS:
                batch.append(waiting.pop())
            found |= yield from self._follow(text[: batch[0][0]], batch)
            yield
        return found

    def _follow(self, prefix: Tokens, batch: list[Branch]) -> Steps[dict[Branch, Floats]]:
        tokens = tuple(token for _, own in batch for token in own[:-1])
        following = [token for _, own in batch for token in own[1:]]
        ends = np.cumsum([len(own) - 1 for _, own in batch])
        bias = np.full((len(tokens), len(prefix) + len(tokens)), UNSEEN, np.float32)
        positions = np.zeros(len(tokens), np.intp)
        for (depth, own), end in zip(batch, ends, strict=True):
            rows = slice(end - len(own) + 1, end)
            bias[rows, :depth] = bias[rows, len(prefix) :][:, rows] = 0
            positions[rows] = depth + np.arange(len(own) - 1)
        logs = np.zeros(0)
        if tokens:
            odds = yield from self._pass(prefix, tokens, positions, bias)
            logs = np.log(odds[range(len(tokens)), following] + _LEAST)
        return dict(zip(batch, np.split(logs, ends), strict=False))

    def _pass(
        self, prefix: Tokens, tokens: Tokens, positions: Integers, bias: Floats
    ) -> Steps[Floats]:
        cache = self._cache
        while True:
            with suppress(Interrupted):
                if cache.tokens[: len(prefix)] != prefix:  # Another check has run meanwhile.
                    cache.tokens = ()
                    square = np.zeros((len(prefix), len(prefix)), np.float32)
                    cache.run(prefix, np.arange(len(prefix)), square, [-1])
                cache.tokens = prefix
                return cache.run(tokens, positions, bias, range(len(tokens)))
            yield
