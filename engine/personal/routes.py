"""Choose the few phrases that lead to any of many sentences in the fewest keys.

The sentences that fit what is typed form a tree. A phrase leads to a leaf, or to a fork where a
letter tells the branches apart. One that was passed over gives way to others, and last of all to
the part of a sentence before the word that is likeliest to differ this time.
"""

import heapq
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, takewhile
from math import log2
from operator import attrgetter, eq
from typing import NamedTuple

# Bounds the work for a key. The lighter ones come up after more letters.
_MOST_WEIGHED = 200


@dataclass(frozen=True, slots=True)
class RecallWeights:
    # A sentence weighs this power of its repeats, halved with each so many sentences since.
    use_power: float = 0.7
    half_life: int = 5000
    least: float = 0.5
    kept: float = 2.0
    # New sentences weigh as many as were seen once, within these bounds.
    new_sentences: int = 10
    most_new: int = 300
    # The chance that a new one begins alike, in bits: for its first letter, and each other.
    first_bits: float = 3.5
    letter_bits: float = 0.9
    # How likely the stored sentences must be to take one chip, to take more, and to be spelled out.
    one_chip: float = 0.1
    more_chips: float = 0.25
    sure: float = 0.6
    passed_over: float = 0.1  # what is left of a phrase's chance once it was not taken
    varied: float = 0.1  # the chance that a sentence differs somewhere this time
    # The keys that a phrase saves: by ending the sentence, by reaching a fork, and for each bit.
    end_keys: float = 2.0
    fork_keys: float = 1.0
    bit_keys: float = 0.3
    # How much likelier than a short word these are to differ.
    long_word: float = 3.0
    name_or_number: float = 12.0
    last_word: float = 10.0


class Saying(NamedTuple):
    wording: str
    text: str
    weight: float
    is_kept: bool = False


class Route(NamedTuple):
    offers: tuple[str, ...] = ()  # each from the word at the cursor
    wordings: tuple[str, ...] = ()  # of the same, from the sentence's start
    sure: str = ""  # the rest of a sentence that is likelier than not


class _Stop(NamedTuple):
    """The place that a phrase leads to, and the keys that it saves for each sentence past it."""

    saying: Saying
    length: int  # in words
    gains: dict[int, float]


def next_route(
    sayings: Sequence[Saying],
    begun: str,
    passed: frozenset[str],
    count: int,
    others: float,
    barred_to: Callable[[Saying], int],
    weights: RecallWeights,
) -> Route:
    """`sayings` all begin with `begun`, in order. `others` is the weight of all new sentences."""
    done = begun.count(" ")
    others /= 2 ** (weights.first_bits + weights.letter_bits * (len(begun) - 1)) if begun else 1
    total = sum(saying.weight for saying in sayings)
    if total < weights.one_chip * (total + others):
        return Route()
    count = count if total > weights.more_chips * (total + others) else 1
    sayings = sorted(heapq.nlargest(_MOST_WEIGHED, sayings, attrgetter("weight")))
    while sayings:
        ends = [stop[:2] for stop in _best(_stops(sayings, begun, passed, weights), count)]
        best = max(sayings, key=attrgetter("weight"))
        # To screen a sentence is slow, and few fail, so at first only those to be shown are.
        if all(barred_to(saying) <= done for saying in (best, *(end[0] for end in ends))):
            break
        sayings = [saying for saying in sayings if barred_to(saying) <= done]
    else:
        return Route()
    is_sure = best.weight > weights.sure * (total + others)
    if len(ends) < count and is_sure and (length := _likely_cut(best, done, passed, weights)):
        ends.append((best, length))
    return Route(
        tuple(_phrase(saying, done, length) for saying, length in ends),
        tuple(_start(saying, length) for saying, length in ends),
        " ".join(best.text.split(" ")[done:]) if is_sure else "",
    )


def _stops(
    sayings: Sequence[Saying], begun: str, passed: frozenset[str], weights: RecallWeights
) -> list[_Stop]:
    """Give each sentence's end and each fork, with what it saves beside typing the next letter."""
    same, chances = [], []  # that the sentence comes as it is; and so, or with a change
    refused = [f"{each} " for each in passed]
    by_letter: defaultdict[str, float] = defaultdict(float)
    for saying in sayings:
        refusals = sum(map(saying.wording.startswith, refused))
        chance = saying.weight * weights.passed_over**refusals
        same.append(chance * (weights.passed_over if saying.wording in passed else 1))
        chances.append(same[-1] + chance * weights.varied)
        by_letter[saying.wording[: len(begun) + 1]] += chances[-1]

    def stop(start: str, first: int, reached: list[float], keys: float) -> _Stop:
        keys += weights.bit_keys * log2(by_letter[start[: len(begun) + 1]] / sum(reached))
        gains = {number: chance * keys for number, chance in enumerate(reached, first)}
        return _Stop(sayings[first], start.count(" ") + 1, gains)

    stops = [stop(each.wording, n, [same[n]], weights.end_keys) for n, each in enumerate(sayings)]
    words = (saying.wording.split(" ") for saying in sayings)
    shared = (one[: sum(takewhile(bool, map(eq, one, other)))] for one, other in pairwise(words))
    for fork in dict.fromkeys(" ".join(each) for each in shared):
        if " " in fork[len(begun) :]:
            # "!" is the character after the space.
            first, last = (bisect_left(sayings, (fork + end,)) for end in ("", "!"))
            stops.append(stop(fork, first, chances[first:last], weights.fork_keys))
    return stops


def _best(stops: list[_Stop], count: int) -> list[_Stop]:
    """Take each time the one that adds most to those that are taken."""
    chosen: list[_Stop] = []
    reached: dict[int, float] = {}

    def added(stop: _Stop) -> float:
        gains = stop.gains
        shared = gains.keys() & reached.keys()
        return sum(gains.values()) - sum(min(gains[number], reached[number]) for number in shared)

    while stops and len(chosen) < count:
        chosen.append(best := max(stops, key=added))
        reached |= {n: max(gain, reached.get(n, 0)) for n, gain in best.gains.items()}
        stops = [stop for stop in stops if stop[:2] != best[:2]]
    return chosen


def _likely_cut(saying: Saying, done: int, passed: frozenset[str], weights: RecallWeights) -> int:
    """Count the words that are as likely as not to come before the first that differs today.

    So each part that is taken or passed over halves the doubt. Give 0 for a single word.
    """
    words = saying.text.split(" ")
    refused = (each.count(" ") + 1 for each in passed if saying.wording.startswith(f"{each} "))
    odds = [_odds_of_change(word, weights) for word in words]
    odds[-1] = max(odds[-1], weights.last_word)
    later = [*accumulate(reversed(odds[done + 1 : min(refused, default=len(words))]))][::-1]
    length = done + sum(2 * each >= later[0] for each in later)
    return length if length > done + 1 else 0


def _odds_of_change(word: str, weights: RecallWeights) -> float:
    if (len(word) > 1 and word[0].isupper() and "'" not in word) or any(map(str.isdigit, word)):
        return weights.name_or_number
    return weights.long_word if len(word) > 4 else 1


def _phrase(saying: Saying, done: int, length: int) -> str:
    """Other sentences may go on from the same words without a comma."""
    words = saying.text.split(" ")
    return " ".join(words[done:length]).rstrip(",;:.!?" if length < len(words) else "")


def _start(saying: Saying, length: int) -> str:
    return " ".join(saying.wording.split(" ")[:length])
