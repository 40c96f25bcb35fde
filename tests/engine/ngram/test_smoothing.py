"""Checks the array code against each method's definition, written out with dictionaries."""

import random
from collections import Counter
from functools import cache

import numpy as np
import pytest

from wordpilot.engine.ngram.training.counting import Stream, count_ngrams
from wordpilot.engine.ngram.training.estimation import Budget, estimate
from wordpilot.engine.ngram.training.smoothing import METHODS

SIZE = 40
# Each stored number is rounded to one of 256 steps, and a probability multiplies several.
ROUNDING = 0.05
HISTORIES = [(), (0,), (1,), (0, 1), (2, 1), (0, 1, 1), (1, 2, 1, 1), (0, 1, 1, 1, 2), (39, 38)]


@cache
def sentences(count=900):
    chance = random.Random(1)
    odds = [1 / rank for rank in range(1, SIZE)]
    return [
        (0, *chance.choices(range(1, SIZE), odds, k=chance.randint(1, 8)), 0) for _ in range(count)
    ]


def stream(text, size=SIZE, weight=None):
    symbols = np.array([0] + [symbol for sentence in text for symbol in sentence[1:]])
    ends = np.cumsum([len(sentence) - 1 for sentence in text])
    return Stream(symbols, size, 0, weight and (np.array([*map(weight, text)], float), ends))


def table(name, order, text=None, budget=None, limit=10**6, **more):
    method = METHODS[name]
    continuations = method.counts_continuations
    counts = count_ngrams(
        text or stream(sentences()), order, limit=limit, continuations=continuations, **more
    )
    return estimate(list(counts), method, budget or Budget())


@cache
def raw(n, count=900):
    text = [sentence[n == 1 :] for sentence in sentences(count)]
    return Counter(s[i : i + n] for s in text for i in range(len(s) - n + 1))


def after(history, counts):
    return np.array([counts.get((*history, word), 0) for word in range(SIZE)])


def kneser_ney(history, order, least=1):
    n = len(history) + 1
    counts = raw(n) if n == order else {**raw(n), **Counter(gram[1:] for gram in raw(n + 1))}
    seen = Counter(counts.values())
    discounts = [0, 0.5, 1, 1.5]
    if all(seen[k] for k in (1, 2, 3, 4)):
        y = seen[1] / (seen[1] + 2 * seen[2])
        estimated = [k - (k + 1) * y * seen[k + 1] / seen[k] for k in (1, 2, 3)]
        discounts = [0, *estimated] if min(estimated) > 0 else discounts
    lower = kneser_ney(history[1:], order, least) if history else np.full(SIZE, 1 / SIZE)
    here = after(history, counts)
    if not here.any():
        return lower
    taken = np.array([discounts[min(count, 3)] for count in here])
    if history:
        taken = np.where(after(history, raw(n)) < least, here, taken)
    return (here - taken + taken.sum() * lower) / here.sum()


def katz(history, order):
    counts = raw(len(history) + 1)
    here, seen = after(history, counts), Counter(counts.values())
    if not here.any():
        return katz(history[1:], order)
    adjusted = (here - 0.5).clip(min=0)
    for k in range(2, 6):
        if all(seen[r] for r in range(1, k + 2)) and (a := (k + 1) * seen[k + 1] / seen[1]) < 1:
            d = {r: ((r + 1) * seen[r + 1] / seen[r] / r - a) / (1 - a) for r in range(1, k + 1)}
            if all(0 < ratio <= 1 for ratio in d.values()):
                adjusted = np.array([d.get(count, 1) * count for count in here])
    own = adjusted / (here.sum() + (adjusted.sum() == here.sum()))
    if not history:
        return own + (1 - own.sum()) / SIZE
    if here.all():
        return own / own.sum()
    lower = katz(history[1:], order) * (here == 0)
    return own + (1 - own.sum()) * lower / lower.sum()


def stupid_backoff(history, order):
    here = after(history, raw(len(history) + 1))
    if not history:
        return here / here.sum()
    lower = stupid_backoff(history[1:], order)
    # After an unknown context every score has the same factor, and the tables leave it out.
    return np.where(here, here / here.sum(), 0.4 * lower) if here.any() else lower


