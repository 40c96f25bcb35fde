"""Choose the words and phrases that together are expected to save the most keys."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Offer:
    text: str
    chance: float  # that all of it is what the writer wants
    keys: float = 1.0  # that it then saves, against waiting for a later chip
    stem: "Offer | None" = None  # what a phrase carries on

    def then(self, step: str, chance: float, keys: float) -> "Offer":
        return Offer(self.text + step, self.chance * chance, self.keys + keys, self)


def choose(offers: Sequence[Offer], count: int, sight: float) -> list[Offer]:
    """Give the first offer, and then each time the one that adds most.

    `sight` is what it is worth, in keys, to see the wanted word at all.
    """
    chosen, rest = list(offers[:1]), list(offers[1:])
    while rest and len(chosen) < count:
        best = max(rest, key=lambda offer: _worth([*chosen, offer], sight))
        chosen.append(best)
        rest.remove(best)
    return chosen


def _worth(chips: list[Offer], sight: float) -> float:
    """The writer takes the longest chip that is right, so each adds only what its stems lack."""
    texts, seen, keys = {chip.text for chip in chips}, {}, 0.0
    for chip in chips:
        word, anyway = chip, 0.0
        while word.stem:
            word = word.stem
            if word.text in texts:
                anyway = max(anyway, word.keys)
        seen[word.text] = word.chance
        keys += chip.chance * (chip.keys - anyway)
    return keys + sight * sum(seen.values())
