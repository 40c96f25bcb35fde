"""Weigh each word of a passage against its rivals, as a noisy channel with both its sides."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np

from wordpilot.engine.neural.rereader import Rereader, Steps
from wordpilot.engine.proofread.draft import Draft, Rival, Site
from wordpilot.engine.proofread.evidence import read_weights
from wordpilot.engine.proofread.neural_gains import NeuralGains
from wordpilot.engine.proofread.passage import Slot
from wordpilot.engine.proofread.rivals import RivalFinder
from wordpilot.engine.proofread.sites import SiteFinder
from wordpilot.engine.proofread.surroundings import Surroundings
from wordpilot.engine.proofread.table_gains import AFTER, BEFORE, add_table_gains
from wordpilot.engine.spelling.lexicon import Lexicon


@dataclass(frozen=True)
class Thresholds:
    """These trade false marks and time against mistakes found; see benchmarks/proofread.py."""

    # A real word is marked at these log odds that it is wrong: by the tables, and by the network.
    table_doubt: float = -0.9
    neural_doubt: float = -2.0
    # The network weighs a real word's rivals at these log odds, and any rival that is this near
    # to the best one; but only so many for a real word, and for a misspelling.
    least_odds: float = -5.5
    leeway: float = 7.0
    most_rivals: tuple[int, int] = (4, 8)


THRESHOLDS = Thresholds()
_RIVALS_A_STEP = 120


class Reading:
    def __init__(self, text: str, slots: list[Slot], near: Surroundings, lexicon: Lexicon) -> None:
        self.text, self.near, self.draft = text, near, Draft(slots)
        self.sites: list[Site] = []
        self.also_ran: dict[Site, list[Rival]] = {}  # what the network did not weigh, best first
        self.least_doubt = THRESHOLDS.table_doubt
        self._lexicon = lexicon
        rules = lexicon.pack.proofreading
        self._weights = read_weights(rules.weights if rules else None)

    def by_tables(
        self, places: Iterable[int], misspelled: Collection[int], rivals: RivalFinder
    ) -> Steps[None]:
        """Misspellings go first, so that real words are weighed beside their corrections."""
        finder = SiteFinder(self.text, self.draft, self.near, self._lexicon, rivals)
        for place in places:
            if site := finder.site(place, misspelled):
                self.sites.append(site)
                yield
        if len(self.sites) > 1:
            yield from self._weigh(site for site in self.sites if site.is_misspelled)
            self.draft.revise(self.sites)
        yield from self._weigh(self.sites)
        changed = self.draft.revise(self.sites)
        stale = {place + step for place in changed for step in range(-AFTER, BEFORE) if step}
        yield from self._weigh(site for site in self.sites if site.place in stale)
        self.draft.revise(self.sites)

    def by_network(self, rereader: Rereader) -> Steps[None]:
        gains = NeuralGains(self.text, self.draft, self.written, rereader)
        if not (gains.fits and self.sites):
            return
        yield from gains.skim(self.sites)
        self.shortlist()
        open_sites = [s for s in self.sites if len(s.rivals) > 1 or not s.is_misspelled]
        yield from gains.weigh(open_sites)
        for site in open_sites:
            site.weigh(self._weights["neural"])
        self.least_doubt = THRESHOLDS.neural_doubt

    def shortlist(self) -> None:
        """Keep the sites and rivals that are worth a pass of the network."""
        for site in self.sites:
            site.weigh(self._weights["skim"])
            least = site.scores.max() - THRESHOLDS.leeway
            least = least if site.is_misspelled else max(least, THRESHOLDS.least_odds)
            order = np.argsort(-site.scores)
            kept = order[site.scores[order] > least][: THRESHOLDS.most_rivals[site.is_misspelled]]
            if site.is_misspelled:
                self.also_ran[site] = [site.rivals[number] for number in order[len(kept) :]]
            site.rivals = [site.rivals[number] for number in kept]
            site.evidence, site.scores = site.evidence[kept], site.scores[kept]
        self.sites = [site for site in self.sites if site.rivals]

    def written(self, rival: Rival) -> str:
        """Give a rival the case and the apostrophe of the text that it replaces."""
        slots, spelling = self.draft.slots, self.near.plain_spelling(rival.words)
        start, end = slots[rival.first].start, slots[rival.last - 1].end
        old = self.text[start:end]
        if old.isupper() and len(old) > 1:
            spelling = self._lexicon.pack.case.upper(spelling)
        elif old[0].isupper():
            first, space, rest = spelling.partition(" ")
            spelling = self._lexicon.pack.case.with_capital(first) + space + rest
        if "'" in spelling and "'" not in old and "’" in self.text[slots[0].start : slots[-1].end]:
            return spelling.replace("'", "’")
        return spelling

    def _weigh(self, sites: Iterable[Site]) -> Steps[None]:
        waiting = list(sites)
        while waiting:
            batch = [waiting.pop()]
            while waiting and sum(len(site.rivals) for site in batch) < _RIVALS_A_STEP:
                batch.append(waiting.pop())
            add_table_gains(batch, self.draft, self._lexicon)
            for site in batch:
                site.weigh(self._weights["tables"])
            yield
