"""SmolLM2 as a source of predictions."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, partial

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.neural.catalog import NeuralModel
from wordpilot.engine.neural.leading import leading_words
from wordpilot.engine.neural.network import Network
from wordpilot.engine.neural.odds import Continuation, WordOdds
from wordpilot.engine.neural.rereader import Rereader
from wordpilot.engine.neural.runner import Runner
from wordpilot.engine.neural.session import Tokens
from wordpilot.engine.neural.storage import prepare
from wordpilot.engine.neural.tokens import Translator
from wordpilot.engine.neural.unlisted import complete
from wordpilot.engine.neural.weights import NeuralWeights
from wordpilot.engine.ngram.distribution import Distribution, Source
from wordpilot.engine.ngram.vocabulary import Vocabulary
from wordpilot.engine.text.context import Context
from wordpilot.engine.text.words import fold, standard

# A word is completed when so many letters are typed, and a chip would otherwise be empty.
_LETTERS = range(3, 17)
_FEW_WORDS = 3


class NeuralSource:
    def __init__(
        self,
        model: NeuralModel,
        vocabulary: Vocabulary,
        weights: NeuralWeights,
        patience: float | None = None,
    ) -> None:
        """`patience` is how many seconds a key may wait for the model; None is no limit."""
        prepare(model)
        self._translator = Translator(model.built, model.cache, vocabulary)
        self._network = Network(model.built)
        self._runner = Runner(self._network, patience)
        self._vocabulary = vocabulary
        self._weights = weights
        self.begin_key = self._runner.begin_key

    def for_words(self, vocabulary: Vocabulary) -> "NeuralSource":
        """Give one for a second language, which shares the network and what it has read."""
        twin = copy(self)
        twin._vocabulary, twin._translator = vocabulary, self._translator.for_words(vocabulary)
        return twin

    @cached_property
    def rereader(self) -> Rereader:
        """The proofreader's way to the network, which leaves the typing context's cache alone."""
        return Rereader(self._network.session, self._translator.encode)

    def predict(self, context: Context, prior: Distribution) -> Distribution | None:
        """Give None if the model is late."""
        prompt, space = self._translator.prompt(context.text, context.about)

        def after(tokens: Tokens) -> Floats | None:
            return self._runner.next_token(prompt + tokens)

        if (by_token := after(())) is None:
            return None
        words = WordOdds(prior, self._vocabulary, self._translator, space, by_token, self._weights)
        return self._narrowing(words.by_first_tokens(), words, space, after)

    def look_ahead(self, context: Context, texts: Sequence[str]) -> list[Source]:
        """Give a source of what follows each text, or none if there is no time for them."""
        prompt, space = self._translator.prompt(context.text, context.about)
        tokens = [self._translator.encode(space + standard(text)) for text in texts]
        return [partial(self._following, odds) for odds in self._runner.look_ahead(prompt, tokens)]

    def _following(self, by_token: Floats, context: Context, prior: Distribution) -> Distribution:
        return leading_words(by_token, self._vocabulary, self._translator, prior)

    def _narrowing(
        self, odds: Distribution, words: WordOdds | None, space: str, after: Continuation
    ) -> Distribution:
        """Let `odds` be narrowed. Second tokens are asked for once, and then `words` is None."""

        def narrow(typed: str) -> Distribution | None:
            if words and (sharper := words.by_second_tokens(typed, after)):
                return self._narrowing(sharper, None, space, after)
            if not (word := self._completion(odds, typed, space, after)):
                return None
            unlisted = {**odds.unlisted, fold(word): self._weights.completion}
            spellings = {**odds.spellings, fold(word): word}
            longer = replace(odds, unlisted=unlisted, spellings=spellings)
            return self._narrowing(longer, words, space, after)

        return replace(odds, narrow=narrow)

    def _completion(
        self, odds: Distribution, typed: str, space: str, after: Continuation
    ) -> str | None:
        vocabulary, folded = self._vocabulary, fold(typed)
        if len(typed) not in _LETTERS or "-" in folded:
            return None
        span = vocabulary.beginning_with(typed)
        if span.stop - span.start >= _FEW_WORDS or any(w.startswith(folded) for w in odds.unlisted):
            return None
        word = complete(space + standard(typed), self._translator, after, self._weights)
        return word if word and vocabulary.find(word) == vocabulary.unknown else None
