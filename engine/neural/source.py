"""SmolLM2 as a source of predictions."""

from wordpilot.engine.forecast import Forecast
from wordpilot.engine.neural.catalog import NeuralModel
from wordpilot.engine.neural.network import Network, Tokens
from wordpilot.engine.neural.odds import WordOdds
from wordpilot.engine.neural.runner import Runner
from wordpilot.engine.neural.storage import prepare
from wordpilot.engine.neural.tokens import Translator
from wordpilot.engine.neural.unlisted import Finisher
from wordpilot.engine.ngram.table import Floats
from wordpilot.engine.ngram.vocabulary import Vocabulary
from wordpilot.engine.text.context import Context


class NeuralSource:
    def __init__(
        self, model: NeuralModel, vocabulary: Vocabulary, patience: float | None = None
    ) -> None:
        """`patience` is how many seconds a key may wait for the network; None is no limit."""
        prepare(model)
        self._translator = Translator(model.built, model.cache, vocabulary)
        self._runner = Runner(Network(model.built), patience)
        self._vocabulary = vocabulary

    def begin_key(self) -> None:
        self._runner.begin_key()

    def refine(self, context: Context, forecast: Forecast) -> None:
        prompt, space = self._translator.prompt(context.text)

        def after(tokens: Tokens) -> Floats | None:
            return self._runner.next_token(prompt + tokens)

        by_token = after(())
        if by_token is None:
            forecast.is_final = False
            return
        odds = WordOdds(forecast, self._vocabulary, self._translator, space, by_token)
        finisher = Finisher(self._vocabulary, self._translator, space)

        def narrow(forecast: Forecast, typed: str) -> None:
            odds.share_second_tokens(forecast, typed, after)
            finisher.add_word(forecast, typed, after)

        forecast.narrow = narrow
