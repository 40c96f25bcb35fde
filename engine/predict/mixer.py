"""Mix the sources into one forecast. Only this file knows their order and their weights."""

from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.ngram.distribution import Distribution, Source
from wordpilot.engine.ngram.source import compound_endings, next_word
from wordpilot.engine.personal.document import DocumentCache
from wordpilot.engine.personal.history import History
from wordpilot.engine.personal.vetting import Vetting
from wordpilot.engine.predict.weights import Weights
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.context import Context, ContextReader
from wordpilot.engine.text.words import HYPHENS

if TYPE_CHECKING:
    from wordpilot.engine.neural.source import NeuralSource


@dataclass(frozen=True, slots=True)
class Forecast:
    context: Context
    odds: Distribution  # only the proportions matter
    is_final: bool = True  # false if the neural model was late: the next key asks again


class Mixer:
    def __init__(self, lexicon: Lexicon, history: History, weights: Weights) -> None:
        self.neural: NeuralSource | None = None
        self._lexicon = lexicon
        self._model = lexicon.model
        self._history = history
        self._weights = weights
        self._reader = ContextReader(lexicon.pack.abbreviations)
        self._document = self._new_document()

    def _new_document(self) -> DocumentCache:
        vetting = Vetting(self._lexicon, self._history.usage)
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
        if in_compound := before[-2:-1].isalnum() and before[-1] in HYPHENS:
            # The last part of a compound is much like a next word.
            before, neural = f"{before[:-1]} ", None

        context = reader.read(before)
        mixture = _Mixture(context, next_word(self._model, context))
        mixture.multiply(history.words)
        mixture.add(document.predict)
        if neural and (answer := neural.predict(context, prior := mixture.odds())):
            return Forecast(context, self._mix_neural(context, prior, answer))
        mixture.add(history.unlisted_words)
        mixture.add(history.phrases)
        if in_compound:
            mixture.add(partial(compound_endings, self._model), weights.compound_endings)
        return Forecast(context, mixture.odds(), is_final=not neural)

    def _mix_neural(
        self, context: Context, prior: Distribution, answer: Distribution
    ) -> Distribution:
        history, weights = self._history, self._weights
        mixture = _Mixture(context, np.zeros_like(prior.listed))
        mixture.add(lambda *_: prior, (1 - weights.neural_share) / float(prior.listed.sum()))
        mixture.add(lambda *_: answer, weights.neural_share)
        shares = answer.capital_shares
        if shares is not None:
            # Case is mixed as the odds are.
            words = slice(len(shares))
            usual = self._model.vocabulary.capital_shares[words]
            part = weights.neural_share * answer.listed[words] / mixture.odds().listed[words]
            shares = usual + (shares - usual) * part
        mixture.multiply(history.frequent_words)
        mixture.add(history.unlisted_words)
        mixture.add(history.phrases, weights.phrases_beside_neural)

        def narrow(typed: str) -> Distribution | None:
            sharper = answer.narrow(typed) if answer.narrow else None
            return sharper and self._mix_neural(context, prior, sharper)

        return replace(mixture.odds(), capital_shares=shares, narrow=narrow)


class _Mixture:
    """The odds so far, which each source sees as its prior. They alone change, to save copying."""

    def __init__(self, context: Context, listed: Floats) -> None:
        self._context = context
        self._listed = listed
        self._unlisted: dict[str, float] = {}
        self._spellings: dict[str, str] = {}
        self._learned: Floats | None = None
        self._prior = Distribution(listed.view(), None, self._unlisted, None, self._spellings)

    def odds(self) -> Distribution:
        prior = self._prior
        return Distribution(prior.listed, None, prior.unlisted, self._learned, prior.spellings)

    def multiply(self, source: Source) -> None:
        if factors := source(self._context, self._prior):
            total = np.einsum("i->", self._listed)  # thrice as fast as sum
            self._listed *= factors.listed
            self._listed *= total / np.einsum("i->", self._listed)

    def add(self, source: Source, weight: float = 1.0) -> None:
        if not (odds := source(self._context, self._prior)):
            return
        if odds.ids is not None:
            np.add.at(self._listed, odds.ids, weight * odds.listed)
        elif len(odds.listed):
            self._listed += weight * odds.listed
        for word, gain in odds.unlisted.items():
            self._unlisted[word] = self._unlisted.get(word, 0.0) + weight * gain
        if odds.learned is not None:
            gains = weight * odds.learned
            self._learned = gains if self._learned is None else gains + self._learned
        if odds.spellings:
            self._spellings.update({**odds.spellings, **self._spellings})
