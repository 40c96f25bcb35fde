"""Join one language's predictor, own sentences, topic and proofreader."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from wordpilot.engine.assistant import Assistant
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.neural import catalog
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.personal.recall import Recall
from wordpilot.engine.personal.usage import Usage
from wordpilot.engine.predict.own_sentences import with_own
from wordpilot.engine.predict.phrases import PHRASE_CHANCE
from wordpilot.engine.predict.predictor import Predictor
from wordpilot.engine.predict.snippets import snippet_at_end
from wordpilot.engine.predict.suggestion import Suggestion
from wordpilot.engine.predict.weights import Weights
from wordpilot.engine.proofread.finding import Finding
from wordpilot.engine.topic.topic import Topic

if TYPE_CHECKING:
    from wordpilot.engine.proofread.proofreader import Proofreader


class Monolingual(Assistant):
    def __init__(self, profile: Profile, weights: Weights | None = None) -> None:
        self.lexicon = lexicon = profile.lexicon
        self.profile = profile
        weights = weights or Weights()
        self._predictor = Predictor(lexicon, profile.store, weights)
        self._recall = Recall(profile, self._predictor.history, weights.recall)
        self._topic: Topic | None = None
        self._about: tuple[str, Topic | None] = "", None  # the last one that a call gave

    @property
    def usage(self) -> Usage:
        """The writer's words and choices, as they are now."""
        self._predictor.catch_up()
        return self._predictor.history.usage

    def use_neural(self, model: catalog.NeuralModel | None, patience: float | None = None) -> None:
        is_fit = model and model.name in self.lexicon.pack.neural_models
        self._predictor.use_neural(model if is_fit else None, patience)

    def share_neural(self, owner: "Monolingual") -> None:
        self._predictor.share_neural(owner._predictor)

    def use_topic(self, topic: Topic | None) -> None:
        self._topic, self._about = topic, ("", None)
        self._turn_to("")
        self._predictor.mixer.prepare_topic()

    def suggest(
        self, text: str, count: int = 3, phrases: bool = False, about: str = ""
    ) -> list[Suggestion]:
        self._turn_to(about)
        if count < 1:
            return []
        suggestions = self._predictor.suggest(text, count, phrases)
        if phrases:
            suggestions = with_own(suggestions, self._recall.phrases(text, count - 1), text, count)
        if snippet := snippet_at_end(text, self._predictor.history.usage.choices.snippets):
            suggestions.insert(0, snippet)
        tag = self.lexicon.pack.tag
        return [it if it.language else replace(it, language=tag) for it in suggestions[:count]]

    def probabilities(
        self, text: str, suggestions: Sequence[Suggestion], about: str = ""
    ) -> list[float | None]:
        from wordpilot.engine.predict.probabilities import probabilities

        self._turn_to(about)
        return probabilities(self._predictor, text, suggestions)

    def suggest_phrase(
        self,
        text: str,
        chance: float = PHRASE_CHANCE,
        wanted: Callable[[], bool] = lambda: True,
        about: str = "",
    ) -> list[str]:
        self._turn_to(about)
        if rest := self._recall.rest(text):
            return rest
        return self._predictor.sure_words(text, chance, wanted)

    def check(self, text: str, progress: Progress | None = None, about: str = "") -> list[Finding]:
        self._turn_to(about)
        return self._proofreader.check(text, progress)

    def check_in_steps(
        self, text: str, start: int = 0, end: int | None = None
    ) -> Iterator[Finding | None]:
        self._turn_to("")
        return self._proofreader.steps(text, start, len(text) if end is None else end)

    def interrupt_check(self) -> None:
        if proofreader := vars(self).get("_proofreader"):
            proofreader.interrupt()

    def doubts(self, text: str, about: str = "") -> list[tuple[int, int]]:
        self._turn_to(about)
        return self._proofreader.doubts(text)

    def corrections(self, before: str, word: str, count: int = 5, about: str = "") -> list[str]:
        self._turn_to(about)
        return self._proofreader.corrections(before, word, count) if count > 0 else []

    def _turn_to(self, about: str) -> None:
        if about:
            known, topic = self._about
            if about != known:
                from wordpilot.engine.topic.reader import TopicReader

                if not isinstance(about, str):
                    raise TypeError(f"`about` is the text itself, not {type(about).__name__}.")
                topic = TopicReader(about, self.lexicon.pack.abbreviations).read()
            self._about = about, topic  # The same object is then known at a glance.
        self._predictor.use_topic(self._about[1] if about else self._topic)

    @cached_property
    def _proofreader(self) -> "Proofreader":
        from wordpilot.engine.proofread.proofreader import Proofreader

        return Proofreader(self.lexicon, self._predictor)
