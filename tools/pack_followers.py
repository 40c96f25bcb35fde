"""Give a language that has no text the commonest pairs of words. make_packs.py uses this.

A line of followers/TAG.txt has some words, a colon, and what often follows each, likeliest first.
<s> is the start of a sentence, and <number> a number. An elided word, such as l', makes one word
with each of its followers.
"""

from collections import Counter
from pathlib import Path

import numpy as np

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.ngram.table import Level
from wordpilot.engine.ngram.vocabulary import Vocabulary
from wordpilot.engine.text.words import is_word, lower

_FOLDER = Path(__file__).parent / "followers"
# The first follower has this share, and the others less by this power of their rank.
_FIRST, _DECAY = 0.1, 0.8
_MARK_USE, _ELIDED_USE = 0.05, 0.003

Followers = dict[str, dict[str, float]]


def read_followers(tag: str) -> Followers:
    path = _FOLDER / f"{tag}.txt"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    followers: Followers = {}
    for line in (line for line in lines if not line.startswith("#")):
        firsts, seconds = (side.split() for side in line.split(": "))
        shares = {word: _FIRST / rank**_DECAY for rank, word in enumerate(seconds, start=1)}
        followers |= dict.fromkeys(map(lower, firsts), shares)
    return followers


def new_tokens(followers: Followers, words: dict[str, float]) -> dict[str, float]:
    """Give the marks, and the words that wordfreq splits ("c'è"), with the uses implied."""
    uses = {lower(word): use for word, use in words.items()}
    implied = Counter({first: _MARK_USE for first in followers if not is_word(first)})
    for first, shares in followers.items():
        elided = first if first.endswith("'") else ""
        use = _ELIDED_USE if elided else uses.get(first, 0.0) if is_word(first) else _MARK_USE
        for word, share in shares.items():
            if lower(elided + word) not in uses:
                implied[elided + word] += use * share
    return implied


def pairs(followers: Followers, vocabulary: Vocabulary, odds: Floats) -> Level:
    ids, backoffs, found = vocabulary.ids, np.ones(len(vocabulary)), []
    for first in followers.keys() & ids.keys():
        listed = ((lower(word), share) for word, share in followers[first].items())
        shares = {ids[word]: share for word, share in listed if word in ids}
        backoffs[ids[first]] = rest = 1 - sum(shares.values())
        found += [(ids[first], word, share + rest * odds[word]) for word, share in shares.items()]
    contexts, symbols, chances = map(np.array, zip(*sorted(found), strict=True))
    return Level.of(contexts, symbols, chances, backoffs, len(vocabulary))
