"""Text in, suggestions out."""

from collections.abc import Callable
from copy import copy
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from wordpilot.engine.forecast import Source
from wordpilot.engine.gate import Gate
from wordpilot.engine.language import Language
from wordpilot.engine.neural import catalog
from wordpilot.engine.ngram.source import favour_compound_endings, first_forecast
from wordpilot.engine.personal.document import DocumentCache
from wordpilot.engine.personal.history import History
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.proofreading import doubtful_words
from wordpilot.engine.ranking import Ranking
from wordpilot.engine.suggestion import Kind, Suggestion
from wordpilot.engine.text.blocklist import Blocklist
from wordpilot.engine.text.context import ContextReader, split_compound, typed_word, window_start
from wordpilot.engine.text.edits import needs_space
from wordpilot.engine.text.words import APOSTROPHES, LONGEST_WORD, fold

if TYPE_CHECKING:
    from wordpilot.engine.neural.source import NeuralSource

# How likely a whole phrase must be. docs/figures.md has the measurements behind it.
PHRASE_CHANCE = 0.5
_LONGEST_PHRASE = 6


class Assistant:
    """Suggests words. Use each from one thread at a time, `use_neural` and `profile` apart."""

    def __init__(self, language: Language, blocklist: Blocklist, profile: Profile) -> None:
        self.language = language
        self.profile = profile
        self._model = language.model
        self._history = History(self._model, profile.store)
        self._history.catch_up()
        self._changes_seen = 0
        self._gate = Gate(language, blocklist, self._history)
        self._document = DocumentCache(self._model, self._history.usage.choices)
        self._neural: NeuralSource | None = None
        self._reader = ContextReader(english=language.is_english)
        # One forecast serves a whole word: its letters only narrow the choice.
        self._word: Ranking | None = None
        self._part: Ranking | None = None

    @classmethod
    def load(
        cls,
        model: str | PathLike[str] | None = None,
        neural: bool | str = False,
        profile: str | PathLike[str] | None = None,
    ) -> Self:
        """Load the tables at `model`, or the bundled ones.

        `neural` adds the largest downloaded neural model, or the one that it names,
        if the tables are English.
        What is learned is kept in the folder `profile`; without one, nothing is read or stored.
        """
        language = Language.load(None if model is None else Path(model))
        folder = None if profile is None else Path(profile)
        assistant = cls(language, Blocklist.bundled(), Profile(language, folder))
        if neural and language.is_english:
            assistant.use_neural(catalog.installed(None if neural is True else neural))
        return assistant

    def use_neural(self, model: catalog.NeuralModel | None, patience: float | None = None) -> None:
        """Load or drop the neural model. Another thread may go on suggesting meanwhile.

        With a `patience`, a key waits no more seconds than that before the n-grams answer alone.
        """
        self._neural = None
        self._word = self._part = None
        if model and self.language.is_english:
            from wordpilot.engine.neural.source import NeuralSource

            self._neural = NeuralSource(model, self._model.vocabulary, patience)
            self._word = self._part = None

    def suggest(self, text: str, count: int = 3) -> list[Suggestion]:
        """Give up to `count` words, best first, for a cursor at the end of `text`.

        Inside a word these are completions and corrections; anywhere else, the next word.
        """
        if count < 1 or not (begun := self._begin(text)):
            return []
        ranking, typed = begun
        words = ranking.best(typed, count)
        head, last_part = split_compound(typed)
        if self._lacks_possessive(typed, words):
            words = [f"{typed}s"] if self._gate.allows(f"{typed}s", ranking.context) else []
        elif head and last_part and not words:
            # Complete the part after the hyphen as if it were the next word.
            spaced = f"{ranking.context.text}{head[:-1]} "
            parts = self._part
            if parts is None or parts.context.text != spaced:
                parts = self._part = self._rank(spaced, imagined=True, after_hyphen=True)
            words = [
                ranking.style.dress(head, head) + part
                for part in parts.best(last_part, count)
                if fold(head + part) != fold(typed)
                # One letter joins few words, and those are also written as one: "e-mail".
                and (len(head) > 2 or self.language.spelling(fold(head[0] + part)))
                and self._gate.allows(head + part, ranking.context)
            ]
        suggestions = [
            Suggestion(word, Kind.WORD if fold(word).startswith(fold(typed)) else Kind.CORRECTION)
            for word in words
        ]
        if snippet := self._history.usage.choices.snippets.get(fold(typed)):
            suggestions.insert(0, Suggestion(snippet, Kind.SNIPPET))
        return suggestions[:count]

    def suggest_phrase(
        self, text: str, chance: float = PHRASE_CHANCE, wanted: Callable[[], bool] = lambda: True
    ) -> list[str]:
        """Give the next few words if together they are very likely, and otherwise none.

        The first is the whole of any word that is begun. This needs the neural model, and stops
        early once it is no longer `wanted`.
        """
        if not self._neural or not (begun := self._begin(text)):
            return []
        ranking, typed = begun
        before = ranking.context.text
        if not typed and needs_space(before):
            return []
        words: list[str] = []
        likelihood = 1.0
        while ranking.is_final and len(words) < _LONGEST_PHRASE:
            word, probability = ranking.favourite("" if words else typed)
            likelihood *= probability
            if likelihood < chance or not wanted():
                break
            words.append(word)
            self._begin_key()
            ranking = self._rank(f"{before}{' '.join(words)} ", imagined=True)
        return words if len(words) > 1 else []

    def learn(self, text: str) -> None:
        """Make the words and phrases of a finished text likelier from now on."""
        self.profile.learn(text)

    def doubts(self, text: str) -> list[tuple[int, int]]:
        """Give the start and end of each word in `text` that may be misspelled."""
        self._catch_up_with_profile()
        return list(doubtful_words(text, self.language, self._history.usage))

    def corrections(self, before: str, word: str, count: int = 5) -> list[str]:
        """Give the words that may be meant by the finished `word`, which follows `before`."""
        head, last_part = split_compound(word)
        if head and not self.doubts(head):
            return [head + part for part in self.corrections(f"{before}{head[:-1]} ", last_part)]
        self._begin_key()
        ranking = self._rank(before[window_start(len(before)) :], imagined=True)
        return ranking.corrections(word, count)

    def _begin(self, text: str) -> tuple[Ranking, str] | None:
        """Give the ranking for the word at the end of `text`, and its letters so far."""
        text = text[window_start(len(text)) :]
        typed = typed_word(text)
        if typed is None or len(typed) > LONGEST_WORD:
            return None
        self._begin_key()
        before = text.removesuffix(typed)
        if self._word is None or self._word.context.text != before:
            self._history.catch_up()
        self._catch_up_with_profile()
        ranking = self._word
        if ranking is None or ranking.context.text != before:
            ranking = self._rank(before)
        elif not ranking.is_final:
            ranking = self._rank(before).after(ranking, typed)
        self._word = ranking
        return ranking, typed

    def _lacks_possessive(self, typed: str, words: list[str]) -> bool:
        """The tables have "Anna's", but not that form of every name."""
        is_name = typed.endswith(tuple(APOSTROPHES)) and typed[:-1].istitle() and len(typed) > 2
        if not (is_name and self.language.is_english) or typed[-2] == "s":
            return False
        return not any(fold(word).startswith(fold(typed)) for word in words)

    def _catch_up_with_profile(self) -> None:
        """This copy's changes count at once, even in the middle of a word."""
        if self._changes_seen != (changes := self.profile.store.changes):
            self._changes_seen = changes
            self._history.catch_up()
            self._word = self._part = None
        if self._document.choices is not (choices := self._history.usage.choices):
            self._document = DocumentCache(self._model, choices)

    def _begin_key(self) -> None:
        if neural := self._neural:
            neural.begin_key()

    def _rank(self, before: str, *, imagined: bool = False, after_hyphen: bool = False) -> Ranking:
        # Text that is only imagined must not displace what has been read of the real text.
        reader = copy(self._reader) if imagined else self._reader
        document = copy(self._document) if imagined else self._document
        history = self._history
        sources: list[Source] = [history.refine_words, document.refine, history.refine_phrases]
        if (neural := self._neural) and not after_hyphen:
            sources.insert(-1, neural.refine)
        context = reader.read(before)
        forecast = first_forecast(self._model, context)
        for source in sources:
            source(context, forecast)
        if after_hyphen:
            favour_compound_endings(self._model, forecast)
        return Ranking(context, forecast, self.language, self._gate)
