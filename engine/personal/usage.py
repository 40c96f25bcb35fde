"""How much the writer uses each word, and in what case: a copy of the store's words in memory."""

from dataclasses import dataclass
from itertools import repeat
from sqlite3 import Connection

import numpy as np

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.personal.choices import Choices
from wordpilot.engine.personal.counts import fading
from wordpilot.engine.personal.word_rows import WordRows, read_all, read_since
from wordpilot.engine.text.words import bare, is_word


@dataclass(frozen=True)
class UsageWeights:
    # A word's uses are set against so many more than were seen: a little history says little.
    prior: int = 1000
    listed: float = 2.0
    unlisted: float = 0.15
    # The tables' odds for a word are scaled by this power of how much more the writer uses it.
    power: float = 0.85
    power_after_neural: float = 0.4
    # No word is expected fewer times than this, or one use of a rare one would count for too much.
    least_expected: float = 0.005
    # The same for each class of words: a writer of manuals has few like "me", and many like "file".
    class_prior: float = 10.0
    class_power: float = 0.7
    # Uses beyond so many times the expected number, and two more, are the writer's own doing. In a
    # specialist's text they are this share of all uses; in the text of many writers, a tenth of it.
    chance_factor: float = 3.0
    chance_uses: float = 2.0
    specialist: float = 0.3
    focus_prior: int = 300
    # Each of the first few repeats of a word gains it this share of all uses, which soon fades.
    recency: float = 1e-5
    recency_discount: float = 0.7
    recency_repeats: int = 4
    recency_half_life: int = 3000
    # Words with the same first few letters are mostly forms of one word, and rise together.
    sibling: float = 0.8
    rarest_stem: float = 1e-6
    # The tables' case for a word counts as this many uses, and more for a common word.
    case_prior: float = 4.0
    case_prior_by_frequency: float = 2e5
    # An added word never fades below this many uses.
    added_uses: float = 3.0


_WEIGHTS = UsageWeights()
_ROW = np.dtype([("number", np.intp), ("uses", "f4"), ("capitals", "f4"), ("clock", np.int64)])


