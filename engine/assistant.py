"""Text in, suggestions out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from wordpilot.engine.base.progress import Progress
from wordpilot.engine.language.choice import Naming, chosen_languages
from wordpilot.engine.neural import catalog
from wordpilot.engine.personal.pair import ProfilePair, open_profile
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
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.topic.topic import Topic

if TYPE_CHECKING:
    from wordpilot.engine.proofread.proofreader import Proofreader


class Assistant:
    """Suggests words. Use each from one thread at a time, `use_neural` and `profile` apart."""

    def __init__(self, lexicon: Lexicon, profile: Profile, weights: Weights | None = None) -> None:
        self.lexicon = lexicon
        self.profile = profile
        weights = weights or Weights()
        self._predictor = Predictor(lexicon, profile.store, weights)
        self._recall = Recall(profile, self._predictor.history, weights.recall)
        self._topic: Topic | None = None
        self._about: tuple[str, Topic | None] = "", None  # the last one that a call gave

    @classmethod
    def load(
        cls,
        model: str | PathLike[str] | None = None,
        neural: bool | str = False,
        profile: str | PathLike[str] | None = None,
        language: Naming = None,
        *,
        weights: Weights | None = None,
    ) -> "Assistant":
        """Load a `language` or a list of two, English by default. Tables at `model` count as one.

        `neural` adds the largest downloaded neural model, or the one that it names,
        if it knows the tables' language.
        What is learned is kept in the folder `profile`; without one, nothing is read or stored.
        """
        folder = None if profile is None else Path(profile)
        words = open_profile(chosen_languages(model, language), folder)
        if isinstance(words, ProfilePair):
            from wordpilot.engine.bilingual.assistant import Bilingual

            assistant: Assistant = Bilingual(words, weights)
        else:
            assistant = cls(words.lexicon, words, weights)
        if neural and assistant.lexicon.neural_pack.neural_models:
            assistant.use_neural(catalog.installed(None if neural is True else neural))
        return assistant

    @property
    def usage(self) -> Usage:
        """The writer's words and choices, as they are now."""
        self._predictor.catch_up()
        return self._predictor.history.usage

    def use_neural(self, model: catalog.NeuralModel | None, patience: float | None = None) -> None:
        """Load or drop the neural model. Another thread may go on suggesting meanwhile.

        With a `patience`, a key waits no more seconds than that before the n-grams answer alone.
        """
        is_fit = model and model.name in self.lexicon.pack.neural_models
        self._predictor.use_neural(model if is_fit else None, patience)

    def use_topic(self, topic: Topic | None) -> None:
        """Steer every call that has no `about` of its own. None also drops the last `about`."""
        self._topic, self._about = topic, ("", None)
        self._turn_to("")
        self._predictor.mixer.prepare_topic()

    def suggest(
        self, text: str, count: int = 3, phrases: bool = False, about: str = ""
    ) -> list[Suggestion]:
        """Give up to `count` words, best first, for a cursor at the end of `text`.

        Inside a word these are completions and corrections; anywhere else, the next word.
        With `phrases`, any but the first may go on with more words, or end in a mark.
        `about` is text that the writer is answering or writing about. It is never learned, and
        is read only when it differs from the last one.
        """
        self._turn_to(about)
        if count < 1:
            return []
        suggestions = self._predictor.suggest(text, count, phrases)
        if phrases:
            suggestions = with_own(suggestions, self._recall.phrases(text, count - 1), text, count)
        if snippet := snippet_at_end(text, self._predictor.history.usage.choices.snippets):
            suggestions.insert(0, snippet)
        return [replace(each, language=self.lexicon.pack.tag) for each in suggestions[:count]]

    def suggest_phrase(
        self,
        text: str,
        chance: float = PHRASE_CHANCE,
        wanted: Callable[[], bool] = lambda: True,
        about: str = "",
    ) -> list[str]:
        """Give the next few words if together they are very likely, and otherwise none.

        The first is the whole of any word that is begun. Any but the writer's own sentences
        need the neural model. It stops early once it is no longer `wanted`.
        """
        self._turn_to(about)
        if rest := self._recall.rest(text):
            return rest
        return self._predictor.sure_words(text, chance, wanted)

    def learn(self, text: str) -> None:
        """Make the words and phrases of a finished text likelier from now on."""
        self.profile.learn(text)

    def check(self, text: str, progress: Progress | None = None, about: str = "") -> list[Finding]:
        """Find the misspellings and wrong words in a finished text, in order."""
        self._turn_to(about)
        return self._proofreader.check(text, progress)

    def check_in_steps(
        self, text: str, start: int = 0, end: int | None = None
    ) -> Iterator[Finding | None]:
        """Check `text[start:end]`, with the rest as context. Each None ends a short step.

        Between steps the assistant is free for anything else, other checks included.
        """
        self._turn_to("")
        return self._proofreader.steps(text, start, len(text) if end is None else end)

    def interrupt_check(self) -> None:
        """From any thread, cut short the step that is running. The next one takes up its work."""
        if proofreader := vars(self).get("_proofreader"):
            proofreader.interrupt()

    def doubts(self, text: str, about: str = "") -> list[tuple[int, int]]:
        """Give the start and end of each misspelling that `check` finds, far more quickly."""
        self._turn_to(about)
        return self._proofreader.doubts(text)

    def corrections(self, before: str, word: str, count: int = 5, about: str = "") -> list[str]:
        """Give the words that may be meant by the finished `word`, which follows `before`."""
        self._turn_to(about)
        return self._proofreader.corrections(before, word, count) if count > 0 else []

    def _turn_to(self, about: str) -> None:
        if about:
            known, topic = self._about
            if about != known:
                from wordpilot.engine.topic.reader import TopicReader

                topic = TopicReader(about, self.lexicon.pack.abbreviations).read()
            self._about = about, topic  # The same object is then known at a glance.
        self._predictor.use_topic(self._about[1] if about else self._topic)

    @cached_property
    def _proofreader(self) -> "Proofreader":
        from wordpilot.engine.proofread.proofreader import Proofreader

        return Proofreader(self.lexicon, self._predictor)
