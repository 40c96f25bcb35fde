"""The writer's earlier words and phrases as a source of predictions."""

from bisect import bisect_left
from sqlite3 import Connection

import numpy as np

from wordpilot.engine.forecast import Forecast
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.personal.choices import Choices
from wordpilot.engine.personal.counts import (
    FOLLOWERS,
    LONGEST_CONTEXT,
    Followers,
    context_keys,
    fading,
)
from wordpilot.engine.personal.store import Store
from wordpilot.engine.personal.usage import Usage
from wordpilot.engine.personal.word_rows import read_all, read_since
from wordpilot.engine.text.context import Context
from wordpilot.engine.text.words import AFTER_EVERY_LETTER, SENTENCE_START, bare, fold

# For what followed the last one, two and three tokens, and the uses at which each is half earned.
_PHRASE_WEIGHTS = (0.8, 0.6, 2.0)
_PHRASE_PRIORS = (6.0, 4.0, 4.0)
# Any writer's repeats of a phrase count. A first use counts by how focused the writer is.
_REPEAT, _FIRST = 0.45, 0.3
# The tables know less of what follows a rare word.
_RARITY = 0.2
_PLAIN_FREQUENCY = 1e-3
_TRUST_AFTER_NEURAL = 0.4
# The writer's unlisted words are at most this much likelier in one place than they are anywhere.
_MOST_ROOM = 10.0
_FEW = 6
# By letters typed: a word that is less likely has no chance of a chip yet.
_LEAST_ODDS = {0: 1e-3, 1: 1e-6}


class History:
    """Keeps the words in memory, and asks the store for phrases: there are far more of those."""

    def __init__(self, model: Model, store: Store) -> None:
        self._model = model
        self._store = store
        self._edition: int | None = None
        self.usage = Usage(model, Choices())

    def catch_up(self) -> None:
        """Take in what any thread or running copy has stored since."""
        self._store.peek(self._read_changes)
        if self._edition is not None and not self._store.is_open:
            self._edition, self.usage = None, Usage(self._model, Choices())

    def refine_words(self, context: Context, forecast: Forecast) -> None:
        """Favour the words, and the kinds of word, that the writer uses."""
        if self.usage.ids:
            forecast.listed *= self.usage.raises
            forecast.listed *= 1 / np.einsum("i->", forecast.listed)  # thrice as fast as sum

    def refine_phrases(self, context: Context, forecast: Forecast) -> None:
        """Only ever raises the odds, so that an earlier source may still correct its own part."""
        usage, listed = self.usage, forecast.listed
        if not usage.ids:
            return
        unknown = self._model.vocabulary.unknown
        room_for_strangers = listed.item(unknown) / self._model.words.unigrams.item(unknown)
        learned = _LearnedWords(usage, min(room_for_strangers, _MOST_ROOM))
        frequency = self._model.frequencies.item(self._model.vocabulary.find(context.tokens[-1]))
        scale = (_PLAIN_FREQUENCY / frequency) ** _RARITY
        if forecast.capital_shares is not None:
            before = float(listed.sum())
            listed *= usage.raises_after_neural
            forecast.total += float(listed.sum()) - before
            scale *= _TRUST_AFTER_NEURAL * forecast.total
        rows = self._store.peek(lambda database: self._followers(database, context)) or []
        for (age, followers), weight, prior in zip(
            rows, _PHRASE_WEIGHTS, _PHRASE_PRIORS, strict=False
        ):
            uses = followers["uses"]
            each = scale * weight / (float(uses.sum()) + prior / fading(age))
            gains = np.maximum(uses - 1, 0) * (_REPEAT * each) + _FIRST * usage.focus * each
            # A word that another copy has only just stored falls on the blank row at the end.
            numbers, positions = usage.places.take(followers["follower"], axis=1, mode="clip")
            np.add.at(listed, numbers, gains)
            np.add.at(learned.odds, positions, gains)
            forecast.total += float(gains.sum())
        # The "Will" of "ask Will" has its capital in this phrase alone.
        for follower in rows[-1][1]["follower"][:1].tolist() if rows else ():
            if follower & 1 and (spelling := usage.capitalised(follower >> 1)):
                forecast.spellings.setdefault(fold(spelling), spelling)
        forecast.learned = learned

    def _followers(self, database: Connection, context: Context) -> list[tuple[int, Followers]]:
        """Give what followed the last token, then the last two and three, each with its age."""
        ids: list[int] = []
        for token in reversed(context.tokens[-LONGEST_CONTEXT:]):
            if (id_ := self.usage.ids.get(fold(token))) is None:
                break
            ids.insert(0, id_)
            if token == SENTENCE_START:
                break
        keys = context_keys(ids) + [0] * (LONGEST_CONTEXT - len(ids))
        query = "SELECT clock, followers FROM contexts WHERE key IN (?, ?, ?) ORDER BY key"
        return [
            (max(0, self.usage.clock - clock), np.frombuffer(followers, FOLLOWERS))
            for clock, followers in database.execute(query, keys).fetchall()
        ]

    def _read_changes(self, database: Connection) -> None:
        ((clock, edition),) = database.execute("SELECT clock, edition FROM state").fetchall()
        if edition != self._edition:
            usage = Usage(self._model, Choices.read(database))
            usage.update(read_all(database), clock)
            self._edition, self.usage = edition, usage
        elif clock != self.usage.clock:
            self.usage.update([read_since(database, self.usage.clock)], clock)


class _LearnedWords:
    def __init__(self, usage: Usage, weight: float) -> None:
        self._words, self._keys = usage.unlisted, usage.unlisted_keys
        self.odds = usage.unlisted_odds * weight
        self.spelling = usage.spelling
        self.capital_shares = usage.capital_shares

    def beginning_with(self, letters: str) -> dict[str, float]:
        key = bare(letters)
        start = bisect_left(self._keys, key)
        stop = bisect_left(self._keys, key + AFTER_EVERY_LETTER, start)
        if start == stop:
            return {}
        odds = self.odds[start:stop]
        best = (odds > _LEAST_ODDS.get(len(key), 0.0)).nonzero()[0]
        if len(best) > _FEW:
            best = best[odds[best].argpartition(-_FEW)[-_FEW:]]
        return {self._words[start + offset]: odds.item(offset) for offset in best.tolist()}
