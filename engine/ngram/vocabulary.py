"""The tokens that a model knows, and how its words are written."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Self

import numpy as np

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.text.words import (
    AFTER_EVERY_LETTER,
    SENTENCE_START,
    UNKNOWN,
    bare,
    fold,
    is_word,
    lower,
)

_STEM_LETTERS = 5


def token_order(token: str) -> tuple[bool, str, str]:
    """Sort words first, and so that those with the same beginning stand together."""
    return not is_word(token), bare(token), token


@dataclass(frozen=True)
class Vocabulary:
    spellings: list[str]  # in `token_order`, each in its usual case; the position is the id
    capital_shares: Floats  # how often each has a capital in mid-sentence
    # Words that change case after a certain token, such as "States" after "united".
    pair_keys: Integers  # previous id × size + id, sorted
    pair_spellings: list[str]

    @classmethod
    def of(cls, spellings: list[str]) -> Self:
        """Make a vocabulary that knows no more of case than its spellings show."""
        capitals = np.array([spelling != spelling.lower() for spelling in spellings], np.float32)
        return cls(spellings, capitals, np.zeros(0, np.int64), [])

    def __len__(self) -> int:
        return len(self.spellings)

    @cached_property
    def tokens(self) -> list[str]:
        # Most words have no capital, and one string then serves both lists.
        return [form if form.islower() else lower(form) for form in self.spellings]

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.tokens, range(len(self)), strict=True))

    @cached_property
    def lengths(self) -> Floats:
        return np.fromiter(map(len, self.tokens), np.float32, len(self))

    @cached_property
    def word_count(self) -> int:
        return bisect_left(self.tokens, True, key=lambda token: not is_word(token))

    @cached_property
    def compounds(self) -> tuple[Integers, Integers]:
        """The ids of the hyphenated words, and those of their last parts."""
        found = [
            number for number, word in enumerate(self.tokens[: self.word_count]) if "-" in word
        ]
        last_parts = [self.find(self.tokens[number].rpartition("-")[2]) for number in found]
        return np.array(found, np.intp), np.array(last_parts, np.intp)

    @cached_property
    def stems(self) -> Integers:
        """A number for each token, shared by neighbours whose first few letters are the same."""
        beginnings = np.array(self.tokens, f"U{_STEM_LETTERS}")
        return np.append(0, beginnings[1:] != beginnings[:-1]).cumsum()

    @cached_property
    def unknown(self) -> int:
        return self.ids[UNKNOWN]

    @cached_property
    def sentence_start(self) -> int:
        return self.ids[SENTENCE_START]

    def find(self, token: str) -> int:
        """Give the token's id. "doesnt" gets that of "doesn't"; any other gets `unknown`."""
        found = self.ids.get(fold(token))
        if found is None and "I" in token:
            found = self.ids.get(fold(token.replace("I", "ı")))  # Turkish
        if found is not None:
            return found
        key = bare(token)
        first = bisect_left(self.tokens, key, hi=self.word_count, key=bare)
        matches = "'" not in token and first < self.word_count and bare(self.tokens[first]) == key
        return first if matches and token.isascii() else self.unknown

    def find_all(self, folded: list[str]) -> Integers:
        """Do as `find` for very many tokens."""
        words = self.tokens[: self.word_count]
        marked = [word for word in reversed(words) if "'" in word or not word.isascii()]
        ids = {key: self.ids[word] for word in marked if (key := bare(word)).isascii()} | self.ids
        return np.fromiter(map(ids.get, folded, repeat(self.unknown)), np.int32, len(folded))

    def beginning_with(self, letters: str) -> slice:
        """Give the ids of the words that begin so, apart from case, apostrophes and accents."""
        key = bare(letters)
        if not key:
            return slice(0, self.word_count)
        start = bisect_left(self.tokens, key, hi=self.word_count, key=bare)
        stop = bisect_left(self.tokens, key + AFTER_EVERY_LETTER, start, self.word_count, key=bare)
        return slice(start, stop)

    def spelling(self, word: int, previous: int) -> str:
        """Give the word as it is usually written after the token `previous`."""
        key = previous * len(self) + word
        position = bisect_left(self.pair_keys.data, key)
        if position < len(self.pair_keys) and self.pair_keys.item(position) == key:
            return self.pair_spellings[position]
        return self.spellings[word]
