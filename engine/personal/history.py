"""Words and word pairs that the writer has used in earlier texts."""

from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np

from wordpilot.engine.forecast import Forecast
from wordpilot.engine.ngram.vocabulary import Vocabulary
from wordpilot.engine.personal.store import Pair, add_pairs, read_pairs
from wordpilot.engine.text.context import Context
from wordpilot.engine.text.words import SENTENCE_START, fold, is_word, tokenize

# Each weight is shared among so many more uses than were seen: a little history says little.
_WORD_WEIGHT = 0.1
_WORD_PRIOR = 500
_PAIR_WEIGHT = 0.6
_PAIR_PRIOR = 6


class History:
    def __init__(self, vocabulary: Vocabulary, profile: Path | None) -> None:
        self._vocabulary = vocabulary
        self._profile = profile
        self._total = 0
        self._listed = np.zeros(len(vocabulary), np.float32)
        self._unlisted: Counter[str] = Counter()
        self._followers: dict[str, Counter[str]] = defaultdict(Counter)
        self._forms: dict[str, Counter[str]] = defaultdict(Counter)
        self._spellings: dict[str, str] = {}
        if profile:
            self._add(read_pairs(profile))

    def learn(self, text: str) -> None:
        tokens = [SENTENCE_START, *tokenize(text)]
        pairs = Counter((fold(first), word) for first, word in pairwise(tokens) if is_word(word))
        if self._profile:
            add_pairs(self._profile, pairs)
        self._add(pairs)

    def refine(self, context: Context, forecast: Forecast) -> None:
        if not self._total:
            return
        each = _WORD_WEIGHT / (self._total + _WORD_PRIOR)
        forecast.listed += self._listed * each
        gains = {word: count * each for word, count in self._unlisted.items()}
        if followers := self._followers.get(fold(context.tokens[-1])):
            each = _PAIR_WEIGHT / (followers.total() + _PAIR_PRIOR)
            for word, count in followers.items():
                if word in gains:
                    gains[word] += count * each
                else:
                    forecast.listed[self._vocabulary.find(word)] += count * each
        for word, gain in gains.items():
            forecast.unlisted[word] = forecast.unlisted.get(word, 0.0) + gain
        forecast.spellings.update(self._spellings)

    def _add(self, pairs: Counter[Pair]) -> None:
        for (previous, form), count in pairs.items():
            word = fold(form)
            number = self._vocabulary.find(word)
            self._total += count
            self._followers[previous][word] += count
            if number == self._vocabulary.unknown:
                self._unlisted[word] += count
            else:
                self._listed[number] += count
            # A sentence's first word has a capital whatever it is.
            if previous != SENTENCE_START or number == self._vocabulary.unknown:
                self._forms[word][form] += count
                self._spellings[word] = self._forms[word].most_common(1)[0][0]
                if self._spellings[word] == word:
                    del self._spellings[word]
