"""The document cache: words and phrases that the writer has used already tend to come again."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.ngram.distribution import Distribution
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.personal.exclusions import Exclusions
from wordpilot.engine.text.case import is_telling
from wordpilot.engine.text.context import Context
from wordpilot.engine.text.words import fold, is_word

_PLAIN_FREQUENCY = 1e-3
_UNLISTED_FREQUENCY = 1e-6
# A word commoner than this keeps its usual case, whatever a heading did to it.
_COMMON = 1e-4


@dataclass(frozen=True, slots=True)
class DocumentWeights:
    word: float = 0.3
    word_prior: float = 100.0  # so many more tokens share that weight: short texts say less
    fit: float = 0.8  # how far a repeated word must still suit its place: 0 not at all, 1 fully
    half_distance: float = 150.0  # a token this far back weighs half as much as the last one
    too_near: float = 4.0  # the last few tokens are the least likely to come again at once
    phrases: tuple[float, ...] = (0.1, 0.3, 0.6)  # after the last one, two and three tokens
    phrase_prior: float = 3.0
    rarity: float = 0.45  # what followed a rare word recurs more than what followed "the"


class DocumentCache:
    def __init__(self, model: Model, exclusions: Exclusions, weights: DocumentWeights) -> None:
        self._weights = weights
        self._vocabulary = model.vocabulary
        self._unigrams = model.words.unigrams
        self._frequencies = model.frequencies
        self.exclusions = exclusions
        self._forget()

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._unlisted, twin._spellings = dict(self._unlisted), dict(self._spellings)
        return twin

    def predict(self, context: Context, prior: Distribution) -> Distribution:
        self._read(context.tokens)
        ids, weights = self._ids, self._weights
        size = len(self._vocabulary)
        listed = np.where(ids < size, ids, self._vocabulary.unknown) if self._unlisted else ids
        fit = (prior.listed[listed] / self._frequencies[listed]) ** weights.fit
        recency = _recency(1 << len(ids).bit_length(), weights)[-len(ids) :]
        gains = fit * recency * (weights.word / (recency.sum() + weights.word_prior))

        frequency = self._unigrams.item(ids[-1]) if ids[-1] < size else _UNLISTED_FREQUENCY
        rarity = (_PLAIN_FREQUENCY / frequency) ** weights.rarity
        followers = (ids[:-1] == ids[-1]).nonzero()[0] + 1
        for back, weight in enumerate(weights.phrases[: len(ids)], start=1):
            if back > 1:
                followers = followers[(followers >= back) & (ids[followers - back] == ids[-back])]
            if not len(followers):
                break
            gains[followers] += rarity * weight / (len(followers) + weights.phrase_prior)

        unlisted = {}
        if self._unlisted:
            totals = np.bincount(np.maximum(ids - (size - 1), 0), gains)[1:]
            unlisted = dict(zip(self._unlisted, totals.tolist(), strict=True))
        return Distribution(gains, listed, unlisted, spellings=dict(self._spellings))

    def _forget(self) -> None:
        self._tokens: list[str] = []
        self._ids = np.zeros(0, np.intp)  # words outside the vocabulary get ids past its end
        self._unlisted: dict[str, int] = {}
        self._spellings: dict[str, str] = {}

    def _read(self, tokens: list[str]) -> None:
        if tokens[: len(self._tokens)] != self._tokens:
            self._forget()
        new = tokens[len(self._tokens) :]
        found = {token: self._look_up(token) for token in set(new)}
        places = enumerate(map(found.__getitem__, new), len(self._tokens))
        added = [self._note(tokens, at, n, word) if word else n for at, (n, word) in places]
        self._ids = np.concatenate((self._ids, np.array(added, np.intp)))
        self._tokens = tokens

    def _look_up(self, token: str) -> tuple[int, str]:
        """Give its id, and its folded form if it is a word that may be offered."""
        word = fold(token) if is_word(token) else ""
        if word and self.exclusions.is_forgotten(word):
            return self._vocabulary.unknown, ""
        return self._vocabulary.find(token), word

    def _note(self, tokens: list[str], position: int, number: int, word: str) -> int:
        token = tokens[position]
        is_unlisted = number == self._vocabulary.unknown
        if word == token:
            self._spellings.pop(word, None)
        elif is_unlisted:
            if is_telling(tokens, position) or word not in self._unlisted:
                self._spellings[word] = token
        elif (
            self._unigrams.item(number) < _COMMON
            and is_telling(tokens, position)
            and not token.isupper()
        ):
            self._spellings[word] = token
        if is_unlisted:
            return self._unlisted.setdefault(word, len(self._vocabulary) + len(self._unlisted))
        return number


@cache
def _recency(count: int, weights: DocumentWeights) -> Floats:
    """Give the weights of the last so many tokens."""
    distances = np.arange(count - 1, -1, -1, dtype=np.float32)
    return distances / (distances + weights.too_near) / (1 + distances / weights.half_distance)
