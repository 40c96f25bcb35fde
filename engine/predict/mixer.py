"""Mix the sources into one forecast. Only this file knows their order and their weights."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from wordpilot.engine.ngram.distribution import Distribution, Source
from wordpilot.engine.ngram.source import compound_endings, next_word
from wordpilot.engine.personal.document import DocumentCache
from wordpilot.engine.personal.history import History
from wordpilot.engine.personal.vetting import Vetting
from wordpilot.engine.predict.weights import Weights
from wordpilot.engine.spelling.language import Language
from wordpilot.engine.text.context import Context, ContextReader
from wordpilot.engine.text.words import HYPHENS

if TYPE_CHECKING:
    from wordpilot.engine.neural.source import NeuralSource

# A source, and how its distribution joins the prior that the stages before it have made.
_Stage = tuple[Source, Callable[[Distribution, Distribution], Distribution]]


@dataclass(frozen=True, slots=True)
class Forecast:
    context: Context
    odds: Distribution  # only the proportions matter
    is_final: bool = True  # false if the neural model was late: the next key asks again


class Mixer:
    def __init__(self, language: Language, history: History, weights: Weights) -> None:
        self.neural: NeuralSource | None = None
        self._language = language
        self._model = language.model
        self._history = history
        self._weights = weights
        self._reader = ContextReader(english=language.is_english)
        self._document = self._new_document()

    def _new_document(self) -> DocumentCache:
        vetting = Vetting(self._language, self._history.usage)
        return DocumentCache(self._model, vetting, self._weights.document)

    def begin_key(self) -> None:
        if neural := self.neural:
            neural.begin_key()

    def forecast(self, before: str, *, imagined: bool = False) -> Forecast:
        """Forecast the word after `before`. `imagined` text leaves the caches as they were."""
        history, neural, weights = self._history, self.neural, self._weights
        if self._document.exclusions.choices is not history.usage.choices:
            self._document = self._new_document()
        reader = copy(self._reader) if imagined else self._reader
        document = copy(self._document) if imagined else self._document
        last: list[_Stage] = [(history.unlisted_words, _add), (history.phrases, _add)]
        if before.endswith(tuple(HYPHENS)) and before[-2:-1].isalnum():
            # The last part of a compound is much like a next word.
            before, neural = f"{before[:-1]} ", None
            endings = partial(compound_endings, self._model)
            last.append((endings, partial(_add, weight=weights.compound_endings)))

        context = reader.read(before)
        first: list[_Stage] = [(history.words, _multiply), (document.predict, _add)]
        prior = _mix(context, next_word(self._model, context), first)
        if neural and (answer := neural.predict(context, prior)):
            return Forecast(context, self._mix_neural(context, prior, answer))
        return Forecast(context, _mix(context, prior, last), is_final=not neural)

    def _mix_neural(
        self, context: Context, prior: Distribution, answer: Distribution
    ) -> Distribution:
        history, weights = self._history, self._weights
        last: list[_Stage] = [
            (history.frequent_words, _multiply),
            (history.unlisted_words, _add),
            (history.phrases, partial(_add, weight=weights.phrases_beside_neural)),
        ]

        def narrow(typed: str) -> Distribution | None:
            sharper = answer.narrow(typed) if answer.narrow else None
            return sharper and self._mix_neural(context, prior, sharper)

        mixed = _mix(context, self._interpolate(prior, answer, weights.neural), last)
        return replace(mixed, narrow=narrow)

    def _interpolate(self, prior: Distribution, odds: Distribution, weight: float) -> Distribution:
        rest = (1 - weight) / float(prior.listed.sum())
        listed = weight * odds.listed + rest * prior.listed
        unlisted = {
            word: weight * odds.unlisted.get(word, 0.0) + rest * prior.unlisted.get(word, 0.0)
            for word in {**prior.unlisted, **odds.unlisted}
        }
        if (shares := odds.capital_shares) is not None:
            words = slice(len(shares))
            usual = self._model.vocabulary.capital_shares[words]
            shares = usual + (shares - usual) * (weight * odds.listed[words] / listed[words])
        spellings = {**prior.spellings, **odds.spellings}
        return Distribution(listed, None, unlisted, prior.learned, spellings, shares)


def _mix(context: Context, prior: Distribution, stages: Sequence[_Stage]) -> Distribution:
    for source, join in stages:
        if odds := source(context, prior):
            prior = join(prior, odds)
    return prior


def _multiply(prior: Distribution, factors: Distribution) -> Distribution:
    listed = prior.listed * factors.listed
    listed *= np.einsum("i->", prior.listed) / np.einsum("i->", listed)  # thrice as fast as sum
    return replace(prior, listed=listed)


def _add(prior: Distribution, odds: Distribution, weight: float = 1.0) -> Distribution:
    listed, unlisted, learned = prior.listed, dict(prior.unlisted), prior.learned
    if odds.ids is not None:
        np.add.at(listed := listed.copy(), odds.ids, weight * odds.listed)
    elif len(odds.listed):
        listed = listed + weight * odds.listed
    for word, gain in odds.unlisted.items():
        unlisted[word] = unlisted.get(word, 0.0) + weight * gain
    if odds.learned is not None:
        learned = weight * odds.learned + (0 if learned is None else learned)
    spellings = {**odds.spellings, **prior.spellings}
    return Distribution(listed, None, unlisted, learned, spellings, prior.capital_shares)
