"""Group words that are used alike, so that what follows "Tuesday" also informs "Friday"."""

import numpy as np
from scipy import sparse

from wordpilot.engine.ngram.counting import Counts
from wordpilot.engine.ngram.table import Integers, compact

_ROUNDS = 30
# Words that all move at once chase each other in circles.
_MOVING_SHARE = 0.5
_PRIOR_COUNT = 0.002


def cluster(unigrams: Counts, bigrams: Counts, count: int, boundary: int) -> Integers:
    """Give each symbol one of up to `count` classes; `boundary` has class 0 to itself.

    This is k-means with likelihood for distance: a word moves to the class that best predicts
    the classes of its left and right neighbours.
    """
    size = len(unigrams.counts)
    # Damping keeps a few stock phrases from deciding a word's class.
    strengths = (bigrams.masses**0.7).astype(np.float32)
    followers = sparse.csr_array((strengths, (bigrams.contexts, bigrams.symbols)), (size, size))
    leaders = followers.T.tocsr()

    by_frequency = np.argsort(-unigrams.masses, kind="stable")
    by_frequency = by_frequency[by_frequency != boundary]
    classes = np.zeros(size, dtype=np.intp)
    # The commonest words each found a class; the rest start in the last one.
    classes[by_frequency] = np.arange(1, size).clip(max=count - 1)
    chance = np.random.default_rng(0)
    for _ in range(_ROUNDS):
        members = sparse.csr_array(
            (np.ones(size, dtype=np.float32), (np.arange(size), classes)), (size, count)
        )
        neighbours = sparse.hstack([followers @ members, leaders @ members], format="csr")
        profiles = (members.T @ neighbours).toarray() + _PRIOR_COUNT
        profiles /= profiles.sum(axis=1, keepdims=True)
        best = (neighbours @ np.log(profiles[1:]).T).argmax(axis=1) + 1
        moving = (chance.random(size) < _MOVING_SHARE) & (np.diff(neighbours.indptr) > 0)
        moving[boundary] = False
        classes[moving] = best[moving]
    # An empty class would hold probability that no word gets.
    return compact(np.unique(classes, return_inverse=True)[1])
