"""Text in, suggestions out."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from wordpilot.engine.forecast import Source
from wordpilot.engine.neural import catalog
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.ngram.source import favour_compound_endings, first_forecast
from wordpilot.engine.personal.document import DocumentCache
from wordpilot.engine.personal.history import History
from wordpilot.engine.ranking import Ranking
from wordpilot.engine.text.blocklist import Blocklist
from wordpilot.engine.text.context import ContextReader, split_compound, typed_word, window_start
from wordpilot.engine.text.edits import needs_space
from wordpilot.engine.text.words import LONGEST_WORD, fold

if TYPE_CHECKING:
    from wordpilot.engine.neural.source import NeuralSource

BUNDLED_MODEL = Path(str(files("wordpilot.models") / "english.msgpack"))

# How likely a whole phrase must be. docs/figures.md has the measurements behind it.
PHRASE_CHANCE = 0.5
_LONGEST_PHRASE = 6


@dataclass(frozen=True, slots=True)
class Suggestion:
    text: str  # one word, cased for its place


class Assistant:
    """Suggests words. Use each instance from one thread at a time, `use_neural` apart."""

    def __init__(self, model: Model, blocklist: Blocklist, history: History) -> None:
        self._model = model
        self._blocklist = blocklist
        self._history = history
        self._document = DocumentCache(model)
        self._neural: NeuralSource | None = None
        self._reader = ContextReader()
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

        `neural` adds the largest downloaded neural model, or the one that it names.
        What is learned is kept in the folder `profile`; without one, nothing is read or stored.
        """
        tables = Model.load(BUNDLED_MODEL if model is None else Path(model))
        history = History(tables.vocabulary, None if profile is None else Path(profile))
        assistant = cls(tables, Blocklist.bundled(), history)
        if neural:
            assistant.use_neural(catalog.installed(None if neural is True else neural))
        return assistant

    def use_neural(self, model: catalog.NeuralModel | None, patience: float | None = None) -> None:
        """Load or drop the neural model. Another thread may go on suggesting meanwhile.

        With a `patience`, a key waits no more seconds than that before the n-grams answer alone.
        """
        self._neural = None
        self._word = self._part = None
        if model:
            from wordpilot.engine.neural.source import NeuralSource

            self._neural = NeuralSource(model, self._model.vocabulary, patience)
            self._word = self._part = None

    def suggest(self, text: str, count: int = 3) -> list[Suggestion]:
        """Give up to `count` words, best first, for a cursor at the end of `text`.

        Inside a word these are completions; anywhere else, the next word.
        """
        if count < 1 or not (begun := self._begin(text)):
            return []
        ranking, typed = begun
        words = ranking.best(typed, count)
        head, last_part = split_compound(typed)
        if head and last_part and len(words) < count:
            # Complete the part after the hyphen as if it were the next word.
            spaced = f"{ranking.context.text}{head[:-1]} "
            parts = self._part
            if parts is None or parts.context.text != spaced:
                parts = self._part = self._rank(spaced, imagined=True, after_hyphen=True)
            taken = {fold(word) for word in (typed, *words)}
            words += [
                ranking.style.dress(head, head) + part
                for part in parts.best(last_part, count)
                if fold(head + part) not in taken and not self._blocklist.blocks(head + part)
            ]
        return [Suggestion(word) for word in words[:count]]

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
        """Make the words and word pairs of a finished text likelier from now on."""
        self._history.learn(text)
        self._word = self._part = None

    def _begin(self, text: str) -> tuple[Ranking, str] | None:
        """Give the ranking for the word at the end of `text`, and its letters so far."""
        text = text[window_start(len(text)) :]
        typed = typed_word(text)
        if typed is None or len(typed) > LONGEST_WORD:
            return None
        self._begin_key()
        before = text.removesuffix(typed)
        ranking = self._word
        if ranking is None or ranking.context.text != before:
            ranking = self._rank(before)
        elif not ranking.is_final:
            ranking = self._rank(before).after(ranking, typed)
        self._word = ranking
        return ranking, typed

    def _begin_key(self) -> None:
        if neural := self._neural:
            neural.begin_key()

    def _rank(self, before: str, *, imagined: bool = False, after_hyphen: bool = False) -> Ranking:
        # Text that is only imagined must not displace what has been read of the real text.
        reader = copy(self._reader) if imagined else self._reader
        document = copy(self._document) if imagined else self._document
        sources: list[Source] = [self._history, document]
        if (neural := self._neural) and not after_hyphen:
            sources.append(neural)
        context = reader.read(before)
        forecast = first_forecast(self._model, context)
        for source in sources:
            source.refine(context, forecast)
        if after_hyphen:
            favour_compound_endings(self._model, forecast)
        return Ranking(context, forecast, self._model.vocabulary, self._blocklist)
