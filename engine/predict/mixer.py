"""Mix the sources into one forecast. Only this file knows their order and their weights."""

from collections.abc import Sequence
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
from wordpilot.engine.predict.questions import question_mark
from wordpilot.engine.predict.weights import Weights
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.context import Context, ContextReader
from wordpilot.engine.text.edits import needs_space
from wordpilot.engine.text.words import HYPHENS

if TYPE_CHECKING:
    from wordpilot.engine.neural.source import NeuralSource
    from wordpilot.engine.topic.source import TopicSource
    from wordpilot.engine.topic.topic import Topic


@dataclass(frozen=True, slots=True)
class Forecast:
    context: Context
    odds: Distribution  # only the proportions matter
    is_final: bool = True  # false if the neural model was late: the next key asks again


class Mixer:
    def __init__(self, lexicon: Lexicon, history: History, weights: Weights) -> None:
        self.neural: NeuralSource | None = None
        self.topic: Topic | None = None
        self._topic_source: TopicSource | None = None
        self._lexicon = lexicon
        self._model = lexicon.model
        self._history = history
        share = lexicon.pack.neural_share
        self._weights = replace(weights, neural_share=share) if share else weights
        self._reader = ContextReader(lexicon.pack.abbreviations)
        self._document = self._new_document()

    def _new_document(self) -> DocumentCache:
        vetting = Vetting(self._lexicon, self._history.usage)
        return DocumentCache(self._model, vetting, self._weights.document)

    @property
    def topic_source(self) -> "TopicSource | None":
        """Give the source for the present topic. The last one is kept while there is none."""
        if self.topic is None:
            return None
        source, usage = self._topic_source, self._history.usage
        if not (
            source and source.topic is self.topic and source.exclusions.choices is usage.choices
        ):
            from wordpilot.engine.topic.source import TopicSource

            source = TopicSource(self.topic, Vetting(self._lexicon, usage), self._weights.topic)
            self._topic_source = source
        return source

    def prepare_topic(self) -> None:
        """Do now what the next key would wait for, and keep no earlier topic."""
        self._topic_source = self.topic_source

    def begin_key(self) -> None:
        if neural := self.neural:
            neural.begin_key()

    def look_ahead(self, context: Context, texts: Sequence[str]) -> list[Forecast]:
        """Forecast what would follow each text, in one pass; nothing without the neural model."""
        sources = neural.look_ahead(context, texts) if (neural := self.neural) else []
        return [self.glance(context, *each) for each in zip(texts, sources, strict=False)]

    def glance(self, context: Context, text: str, neural: Source = lambda *_: None) -> Forecast:
        """Forecast what would follow a text with no pass: `neural` stands in for the model."""
        before = context.text + " " * needs_space(context.text)
        return self.forecast(f"{before}{text} ", imagined=True, instead=neural)

    def forecast(
        self,
        before: str,
        *,
        imagined: bool = False,
        instead: Source | None = None,
    ) -> Forecast:
        """Forecast the word after `before`. `imagined` text leaves the caches as they were."""
        history, neural, weights = self._history, self.neural, self._weights
        if self._document.exclusions.choices is not history.usage.choices:
            self._document = self._new_document()
        reader = copy(self._reader) if imagined else self._reader
        document = copy(self._document) if imagined else self._document
        in_compound = before[-2:-1].isalnum() and before[-1] in HYPHENS
        # To the tables, the last part of a compound is much like a next word.
        context = reader.read(f"{before[:-1]} " if in_compound else before)
        if topic := self.topic_source:
            context = replace(context, about=topic.excerpt(before) if neural else "", vouched=topic)
        mixture = _Mixture(context, next_word(self._model, context))
        mixture.multiply(history.words)
        on_topic = topic.predict(context, mixture.odds()) if topic else None
        mixture.add(document.predict)
        mixture.add(partial(question_mark, self._model), weights.question_mark)
        mixture.add(lambda *_: on_topic)
        if in_compound:
            mixture.add(partial(compound_endings, self._model), weights.compound_endings)
        predict = neural and (instead or neural.predict)
        if predict and (answer := predict(replace(context, text=before), prior := mixture.odds())):
            odds, is_final = self._mix_neural(context, prior, answer, on_topic), True
        else:
            mixture.add(history.unlisted_words)
            mixture.add(history.phrases)
            odds, is_final = mixture.odds(), not neural
        if topic:
            odds = topic.narrowing(odds)
        if twins := self._lexicon.twins:
            odds = twins.preferred(odds, context.tokens[-1])
        return Forecast(context, odds, is_final)

    def _mix_neural(
        self,
        context: Context,
        prior: Distribution,
        answer: Distribution,
        on_topic: Distribution | None,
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
        mixture.add(lambda *_: on_topic, weights.topic.beside_neural)
        mixture.add(history.unlisted_words)
        mixture.add(history.phrases, weights.phrases_beside_neural)

        def narrow(typed: str) -> Distribution | None:
            sharper = answer.narrow(typed) if answer.narrow else None
            return sharper and self._mix_neural(context, prior, sharper, on_topic)

        return replace(mixture.odds(), capital_shares=shares, narrow=narrow)


def total_of(odds: Floats) -> float:
    """This is thrice as fast as `sum`."""
    return float(np.einsum("i->", odds))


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
            total = total_of(self._listed)
            self._listed *= factors.listed
            self._listed *= total / total_of(self._listed)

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
