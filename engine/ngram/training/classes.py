"""Group words that are used alike, so that what follows "Tuesday" also informs "Friday"."""

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.ngram.table import compact
from wordpilot.engine.ngram.training.counting import Counts

_ROUNDS = 30
# Words that all move at once chase each other in circles.
_MOVING_SHARE = 0.5
_PRIOR_COUNT = 0.002
_WORDS_AT_ONCE = 4096


def cluster(unigrams: Counts, bigrams: Counts, count: int, boundary: int, shaping: int) -> Integers:
    """Give each symbol one of up to `count` classes; `boundary` has class 0 to itself.

    This is k-means with likelihood for distance: a word moves to the class that best predicts
    the classes of its left and right neighbours. Only so many of the commonest words are
    `shaping`; each of the others then joins the class that suits it.
    """
    size = len(unigrams.counts)
    by_rank = np.lexsort((-unigrams.masses, np.arange(size) != boundary))
    ranks = by_rank.argsort().astype(np.int32)
    starts = np.append(0, np.bincount(bigrams.contexts, minlength=size).cumsum()).astype(np.int32)
    # Damping keeps a few stock phrases from deciding a word's class.
    rows = bigrams.masses**0.7, ranks.take(bigrams.symbols), starts
    followers = sparse.csr_array(rows, (size, size))[by_rank]
    shaping = min(size, max(shaping, count))
    # The commonest words each found a class; the rest start in the last one.
    classes = np.arange(size, dtype=np.int32).clip(max=count - 1)
    # The other cores are busy, and the sums then come out alike however many there are.
    with threadpool_limits(1):
        odds = _shape(followers[:shaping, :shaping], classes[:shaping], count)

    sides = followers[shaping:, :shaping], followers[:shaping, shaping:].T.tocsr()
    neighbours = sparse.hstack(sides, format="csr")
    odds = odds[np.append(classes[:shaping], classes[:shaping] + count)]
    for start in range(0, size - shaping, _WORDS_AT_ONCE):
        block = neighbours[start : start + _WORDS_AT_ONCE]
        best = (block @ odds).argmax(axis=1) + 1
        classes[shaping + start :][: len(best)] = np.where(np.diff(block.indptr), best, count - 1)
    # An empty class would hold probability that no word gets.
    return compact(np.unique(classes, return_inverse=True)[1][ranks])


def _shape(followers: sparse.csr_array, classes: Integers, count: int) -> Floats:
    """Improve `classes`. Give each class's log-probability of each class of neighbour."""
    size = len(classes)
    neighbours = np.zeros((size, 2 * count), np.float32)
    sides = followers.T.tocsr(), followers

    def move(words: Integers, left: Integers | None) -> None:
        for number, side in enumerate(sides):
            rows = side[words]
            cells, lengths = (2 * rows.indices + number) * count, np.diff(rows.indptr)
            np.add.at(neighbours.ravel(), cells + classes[words].repeat(lengths), rows.data)
            if left is not None:
                np.subtract.at(neighbours.ravel(), cells + left.repeat(lengths), rows.data)

    def odds() -> Floats:
        members = sparse.csr_array((np.ones(size, np.float32), (classes, every)), (count, size))
        # Rounding leaves a trace of a word that has moved, and it may be negative.
        profiles = (members @ neighbours)[1:].clip(min=0) + _PRIOR_COUNT
        logs: Floats = np.log(profiles / profiles.sum(axis=1, keepdims=True)).T
        return logs

    every = np.arange(size)
    move(every, None)
    chance = np.random.default_rng(0)
    for _ in range(_ROUNDS):
        words = 1 + np.flatnonzero(chance.random(size - 1) < _MOVING_SHARE)
        best, left = (neighbours[words] @ odds()).argmax(axis=1) + 1, classes[words]
        classes[words] = best
        move(words[best != left], left[best != left])
    return odds()
