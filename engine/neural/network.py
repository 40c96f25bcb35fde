"""Follow the text that is being typed, computing only the tokens that are new."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path

import numpy as np

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.neural.layout import MAX_TOKENS
from wordpilot.engine.neural.session import UNSEEN, Cache, Session, Tokens

# A long text is read in pieces, between which a newer request can take over.
_PIECE = 32


class Network:
    def __init__(self, built: Path) -> None:
        self.session = Session(built)
        self._cache = Cache(self.session)

    def unread(self, tokens: Tokens) -> int:
        """Give how many of the last `tokens` a pass would have to compute."""
        return len(tokens) - self._known(tokens[:-1])

    def next_token(
        self, tokens: Tokens, wanted: Callable[[], bool] = lambda: True
    ) -> Floats | None:
        """Give each token's probability of following `tokens`, unless it is no longer `wanted`."""
        for start in range(len(tokens) - self.unread(tokens), len(tokens), _PIECE):
            if not wanted():
                return None
            *before, last = tokens[: start + _PIECE]
            (odds,) = self.look_ahead(tuple(before), [(last,)])
        return odds

    def look_ahead(self, prefix: Tokens, continuations: Sequence[Tokens]) -> list[Floats]:
        """Give the next token's odds after the prefix and each continuation, in one pass.

        They stand one behind another, each seeing only the prefix and itself, and share the tokens
        that they begin with. The first stays read, and its odds are exactly those of `next_token`.
        """
        ends = (each[:end] for each in continuations for end in range(1, len(each) + 1))
        paths = list(dict.fromkeys(ends))
        if len(continuations) > 1 and not self._known(prefix):
            self.next_token(prefix)  # A pass from the very start ignores the positions it is given.
        # An odd token takes another path through onnxruntime, which rounds differently. The odds
        # would then depend on how the text was typed. So one more is read again, or made up.
        start = self._known(prefix)
        if (len(prefix) - start + len(paths)) % 2:
            start, paths = (start - 1, paths) if start > 1 else (start, [*paths, paths[-1]])
        if len(prefix) + len(paths) > MAX_TOKENS:
            raise ValueError("the continuations do not fit behind the prefix")
        unread = len(prefix) - start
        bias = np.zeros((unread + len(paths), len(prefix) + len(paths)), np.float32)
        hidden = [[path[: len(other)] != other for other in paths] for path in paths]
        bias[unread:, len(prefix) :] = UNSEEN * np.array(hidden)
        tokens = prefix[start:] + tuple(path[-1] for path in paths)
        positions = [*range(start, len(prefix)), *(len(prefix) + len(path) - 1 for path in paths)]
        asked = [unread + paths.index(each) for each in continuations]
        asked += asked[: len(asked) % 2]
        self._cache.tokens = prefix[:start]
        odds = self._cache.run(tokens, np.array(positions), bias, asked)
        self._cache.tokens = prefix + continuations[0]
        return [each.copy() for each in odds[: len(continuations)]]

    def _known(self, tokens: Tokens) -> int:
        """Give how many of the first `tokens` have been read."""
        pairs = zip(self._cache.tokens, tokens, strict=False)
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
