"""Checks the array code against the definition, written out with dictionaries."""

import random
from collections import Counter

import numpy as np
import pytest

from wordpilot.engine.ngram.counting import Stream, count_ngrams
from wordpilot.engine.ngram.kneser_ney import estimate

SIZE = 40
# Each stored number is rounded to one of 256 steps, and a probability multiplies several.
ROUNDING = 0.05


def sentences():
    chance = random.Random(1)
    odds = [1 / rank for rank in range(1, SIZE)]
    return [
        [0, *chance.choices(range(1, SIZE), odds, k=chance.randint(1, 8)), 0] for _ in range(900)
    ]


def table(order, max_ngrams=10**6, weight=lambda sentence: 1):
    symbols = [0] + [symbol for sentence in sentences() for symbol in sentence[1:]]
    weights = [1] + [weight(sentence) for sentence in sentences() for _ in sentence[1:]]
    stream = Stream(np.array(symbols), np.array(weights, np.float32), SIZE, 0)
    return estimate(list(count_ngrams(stream, order)), max_ngrams)


def by_definition(history, order):
    def raw(n):
        grams = (tuple(s[i : i + n]) for s in sentences() for i in range(len(s) - n + 1))
        return Counter(grams)

    n = len(history) + 1
    counts = raw(n)
    if n < order:
        counts = {**counts, **Counter(gram[1:] for gram in raw(n + 1))}
    seen = Counter(counts.values())
    discounts = [0, 0.5, 1, 1.5]
    if all(seen[k] for k in (1, 2, 3, 4)):
        y = seen[1] / (seen[1] + 2 * seen[2])
        discounts = [0] + [k - (k + 1) * y * seen[k + 1] / seen[k] for k in (1, 2, 3)]
    lower = by_definition(history[1:], order) if history else np.full(SIZE, 1 / SIZE)
    here = np.array([counts.get((*history, word), 0) for word in range(SIZE)])
    if not here.any():
        return lower
    taken = np.array([discounts[min(count, 3)] for count in here])
    return (here - taken + taken.sum() * lower) / here.sum()


@pytest.mark.parametrize(
    "history", [(), (0,), (1,), (0, 1), (2, 1), (0, 1, 1), (1, 2, 1, 1), (39, 38)]
)
def test_probabilities_follow_the_definition(history):
    assert table(5).probabilities(history) == pytest.approx(by_definition(history, 5), rel=ROUNDING)


@pytest.mark.parametrize("max_ngrams", [1, 50, 1000])
def test_a_pruned_table_keeps_its_limit_and_sums_to_one(max_ngrams):
    pruned = table(5, max_ngrams)
    assert sum(pruned.sizes[1:]) <= max_ngrams
    for sentence in sentences()[:50]:
        assert pruned.probabilities(sentence[:-1]).sum() == pytest.approx(1, abs=ROUNDING)


def test_weighted_sentences_count_for_more():
    weighted = table(3, weight=lambda sentence: 5 if sentence[1] == 7 else 1)
    assert weighted.probabilities([0])[7] > 3 * table(3).probabilities([0])[7]
