"""The repeated sentences and kept messages in memory. Only those that change are read again."""

from bisect import bisect_left
from sqlite3 import Connection

from wordpilot.engine.personal import sentences
from wordpilot.engine.personal.routes import RecallWeights, Saying
from wordpilot.engine.personal.sentences import BULLETS, wording
from wordpilot.engine.text.words import AFTER_EVERY_LETTER

# Ages are counted from a round number of sentences, so a new one changes no other's weight.
_AGE_STEP = 250


class Repertoire:
    def __init__(self, weights: RecallWeights) -> None:
        self._weights = weights
        self._sayings: list[Saying] = []  # in the order of their wording
        self._wordings: dict[int, str] = {}  # of the repeated sentences, by version
        self._repeated: dict[str, Saying] = {}  # by wording
        self._messages: list[str] = []
        self._kept: dict[str, str] = {}  # by wording
        self._now = 0

    def __bool__(self) -> bool:
        return bool(self._sayings)

    def beginning_with(self, begun: str) -> list[Saying]:
        first, last = (
            bisect_left(self._sayings, (begun + end,)) for end in ("", AFTER_EVERY_LETTER)
        )
        return self._sayings[first:last]

    def read_repeated(self, database: Connection) -> int:
        """Give the number of sentences that were not repeated."""
        weights, versions = self._weights, sentences.versions(database)
        now = sentences.newest(database) // _AGE_STEP * _AGE_STEP
        same = versions & self._wordings.keys() if now == self._now else set()
        rows = sentences.read_versions(database, versions - same)
        self._drop(self._wordings.keys() - same)
        self._now = now
        for version, text, uses, number in rows:
            weight = (uses - 1) ** weights.use_power * 0.5 ** ((now - number) / weights.half_life)
            self._wordings[version] = key = wording(text)
            self._repeated[key] = Saying(key, text, max(weight, weights.least))
            self._place(key)
        return sentences.total(database) - len(versions)

    def drop_repeated(self) -> None:
        self._drop(set(self._wordings))

    def use_messages(self, messages: list[str]) -> None:
        if messages != self._messages:
            earlier, self._messages = self._kept, messages
            self._kept = {wording(text): text for text in (it.lstrip(BULLETS) for it in messages)}
            for key, _ in earlier.items() ^ self._kept.items():
                self._place(key)

    def _drop(self, versions: set[int]) -> None:
        for key in map(self._wordings.pop, versions):
            self._repeated.pop(key, None)
            self._place(key)

    def _place(self, key: str) -> None:
        """Add, replace or remove the saying with this wording."""
        saying = self._repeated.get(key)
        if key in self._kept:
            weight = self._weights.kept + (saying.weight if saying else 0)
            saying = Saying(key, self._kept[key], weight, is_kept=True)
        first, last = (bisect_left(self._sayings, (key + end,)) for end in ("", "\0"))
        self._sayings[first:last] = [saying] if saying else []