class Usage:
    """An "id" is the store's, and a "number" is the id that the tables give the same word."""

    def __init__(self, model: Model, choices: Choices) -> None:
        self._model = model
        self._vocabulary = model.vocabulary
        self._frequencies = model.frequencies
        self._classes = model.classes
        self.choices = choices
        self.edition: int | None = None  # the store's, once it has been read
        self.clock = 0
        self.judged = self.misspelled = 0.0  # counts of the writer's words
        self.ids: dict[str, int] = {}
        self.unlisted: list[str] = []  # the words that the tables lack, sorted by their keys
        self.unlisted_keys: list[str] = []
        self._unlisted_ids = np.zeros(0, np.intp)
        self._spellings = np.zeros(1, object)  # by id
        self._rows = np.zeros(1, _ROW)  # by id, with a blank one at each end
        self._is_name = np.zeros(1, bool)

    def uses(self, word: str) -> float:
        return float(self._rows["uses"][self.ids.get(word, 0)])

    def spelling(self, word: str) -> str | None:
        """Give a word's capitals, if the writer gives it some as a rule."""
        if (added := self.choices.added.get(word, word)) != word:
            return added
        id_ = self.ids.get(word, 0)
        return self.capitalised(id_) if self._is_name[id_] else None

    def capitalised(self, id_: int) -> str | None:
        has_capitals = id_ < len(self._rows) and self._rows["capitals"][id_]
        return self._spellings[id_] if has_capitals else None

    def caught_up(self, database: Connection) -> "Usage":
        """Take in what was stored since. After a removal or a choice, give a new copy."""
        ((clock, edition, judged, misspelled),) = database.execute(
            "SELECT clock, edition, judged, misspelled FROM state"
        ).fetchall()
        if edition != self.edition:
            usage, batches = Usage(self._model, Choices.read(database)), read_all(database)
        elif clock != self.clock:
            usage, batches = self, [read_since(database, self.clock)]
        else:
            return self
        usage.clock, usage.edition = clock, edition
        usage.judged, usage.misspelled = max(0.0, judged), max(0.0, misspelled)
        for rows in batches:
            if rows.words:
                usage._take_in(rows)
        usage._weigh()
        return usage

    def _take_in(self, rows: WordRows) -> None:
        ids, unknown = rows.counts["id"], self._vocabulary.unknown
        more = max(0, int(ids.max()) + 2 - len(self._rows))
        self._rows = np.append(self._rows, np.zeros(more, _ROW))
        self._spellings = np.append(self._spellings, np.zeros(more, object))
        numbers = np.fromiter(map(self._vocabulary.ids.get, rows.words, repeat(unknown)), np.intp)
        is_new = self._rows["clock"][ids] == 0
        self._list_unlisted(rows, np.flatnonzero(is_new & (numbers == unknown)))
        self.ids.update(zip(rows.words, ids.tolist(), strict=True))
        self._spellings[ids] = rows.spellings
        self._rows["number"][ids] = numbers
        for name in ("uses", "capitals", "clock"):
            self._rows[name][ids] = rows.counts[name]

    def _list_unlisted(self, rows: WordRows, new: Integers) -> None:
        chosen = [number for number in new.tolist() if is_word(rows.words[number])]
        added = [rows.words[number] for number in chosen]
        words = self.unlisted + added
        keys = self.unlisted_keys + [w.replace("'", "") if w.isascii() else bare(w) for w in added]
        order = sorted(range(len(keys)), key=keys.__getitem__)
        self.unlisted, self.unlisted_keys = ([each[n] for n in order] for each in (words, keys))
        self._unlisted_ids = np.append(self._unlisted_ids, rows.counts["id"][chosen])[order]

    def _weigh(self) -> None:
        rows, unknown, weights = self._rows, self._vocabulary.unknown, _WEIGHTS
        ages = (self.clock - rows["clock"]).clip(min=0)
        uses = rows["uses"] * fading(ages)
        added = [self.ids[word] for word in self.choices.added if word in self.ids]
        uses[added], ages[added] = uses[added].clip(min=weights.added_uses), 0
        numbers = np.where(rows["clock"] > 0, rows["number"], unknown)
        is_listed = numbers != unknown
        frequencies = self._frequencies[numbers] * is_listed
        total = float(uses.sum())

        excess = (
            (uses - weights.chance_factor * frequencies * total - weights.chance_uses)
            .clip(min=0)
            .sum()
        )
        # How far this writer's past tells more than the tables do: 1 for a specialist.
        self.focus = float(excess / weights.specialist + weights.focus_prior) / (
            total + weights.focus_prior
        )
        shares = self.focus * uses * uses / (uses + 1) / (total + weights.prior)
        repeats = (uses - weights.recency_discount).clip(0, weights.recency_repeats)
        shares += weights.recency * repeats * np.exp2(-ages / weights.recency_half_life)

        ratios = self._class_ratios(numbers[is_listed], uses[is_listed])
        expected = frequencies + weights.least_expected / (total + weights.prior)
        ratios[numbers] += weights.listed * shares * is_listed / expected
        ratios += weights.sibling * self._sibling_ratios(numbers[is_listed], shares[is_listed])
        self.boosts = ratios**weights.power
        self.boosts_after_neural = ratios.clip(min=1) ** weights.power_after_neural

        unlisted = self._unlisted_ids
        # By position in `unlisted`. One more place takes the gains of all other words.
        self.unlisted_odds = np.pad(weights.unlisted * shares[unlisted], (0, 1)).astype(np.float32)
        positions = np.full(len(rows), len(unlisted))
        positions[unlisted] = np.arange(len(unlisted))
        # For each follower, its number and its position.
        self.places = np.stack((numbers, positions)).repeat(2, axis=1)
        self._find_names(numbers, frequencies)

    def _class_ratios(self, numbers: Integers, uses: Floats) -> Floats:
        """Give, for each word of the tables, how much more than usual the writer uses its class."""
        if not self._classes:
            return np.ones(len(self._vocabulary), np.float32)
        of_word, words = self._classes.of_word, slice(self._vocabulary.word_count)
        usual = np.bincount(of_word[words], self._frequencies[words], int(of_word.max()) + 1)
        seen = np.bincount(of_word[numbers], uses, len(usual))
        ratios = (seen + _WEIGHTS.class_prior) / (
            usual * (seen.sum() / usual.sum()) + _WEIGHTS.class_prior
        )
        by_word: Floats = (ratios**_WEIGHTS.class_power).astype(np.float32)[of_word]
        return by_word

    def _sibling_ratios(self, numbers: Integers, shares: Floats) -> Floats:
        stems = self._vocabulary.stems
        usual = np.bincount(stems, self._frequencies) + _WEIGHTS.rarest_stem
        by_word: Floats = (np.bincount(stems[numbers], shares, len(usual)) / usual)[stems]
        return by_word

    def _find_names(self, numbers: Integers, frequencies: Floats) -> None:
        uses, capitals = self._rows["uses"], self._rows["capitals"]
        prior = np.where(
            frequencies, _WEIGHTS.case_prior + _WEIGHTS.case_prior_by_frequency * frequencies, 1e-3
        )
        # Or a few uses of "Rose" would put a capital on every "rose".
        usual = self._vocabulary.capital_shares[numbers] > 0.5
        shares = (capitals + prior * usual) / (uses + prior)
        self._is_name = (shares > 0.5) & (capitals > 0)
        self.capital_shares = np.zeros(len(self._vocabulary), np.float32)  # by number
        self.capital_shares[numbers] = shares * self._is_name
