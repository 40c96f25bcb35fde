"""Choose which of a corpus's tokens a model knows, leaving its typos and handles out."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile

from rapidfuzz import process
from rapidfuzz.distance import OSA

from wordpilot.engine.corpus.tally import Tally
from wordpilot.engine.text.words import SENTENCE_START, UNKNOWN, bare, is_word, unstretched

# Ids then fit in two bytes. A larger vocabulary saved under 0.1% more keys.
MAX_TOKENS = 65_536
# With a dictionary, a word outside it must be seen this often in ten million tokens.
_NEEDED_COUNT = 3
# A word of at least this length, so many slips from one so many times as common, is a typo.
_WORD_SLIPS = ((1, 1, 10), (6, 1, 1), (5, 2, 200), (7, 2, 10), (10, 3, 30))
_NAME_SLIPS = ((6, 1, 20), (7, 1, 2), (9, 2, 5))
# With no dictionary, it is one slip from a word this much commoner that begins and ends alike.
_PLAIN_RATIO = 50


@dataclass(frozen=True)
class WordChoice:
    dictionary: Collection[str] = ()  # folded, like `excluded`
    excluded: Collection[str] = ()
    min_sources: int = 1
    coverage: float = 1.0  # the share of the text's words that is enough
    max_tokens: int = MAX_TOKENS


def choose_tokens(tally: Tally, choice: WordChoice) -> list[str]:
    """Give the folded tokens to keep."""
    dictionary = choice.dictionary
    needed = max(1, _NEEDED_COUNT * tally.counts.sum() / 10_000_000) if dictionary else 1
    is_attested = tally.counts >= needed
    if choice.min_sources > 1:
        is_attested &= tally.sources() >= choice.min_sources
    candidates = (
        token
        for token, attested in zip(tally.tokens, is_attested.tolist(), strict=True)
        if (attested or token in dictionary) and token not in choice.excluded
    )
    ranked = list(islice(candidates, 2 * choice.max_tokens))
    judge = _TypoJudge(tally, ranked, dictionary)
    kept = dict.fromkeys([SENTENCE_START, UNKNOWN])
    uncovered = math.inf
    if choice.coverage < 1:
        uncovered = choice.coverage * tally.counts[tally.is_word].sum().item()
    for token in ranked:
        if len(kept) >= choice.max_tokens or uncovered <= 0:
            break
        if not is_word(token):
            kept[token] = None
        elif not judge.is_typo(token):
            kept[token] = None
            uncovered -= tally.by_token[token]
    return list(kept)


class _TypoJudge:
    """Takes a word for a typo when it is a small slip away from a much commoner one."""

    def __init__(self, tally: Tally, ranked: list[str], dictionary: Collection[str]) -> None:
        self._tally, self._counts = tally, tally.by_token
        self._dictionary = dictionary
        self._with_apostrophe = {bare(word): word for word in reversed(ranked) if "'" in word}
        self._ranked = ranked
        # Trusted words, bare and commonest first, by what a slip must leave as it is.
        self._trusted: dict[str, tuple[list[str], list[int]]] = defaultdict(lambda: ([], []))
        common = takewhile(lambda word: tally.by_token[word] > _PLAIN_RATIO, ranked)
        for word in filter(dictionary.__contains__, ranked) if dictionary else common:
            words, negated_counts = self._trusted[self._frame(bare(word))]
            words.append(bare(word))
            negated_counts.append(-tally.by_token[word])

    def is_typo(self, word: str) -> bool:
        if word in self._dictionary:
            return False
        count = self._counts[word]
        if (plainer := unstretched(word)) and max(self._counts[form] for form in plainer) > count:
            return True
        # Without a dictionary, "ill" and "horse" look like slips too: ask for far more evidence.
        marked = self._with_apostrophe.get(bare(word))
        if marked and self._counts[marked] > count * (1 if self._dictionary else 10):
            return True
        if not self._dictionary:
            return len(word) >= 6 and bool(self._neighbours(word, slips=1, ratio=_PLAIN_RATIO))
        if self._is_built_from_trusted(word):
            return False
        is_name = 2 * self._tally.capitalised[self._tally.ids[word]] > count
        return any(
            # People seldom miss the first letter, so only the nearest slips may be there.
            (slips == 1 and not is_name) or other[0] == word[0]
            for length, slips, ratio in (_NAME_SLIPS if is_name else _WORD_SLIPS)
            if len(word) >= length
            for other in self._neighbours(word, slips=slips, ratio=ratio)
        ) or (not is_name and word in self._run_together)

    def _frame(self, word: str) -> str:
        return "" if self._dictionary else word[:1] + word[-2:]

    @cached_property
    def _run_together(self) -> set[str]:
        """The words that are far more often written as two."""
        splits = [
            (word[:cut], word[cut:])
            for word in self._ranked
            if word not in self._dictionary
            for cut in range(1, len(word))
        ]
        pairs = self._tally.pair_counts(splits).items()
        return {a + b for (a, b), count in pairs if count > 3 * self._counts[a + b]}

    def _is_built_from_trusted(self, word: str) -> bool:
        """Accept compounds and contractions of dictionary words: "well-known", "that'll"."""
        parts = re.sub(r"'(?:s|d|ll|ve|re)$", "", word).split("-")
        return all(part in self._dictionary for part in parts) and not (
            self._counts[word.replace("-", "")] > 5 * self._counts[word]
            or self._counts[word.replace("'", "")] > 5 * self._counts[word]
        )

    def _neighbours(self, word: str, *, slips: int, ratio: int) -> list[str]:
        """Give trusted words within `slips` of `word` and over `ratio` times as common."""
        trusted, negated_counts = self._trusted[self._frame(word)]
        commoner = bisect_left(negated_counts, -ratio * self._counts[word])
        if not commoner:
            return []
        found = process.extract(
            bare(word),
            trusted[:commoner],
            scorer=OSA.distance,
            score_cutoff=slips,
            limit=None,
        )
        # A plural or a possessive is no slip, and nor is an accent.
        return [
            other
            for other, distance, _ in found
            if distance and (other + "s" != bare(word) or len(word) < 6)
        ]