@pytest.mark.parametrize("order", range(1, 7))
@pytest.mark.parametrize(
    ("name", "definition"),
    [("kneser-ney", kneser_ney), ("katz", katz), ("stupid-backoff", stupid_backoff)],
)
def test_probabilities_follow_the_definition(name, definition, order):
    made = table(name, order)
    assert made.order == order
    for history in HISTORIES:
        expected = definition(history[max(0, len(history) - order + 1) :], order)
        assert made.probabilities(history) == pytest.approx(expected, rel=ROUNDING)


# "a b", "a b", "a c": the boundary is 0, and a, b and c are 1, 2 and 3. These follow "a".
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        # Symbols follow 2, 1, 1 and 1 others, which gives (1 + 2.5 / 4) / 5 = 0.325 for the
        # boundary and 0.225 for the rest. b keeps (2 - 1) / 3, c (1 - 0.5) / 3, and half is left.
        ("kneser-ney", [0.1625, 0.1125, 1 / 3 + 0.1125, 1 / 6 + 0.1125]),
        # b keeps 1.5 / 3 and c 0.5 / 3. The two others are as common, and share the last third.
        ("katz", [1 / 6, 1 / 6, 1 / 2, 1 / 6]),
        ("stupid-backoff", [0.4 * 3 / 9, 0.4 * 3 / 9, 2 / 3, 1 / 3]),
    ],
)
def test_a_case_that_is_worked_out_in_full(name, expected):
    text = stream([(0, 1, 2, 0), (0, 1, 2, 0), (0, 1, 3, 0)], size=4)
    assert table(name, 2, text).probabilities([1]) == pytest.approx(expected, rel=0.005)


@pytest.mark.parametrize("name", ["kneser-ney", "katz"])
@pytest.mark.parametrize("max_ngrams", [1, 50, 1000, 10**6])
def test_a_table_keeps_its_limit_and_sums_to_one(name, max_ngrams):
    pruned = table(name, 5, budget=Budget(max_ngrams))
    assert min(max_ngrams, 1000) - 25 < sum(pruned.sizes[1:]) <= max_ngrams
    for sentence in sentences()[:50]:
        assert pruned.probabilities(sentence[:-1]).sum() == pytest.approx(1, abs=ROUNDING)


@pytest.mark.parametrize("least", [2, 3])
def test_rare_ngrams_are_left_out_but_still_counted_for_smoothing(least):
    pruned = table("kneser-ney", 5, min_counts=[least])
    assert pruned.sizes[1:] == [sum(c >= least for c in raw(n).values()) for n in range(2, 6)]
    for history in HISTORIES:
        expected = kneser_ney(history[-4:], 5, least)
        assert pruned.probabilities(history) == pytest.approx(expected, rel=ROUNDING)


def test_a_text_of_several_parts_is_counted_exactly_down_to_a_least_count():
    orders = list(count_ngrams(stream(sentences(60_000)), 3, limit=9000))
    assert 7000 < sum(len(ngrams.counts) for ngrams in orders[1:]) <= 9000
    names = [(symbol,) for symbol in range(SIZE)]
    for n, ngrams in enumerate(orders[1:], start=2):
        names = [(*names[c], s) for c, s in zip(ngrams.contexts, ngrams.symbols, strict=True)]
        least = ngrams.counts.min()
        expected = {gram: count for gram, count in raw(n, 60_000).items() if count >= least}
        assert dict(zip(names, ngrams.counts, strict=True)) == expected


@pytest.mark.parametrize("name", METHODS)
def test_weights_count_only_where_they_differ(name):
    plain = table(name, 4)
    even = table(name, 4, stream(sentences(), weight=lambda sentence: 0.5))
    for history in HISTORIES:
        assert even.probabilities(history) == pytest.approx(plain.probabilities(history), rel=0.01)
    tilted = table(name, 4, stream(sentences(), weight=lambda sentence: 1 + 4 * (sentence[1] == 7)))
    assert tilted.probabilities([0])[7] > 3 * plain.probabilities([0])[7]
