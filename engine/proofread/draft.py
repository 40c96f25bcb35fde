"""A passage with its likeliest corrections in place, against which each word is weighed."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.proofread.passage import Slot

# The least log odds of a rule's correction: enough for a mark, but not for a place in the draft.
_RULE_ODDS = -0.5


class Rival(NamedTuple):
    first: int  # it replaces the slots from here
    last: int  # to just before here
    words: str  # folded


@dataclass(eq=False)
class Site:
    """A word that may be wrong."""

    place: int
    is_misspelled: bool
    rivals: list[Rival]
    evidence: Floats  # a row for each rival
    breaks_rule: bool = False  # and so is wrong, however well the models like it
    scores: Floats = field(default_factory=lambda: np.full(1, -np.inf))  # their log odds

    def weigh(self, weights: Floats) -> None:
        self.scores = self.evidence @ weights[int(self.is_misspelled)]
        if self.breaks_rule:
            self.scores += max(0, _RULE_ODDS - self.scores.max())

    @property
    def best(self) -> Rival:
        return self.rivals[self.scores.argmax()]

    @property
    def doubt(self) -> float:
        """The log odds that some rival was meant."""
        return float(np.logaddexp.reduce(self.scores))


class Draft:
    def __init__(self, slots: list[Slot]) -> None:
        self.slots = slots
        self.written = [slot.token for slot in slots]
        self.words = self.written.copy()  # for each slot: none, one or two
        self.taken: dict[Site, Rival] = {}

    def choose(self, sites: Iterable[Site]) -> dict[Site, Rival]:
        """Give the best rivals of those sites that do not clash, surest first.

        Two neighbours often mend one fault, as in "he go". So a real word waits until it has been
        weighed with its neighbour's correction in the draft.
        """
        chosen, covered, unseen = {}, set[int](), set[int]()
        for site in sorted(sites, key=lambda site: (not site.is_misspelled, -site.doubt)):
            first, last, _ = rival = site.best
            waits = not site.is_misspelled and not unseen.isdisjoint((first - 1, last))
            if not waits and covered.isdisjoint(places := range(first, last)):
                chosen[site] = rival
                covered.update(places)
                if site not in self.taken and not site.is_misspelled:
                    unseen.update(places)
        return chosen

    def revise(self, sites: Iterable[Site]) -> list[int]:
        """Take the corrections that are likelier than not. Give the places that changed."""
        self.taken = self.choose(site for site in sites if site.scores.max() > 0)
        earlier, self.words = self.words, self.written.copy()
        for first, last, words in self.taken.values():
            self.words[first:last] = [words, *[""] * (last - first - 1)]
        return [place for place, word in enumerate(self.words) if word != earlier[place]]

    def without(self, site: Site) -> list[str]:
        """Give the words with every correction but the site's own."""
        if not (rival := self.taken.get(site)):
            return self.words
        first, last, _ = rival
        return self.words[:first] + self.written[first:last] + self.words[last:]
