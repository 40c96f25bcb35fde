"""The writer's earlier words and phrases as a source of predictions."""

from dataclasses import dataclass
from sqlite3 import Connection

import numpy as np

from wordpilot.engine.ngram.distribution import Distribution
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
from wordpilot.engine.text.context import Context
from wordpilot.engine.text.words import SENTENCE_START, fold

_PLAIN_FREQUENCY = 1e-3
_FAINTEST = 1e-30
_NO_ODDS = np.zeros(0, np.float32)


@dataclass(frozen=True, slots=True)
class HistoryWeights:
    phrases: tuple[float, ...] = (0.8, 0.6, 2.0)  # after the last one, two and three tokens
    phrase_priors: tuple[float, ...] = (6.0, 4.0, 4.0)  # the uses at which each is half earned
    repeat: float = 0.45  # any writer's repeats of a phrase count
    first_use: float = 0.3  # this counts by how focused the writer is
    rarity: float = 0.2  # the tables know less of what follows a rare word
    most_room: float = 10.0  # an unlisted word is at most this much likelier here than anywhere


class History:
    """Keeps the words in memory, and asks the store for phrases: there are far more of those."""

    def __init__(self, model: Model, store: Store, weights: HistoryWeights) -> None:
        self._weights = weights
        self._model = model
        self._store = store
        self.usage = Usage(model, Choices())

    def catch_up(self) -> None:
        """Take in what any thread or running copy has stored since."""
        self._store.peek(self._read_changes)
        if self.usage.edition is not None and not self._store.is_open:
            self.usage = Usage(self._model, Choices())

    def words(self, context: Context, prior: Distribution) -> Distribution | None:
        """Give how much more than usual the writer uses each word, and words of its kind."""
        return Distribution(self.usage.boosts) if self.usage.ids else None

    def frequent_words(self, context: Context, prior: Distribution) -> Distribution | None:
        """Do as `words`, but more gently, and only for those that the writer uses more."""
        return Distribution(self.usage.boosts_after_neural) if self.usage.ids else None

    def unlisted_words(self, context: Context, prior: Distribution) -> Distribution | None:
        """Give the writer's words that the tables lack, by the room that there is for any such."""
        if not self.usage.unlisted:
            return None
        unknown = self._model.vocabulary.unknown
        room = prior.listed.item(unknown) / self._model.words.unigrams.item(unknown)
        odds = self.usage.unlisted_odds * min(room, self._weights.most_room)
        return Distribution(_NO_ODDS, learned=odds)

    def phrases(self, context: Context, prior: Distribution) -> Distribution | None:
        """Give what followed the last few tokens before."""
        usage, weights = self.usage, self._weights
        if not (rows := self._followers(context)):
            return None
        frequency = self._model.frequencies.item(self._model.vocabulary.find(context.tokens[-1]))
        scale = (_PLAIN_FREQUENCY / frequency) ** weights.rarity
        shares = [
            scale
            * weight
            / (float(followers["uses"].sum()) + half_earned / max(fading(age), _FAINTEST))
            for (age, followers), weight, half_earned in zip(
                rows, weights.phrases, weights.phrase_priors, strict=False
            )
        ]
        followers = np.frombuffer(b"".join(row.data for _, row in rows), FOLLOWERS)
        gains = np.maximum(followers["uses"] - 1, 0) * weights.repeat
        gains += weights.first_use * usage.focus
        gains *= np.array(shares, np.float32).repeat([len(row) for _, row in rows])
        # A word that another copy has only just stored falls on the blank row at the end.
        numbers, positions = usage.places.take(followers["follower"], axis=1, mode="clip")
        learned = np.zeros(len(usage.unlisted_odds), np.float32)
        np.add.at(learned, positions, gains)
        # The "Will" of "ask Will" has its capital in this phrase alone.
        heaviest = rows[-1][1]["follower"][:1].tolist()
        names = [usage.capitalised(follower >> 1) for follower in heaviest if follower & 1]
        spellings = {fold(name): name for name in names if name}
        return Distribution(gains, numbers, learned=learned, spellings=spellings)

    def has_followed(self, context: Context, length: int, word: str) -> bool:
        """Tell whether the writer has put a folded word after the last `length` tokens."""
        rows = self._followers(context)[length - 1 :]
        return bool(rows) and self.usage.ids.get(word, -1) in rows[0][1]["follower"] >> 1

    def _followers(self, context: Context) -> list[tuple[int, Followers]]:
        """Give what followed the last token, then the last two and three, each with its age."""
        ids: list[int] = []
        for token in reversed(context.tokens[-LONGEST_CONTEXT:]):
            if (id_ := self.usage.ids.get(fold(token))) is None:
                break
            ids.insert(0, id_)
            if token == SENTENCE_START:
                break
        if not ids:
            return []
        keys = context_keys(ids) + [0] * (LONGEST_CONTEXT - len(ids))
        query = "SELECT clock, followers FROM contexts WHERE key IN (?, ?, ?) ORDER BY key"

        def read(database: Connection) -> list[tuple[int, Followers]]:
            # Within the peek, a damaged row has the store set aside.
            return [
                (max(0, self.usage.clock - clock), np.frombuffer(followers, FOLLOWERS))
                for clock, followers in database.execute(query, keys).fetchall()
            ]

        return self._store.peek(read, again=True) or []

    def _read_changes(self, database: Connection) -> None:
        self.usage = self.usage.caught_up(database)
