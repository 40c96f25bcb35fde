"""Text in, suggestions out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path

from wordpilot.engine.base.progress import Progress
from wordpilot.engine.language.choice import Naming, chosen_languages
from wordpilot.engine.neural import catalog
from wordpilot.engine.personal.pair import ProfilePair, open_profile
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.predict.phrases import PHRASE_CHANCE
from wordpilot.engine.predict.suggestion import Suggestion
from wordpilot.engine.predict.weights import Weights
from wordpilot.engine.proofread.finding import Finding
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.topic.topic import Topic


class Assistant(ABC):
    """Suggests words. Use each from one thread at a time, `use_neural` and `profile` apart."""

    lexicon: Lexicon
    profile: Profile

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
        from wordpilot.engine.assistants.monolingual import Monolingual

        folder = None if profile is None else Path(profile)
        words = open_profile(chosen_languages(model, language), folder)
        if isinstance(words, ProfilePair):
            from wordpilot.engine.assistants.bilingual import Bilingual

            assistant: Assistant = Bilingual(words, weights)
        else:
            assistant = Monolingual(words, weights)
        if neural and assistant.lexicon.neural_pack.neural_models:
            assistant.use_neural(catalog.installed(None if neural is True else neural))
        return assistant

    @abstractmethod
    def use_neural(self, model: catalog.NeuralModel | None, patience: float | None = None) -> None:
        """Load or drop the neural model. Another thread may go on suggesting meanwhile.

        With a `patience`, a key waits no more seconds than that before the n-grams answer alone.
        """

    @abstractmethod
    def use_topic(self, topic: Topic | None) -> None:
        """Steer every call that has no `about` of its own. None also drops the last `about`."""

    @abstractmethod
    def suggest(
        self, text: str, count: int = 3, phrases: bool = False, about: str = ""
    ) -> list[Suggestion]:
        """Give up to `count` words, best first, for a cursor at the end of `text`.

        Inside a word these are completions and corrections; anywhere else, the next word.
        With `phrases`, any but the first may go on with more words, or end in a mark.
        `about` is text that the writer is answering or writing about. It is never learned, and
        is read only when it differs from the last one.
        """

    @abstractmethod
    def probabilities(
        self, text: str, suggestions: Sequence[Suggestion], about: str = ""
    ) -> list[float | None]:
        """Give the chance of each being what is meant, if a word is, at the end of `text`.

        They are shares of all words, not of those given. None stands for what the model has no
        odds for, such as a snippet.
        """

    @abstractmethod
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

    def learn(self, text: str) -> None:
        """Make the words and phrases of a finished text likelier from now on."""
        self.profile.learn(text)

    @abstractmethod
    def check(self, text: str, progress: Progress | None = None, about: str = "") -> list[Finding]:
        """Find the misspellings and wrong words in a finished text, in order."""

    @abstractmethod
    def check_in_steps(
        self, text: str, start: int = 0, end: int | None = None
    ) -> Iterator[Finding | None]:
        """Check `text[start:end]`, with the rest as context. Each None ends a short step.

        Between steps the assistant is free for anything else, other checks included.
        """

    @abstractmethod
    def interrupt_check(self) -> None:
        """From any thread, cut short the step that is running. The next one takes up its work."""

    @abstractmethod
    def doubts(self, text: str, about: str = "") -> list[tuple[int, int]]:
        """Give the start and end of each misspelling that `check` finds, far more quickly."""

    @abstractmethod
    def corrections(self, before: str, word: str, count: int = 5, about: str = "") -> list[str]:
        """Give the words that may be meant by the finished `word`, which follows `before`."""
