"""The document cache: words and phrases that the writer has used already tend to come again."""

from dataclasses import dataclass
from typing import Self

import numpy as np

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
        listed = np.where(ids < size, ids, self._vocabulary.unknown)
        fit = (prior.listed[listed] / self._frequencies[listed]) ** weights.fit
        distances = np.arange(len(ids) - 1, -1, -1, dtype=np.float32)
        recency = (
            distances / (distances + weights.too_near) / (1 + distances / weights.half_distance)
        )
        gains = fit * recency * (weights.word / (recency.sum() + weights.word_prior))

        frequency = self._unigrams.item(ids[-1]) if ids[-1] < size else _UNLISTED_FREQUENCY
        rarity = (_PLAIN_FREQUENCY / frequency) ** weights.rarity
        followers = np.arange(1, len(ids))
        for back, weight in enumerate(weights.phrases[: len(ids)], start=1):
            followers = followers[(followers >= back) & (ids[followers - back] == ids[-back])]
            if not len(followers):
                break
            gains[followers] += rarity * weight / (len(followers) + weights.phrase_prior)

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
        added = [self._note(tokens, position) for position in range(len(self._tokens), len(tokens))]
        self._ids = np.concatenate((self._ids, np.array(added, np.intp)))
        self._tokens = tokens

    def _note(self, tokens: list[str], position: int) -> int:
        token = tokens[position]
        number = self._vocabulary.find(token)
        if not is_word(token):
            return number
        word = fold(token)
        if self.exclusions.is_forgotten(word):
            return self._vocabulary.unknown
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
