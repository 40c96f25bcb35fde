"""Turn the model's odds for tokens into odds for whole words.

One pass serves a whole word. Each word gets the probability of its first token, shared with the
other words that begin with that token in the proportions of the prior.
"""

from collections.abc import Callable

import numpy as np

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.neural.session import Tokens
from wordpilot.engine.neural.tokens import Translator
from wordpilot.engine.neural.weights import NeuralWeights
from wordpilot.engine.ngram.distribution import Distribution
from wordpilot.engine.ngram.vocabulary import Vocabulary
from wordpilot.engine.text.case import with_capital

# When so few words are left, the chips show them all anyway.
_FEW = 3
_LEAST_LEFT = 0.01

# Gives the odds of the token after these ones, which follow the context; None if they are late.
Continuation = Callable[[Tokens], Floats | None]


class WordOdds:
    """Arrays have a row for lower case and one for capitals, and a column for each word."""

    def __init__(
        self,
        prior: Distribution,
        vocabulary: Vocabulary,
        translator: Translator,
        space: str,
        by_token: Floats,
        weights: NeuralWeights,
    ) -> None:
        self._vocabulary = vocabulary
        self._translator = translator
        self._weights = weights
        self._unlisted = list(prior.unlisted)
        self._first, self._second = translator.openings[space]
        count, total = vocabulary.word_count, prior.listed.sum()
        words, self._others = prior.listed[:count] / total, prior.listed[count:] / total
        shares = vocabulary.capital_shares[:count]
        if self._unlisted:
            capitals = [with_capital(prior.spellings.get(word, word)) for word in self._unlisted]
            openings = [translator.opening(space + form) for form in self._unlisted + capitals]
            first, second = np.array(openings).T.reshape(2, 2, -1)
            self._first = np.hstack((self._first, first))
            self._second = np.hstack((self._second, second))
            words = np.append(words, np.fromiter(prior.unlisted.values(), np.float32) / total)
            shares = np.append(shares, np.full(len(capitals), 0.5, np.float32))
        shares = shares.clip(weights.least_case_share, 1 - weights.least_case_share)
        self._claims = np.stack((words * (1 - shares), words * shares))
        self._scale = words**weights.prior_power
        self._by_token = by_token
        self._odds = self._share(by_token, self._first, self._claims)

    def by_first_tokens(self) -> Distribution:
        return self._distribution(self._odds)

    def by_second_tokens(self, typed: str, after: Continuation) -> Distribution | None:
        """If the likeliest words that begin with `typed` share a token, ask what follows it."""
        span = self._vocabulary.beginning_with(typed)
        if span.stop - span.start <= _FEW:
            return None
        odds, first = self._odds[:, span].ravel(), self._first[:, span].ravel()
        likely = np.flatnonzero(odds >= odds.max() * 1e-3)
        tokens, groups = np.unique(first[likely], return_inverse=True)
        best = np.zeros(len(tokens), np.float32)
        np.maximum.at(best, groups, odds[likely])
        doubts = np.bincount(groups, odds[likely]) - best
        token = int(tokens[doubts.argmax()])
        if doubts.max() < self._weights.doubt * odds.sum() or (by_token := after((token,))) is None:
            return None
        by_token = np.append(by_token, by_token @ self._translator.ends_word)
        sharing, odds = self._first == token, self._odds.copy()
        shared = self._share(by_token, self._second[sharing], self._claims[sharing])
        odds[sharing] = self._by_token[token] * shared
        return self._distribution(odds)

    def _distribution(self, by_case: Floats) -> Distribution:
        count, odds = self._vocabulary.word_count, by_case.sum(axis=0) + 1e-30
        shares = by_case[1, :count] / odds[:count]
        odds *= self._scale * odds**-self._weights.prior_power
        unlisted = dict(zip(self._unlisted, odds[count:].tolist(), strict=True))
        # Marks, numbers and unknown words share what is left, as they do in the prior.
        left = max(1 - float(odds.sum()), _LEAST_LEFT) / float(self._others.sum())
        listed = np.append(odds[:count], left * self._others)
        return Distribution(listed, unlisted=unlisted, capital_shares=shares)

    def _share(self, by_token: Floats, tokens: Integers, claims: Floats) -> Floats:
        """Divide each token's probability among the words that have it, by their claims."""
        claimed = np.bincount(tokens.ravel(), claims.ravel(), len(by_token)).astype(np.float32)
        shared: Floats = claims * (by_token / (claimed + self._weights.unlisted_claim)).take(tokens)
        return shared
