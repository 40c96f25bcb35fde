"""Text in, suggestions out."""

from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Self

from wordpilot.engine.errors import ModelError
from wordpilot.engine.forecast import Source
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.ngram.source import first_forecast
from wordpilot.engine.personal.document import DocumentCache
from wordpilot.engine.personal.history import History
from wordpilot.engine.ranking import Ranking, Suggestion
from wordpilot.engine.text.blocklist import Blocklist
from wordpilot.engine.text.context import ContextReader, split_compound, typed_word, window_start
from wordpilot.engine.text.words import LONGEST_WORD, fold

BUNDLED_MODEL = Path(str(files("wordpilot.models") / "english.msgpack"))


class Assistant:
    """Suggests words. Use each instance from one thread at a time."""

    def __init__(self, model: Model, blocklist: Blocklist, history: History) -> None:
        self._model = model
        self._blocklist = blocklist
        self._history = history
        self._sources: list[Source] = [history, DocumentCache(model)]
        self._reader = ContextReader()
        self._ranking: Ranking | None = None

    @classmethod
    def load(
        cls,
        model: str | PathLike[str] | None = None,
        neural: bool = False,
        profile: str | PathLike[str] | None = None,
    ) -> Self:
        """Load the tables at `model`, or the bundled ones.

        What is learned is kept in the folder `profile`; without one, nothing is read or stored.
        """
        if neural:
            raise ModelError("This version of WordPilot has no neural model.")
        tables = Model.load(BUNDLED_MODEL if model is None else Path(model))
        history = History(tables.vocabulary, None if profile is None else Path(profile))
        return cls(tables, Blocklist.bundled(), history)

    def suggest(self, text: str, count: int = 3) -> list[Suggestion]:
        """Give up to `count` words, best first, for a cursor at the end of `text`.

        Inside a word these are completions; anywhere else, the next word.
        """
        text = text[window_start(len(text)) :]
        typed = typed_word(text)
        if typed is None or len(typed) > LONGEST_WORD or count < 1:
            return []
        before = text.removesuffix(typed)
        suggestions = self._rank(before).best(typed, count)
        head, last_part = split_compound(typed)
        if head and last_part and len(suggestions) < count:
            suggestions += self._new_compounds(before, head, last_part, count, suggestions)
        return suggestions[:count]

    def learn(self, text: str) -> None:
        """Make the words and word pairs of a finished text likelier from now on."""
        self._history.learn(text)
        self._ranking = None

    def _rank(self, before: str) -> Ranking:
        """Forecast once for each word; its letters then only narrow the choice."""
        if self._ranking is None or self._ranking.context.text != before:
            context = self._reader.read(before)
            forecast = first_forecast(self._model, context)
            for source in self._sources:
                source.refine(context, forecast)
            self._ranking = Ranking(context, forecast, self._model.vocabulary, self._blocklist)
        return self._ranking

    def _new_compounds(
        self, before: str, head: str, last_part: str, count: int, known: list[Suggestion]
    ) -> list[Suggestion]:
        """Complete the part after a hyphen as if it were the next word."""
        ranking = self._rank(f"{before}{head[:-1]} ")
        taken = {fold(suggestion.text) for suggestion in known} | {fold(head + last_part)}
        words = [head + part.text for part in ranking.best(last_part, count)]
        return [
            Suggestion(word)
            for word in words
            if fold(word) not in taken and not self._blocklist.blocks(word)
        ]
