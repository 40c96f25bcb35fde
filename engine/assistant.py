"""Text in, suggestions out."""

from dataclasses import dataclass
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Self

from wordpilot.engine.errors import ModelError
from wordpilot.engine.forecast import Source
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.ngram.source import favour_compound_endings, first_forecast
from wordpilot.engine.personal.document import DocumentCache
from wordpilot.engine.personal.history import History
from wordpilot.engine.ranking import Ranking
from wordpilot.engine.text.blocklist import Blocklist
from wordpilot.engine.text.context import ContextReader, split_compound, typed_word, window_start
from wordpilot.engine.text.words import LONGEST_WORD, fold

BUNDLED_MODEL = Path(str(files("wordpilot.models") / "english.msgpack"))


@dataclass(frozen=True, slots=True)
class Suggestion:
    text: str  # one word, cased for its place


class Assistant:
    """Suggests words. Use each instance from one thread at a time."""

    def __init__(self, model: Model, blocklist: Blocklist, history: History) -> None:
        self._model = model
        self._blocklist = blocklist
        self._history = history
        self._sources: list[Source] = [history, DocumentCache(model)]
        self._reader = ContextReader()
        # One forecast serves a whole word: its letters only narrow the choice.
        self._word: Ranking | None = None
        self._part: Ranking | None = None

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
        if self._word is None or self._word.context.text != before:
            self._word = self._rank(before)
        words = self._word.best(typed, count)
        head, last_part = split_compound(typed)
        if head and last_part and len(words) < count:
            # Complete the part after the hyphen as if it were the next word.
            spaced = f"{before}{head[:-1]} "
            if self._part is None or self._part.context.text != spaced:
                self._part = self._rank(spaced, after_hyphen=True)
            taken = {fold(word) for word in (typed, *words)}
            words += [
                self._word.style.dress(head, head) + part
                for part in self._part.best(last_part, count)
                if fold(head + part) not in taken and not self._blocklist.blocks(head + part)
            ]
        return [Suggestion(word) for word in words[:count]]

    def learn(self, text: str) -> None:
        """Make the words and word pairs of a finished text likelier from now on."""
        self._history.learn(text)
        self._word = self._part = None

    def _rank(self, before: str, *, after_hyphen: bool = False) -> Ranking:
        context = self._reader.read(before)
        forecast = first_forecast(self._model, context)
        for source in self._sources:
            source.refine(context, forecast)
        if after_hyphen:
            favour_compound_endings(self._model, forecast)
        return Ranking(context, forecast, self._model.vocabulary, self._blocklist)
