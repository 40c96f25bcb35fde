"""Pick, from every known word, the few that look or sound like some typed letters."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from wordpilot.engine.base.arrayfile import Arrays
from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.spelling.index import WIDTH


@dataclass(frozen=True)
class ShortlistWeights:
    # Words this many points behind the best match are dropped, and at most so many go on.
    leeway: int = 18
    most: int = 400
    telling_key: int = 3
    nats_per_point: float = 0.5
    letter_points: int = 6
    sound_points: int = 2
    other_sound_points: int = 1
    # In nats, for each letter by which a word is shorter than what was typed, or longer.
    shorter: float = 0.8
    longer: float = 0.03


_WEIGHTS = ShortlistWeights()
_BLOCK = 32  # of the dictionary's words, which are searched as one text


class Shortlist:
    def __init__(self, index: Arrays, listed: int) -> None:
        """The words after the first `listed` ones are the dictionary's, and in order."""
        self._listed = listed
        self.frequencies: Floats = index["frequencies"]
        self._entries, self._starts = index["entries"].data, index["starts"]
        self.lengths = index["lengths"]
        self._spelled = _Beginnings(index["spelled"])
        self._sounded = [_Beginnings(index[name]) for name in ("plain", "keys") if name in index]
        priors = (
            np.log(self.frequencies / self.frequencies.min(initial=1)) / _WEIGHTS.nats_per_point
        )
        self._priors = priors.astype(np.uint8)

    def entries(self, numbers: Integers) -> list[list[str]]:
        """Give each word's spelling, its bare letters, and any plain form and phonetic key."""
        bounds = zip(
            self._starts[numbers].tolist(), self._starts[numbers + 1].tolist(), strict=True
        )
        lines = b"".join([self._entries[start:end] for start, end in bounds]).decode()
        return [line.split(" ") for line in lines.split("\n")[:-1]]

    def find(self, word: str) -> str | None:
        """Give the spelling of a folded word that only the dictionary has."""
        if not (block := bisect_right(self._signposts, word)):
            return None
        start = self._listed + (block - 1) * _BLOCK
        end = min(start + _BLOCK, len(self.lengths))
        lines = "\n" + str(
            self._entries[self._starts.item(start) : self._starts.item(end)], "utf-8"
        )
        before, found, _ = lines.lower().partition(f"\n{word} ")
        spelling = found and lines.split("\n")[before.count("\n") + 1].partition(" ")[0]
        return spelling if found and spelling.lower() == word else None

    @cached_property
    def _signposts(self) -> list[str]:
        firsts = np.arange(self._listed, len(self.lengths), _BLOCK)
        return [entry[0].lower() for entry in self.entries(firsts)]

    def alike(self, typed: str, *sounds: str) -> tuple[Integers, Floats]:
        """Give the positions of some hundreds of words, and a rough log-likelihood for each.

        Any `sounds` are the plain form and the key of the `typed` letters.
        """
        missed = self._spelled.missed(typed)
        full = WIDTH * (
            _WEIGHTS.letter_points + _WEIGHTS.sound_points + _WEIGHTS.other_sound_points
        )
        points: Integers | int = full
        if self._sounded:
            (plain_forms, keys), (plain, key) = self._sounded, sounds
            np.minimum(missed, plain_forms.missed(plain), out=missed)
            sounds_missed = keys.missed(key)
            other_sounds = keys.added(key, sounds_missed)
            points = (
                full
                - sounds_missed * _WEIGHTS.sound_points
                - other_sounds * _WEIGHTS.other_sound_points
            )
            if len(key) >= _WEIGHTS.telling_key:
                # A word with this very key is at worst one letter off, however it is spelled.
                same = (points == full).nonzero()[0]
                missed[same] = missed[same] > 0
        missed *= _WEIGHTS.letter_points
        points = np.subtract(points, missed, out=missed)
        ranks = points + self._priors
        found = _best(ranks)
        surplus = self.lengths[found] - np.float32(len(typed))
        misfit = np.maximum(surplus * _WEIGHTS.longer, surplus * -_WEIGHTS.shorter)
        return found, points[found] * _WEIGHTS.nats_per_point - misfit


def _best(ranks: Integers) -> Integers:
    top = int(ranks.max(initial=0))
    # To count is far quicker than to list, so the leeway widens only until there are enough.
    for leeway in (_WEIGHTS.leeway // 2, _WEIGHTS.leeway * 3 // 4, _WEIGHTS.leeway):
        is_near = ranks >= max(0, top - leeway)
        if np.count_nonzero(is_near) >= _WEIGHTS.most:
            found = is_near.nonzero()[0]
            return found[ranks[found].argpartition(-_WEIGHTS.most)[-_WEIGHTS.most :]]
    return is_near.nonzero()[0]


class _Beginnings:
    """Finds the longest common subsequence with the beginning of every word at once.

    Libraries compare whole strings, and take thirty times as long over a whole dictionary.
    """

    def __init__(self, codes: Integers) -> None:
        lengths = np.bitwise_count(np.packbits(codes))
        # By the beginnings of the last letters: the next ones most often share some.
        self._unmatched: dict[str, Integers] = {"": np.full(len(lengths), 255, np.uint8)}
        self._lengths_up_to = cache(lambda most: np.minimum(lengths, most))
        # For each word, a bit for each place where it has the letter.
        self._places_of = cache(lambda code: np.packbits(codes == code, bitorder="little"))

    def missed(self, typed: str) -> Integers:
        """Count the letters of `typed` that each word's beginning lacks."""
        typed = typed[:WIDTH]
        earlier = self._unmatched
        states = {"": (unmatched := earlier[""])}
        for end, letter in enumerate(typed, 1):
            if (known := earlier.get(typed[:end])) is None:
                known = unmatched & self._places_of(ord(letter) % 256)
                carried = unmatched + known
                known ^= unmatched
                known |= carried
            states[typed[:end]] = unmatched = known
        self._unmatched = states
        reach = _reach(typed)
        left: Integers = unmatched & (2**reach - 1)
        np.bitwise_count(left, out=left)
        left -= reach - len(typed)
        return left

    def added(self, typed: str, missed: Integers) -> Integers:
        """Count the letters of each word's beginning that `typed` lacks."""
        added: Integers = self._lengths_up_to(_reach(typed)) + missed
        added -= min(WIDTH, len(typed))
        return added


def _reach(typed: str) -> int:
    return min(WIDTH, len(typed) + 1)
