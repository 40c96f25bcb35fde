"""Turn a reading into findings, with the corrections that may be offered."""

import math
from collections.abc import Iterable, Iterator, Mapping

from wordpilot.engine.personal.choices import fingerprint
from wordpilot.engine.personal.history import History
from wordpilot.engine.predict.gate import Gate
from wordpilot.engine.proofread.draft import Rival, Site
from wordpilot.engine.proofread.evidence import COLUMN
from wordpilot.engine.proofread.finding import Fault, Finding
from wordpilot.engine.proofread.passage import Span
from wordpilot.engine.proofread.reading import Reading
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.context import Context
from wordpilot.engine.text.words import bare

# In nats. A guarded correction leads only if it is this far ahead of the ordinary ones.
_CLEAR_LEAD = math.log(20)
# A real word's other corrections are shown if they are this near to the best.
_LEEWAY = 6.0
_CONTEXT = 2000  # characters
_FAULTS = {"joins": Fault.SPLIT, "splits": Fault.JOINED, "doubled": Fault.DOUBLED}


class Report:
    def __init__(self, reading: Reading, lexicon: Lexicon, history: History, count: int) -> None:
        self._reading, self._lexicon, self._history, self._count = reading, lexicon, history, count
        self._slots, self._text = reading.draft.slots, reading.text

    def findings(self, misspelled: Mapping[int, Span]) -> Iterator[Finding | None]:
        """`misspelled` gives the whole word at each such place, of which a slot may be a part."""
        reading, offers = self._reading, {}
        for site in reading.sites:
            if site.is_misspelled or site.doubt > reading.least_doubt:
                rivals = self.offers(site)
                if rivals and (site.is_misspelled or site.doubt > reading.least_doubt):
                    offers[site] = rivals
                yield None
        found, covered = [], set[int]()
        chosen = reading.draft.choose(offers)
        joins = _outdone_joins(offers, chosen)
        for site, best in chosen.items():
            rivals = offers[site]
            if not site.is_misspelled and (join := joins.get((best.first - 1, best.last))):
                best, rivals = join, [best, join, *rivals[1:]]
            finding = self._finding(site, best, rivals, misspelled.get(site.place))
            covered.update(range(best.first, best.last))
            if (
                site.is_misspelled
                or fingerprint(finding.phrase) not in self._history.usage.choices.kept
            ):
                found.append(finding)
        found += (
            Finding(*span, [], Fault.MISSPELLING)
            for place, span in misspelled.items()
            if place not in covered
        )
        yield from sorted(found, key=lambda finding: finding.start)

    def offers(self, site: Site) -> list[Rival]:
        """Give the best rivals that the gate allows. Those that it bars lose their scores."""
        near, start = self._reading.near, self._slots[site.place].start
        tokens = " ".join(self._reading.draft.words[: site.place]).split()
        context = Context(
            self._text[max(0, start - _CONTEXT) : start], tokens, vouched=near.vouched
        )
        gate, typed = Gate(context, self._lexicon, self._history), self._slots[site.place].token

        def allows(rival: Rival) -> bool:
            end = self._slots[rival.last - 1].end
            is_possessive = self._text[end : end + 2] in ("'s", "’s")
            has_two_endings = is_possessive and self._has_ending(rival.words)
            return not has_two_endings and gate.allows(near.spelling(rival.words), typed)

        if twins := self._lexicon.twins:
            site.rivals = [
                it._replace(words=twins.ours.get(it.words, it.words)) for it in site.rivals
            ]
        for number, rival in enumerate(site.rivals):
            if not allows(rival):
                site.scores[number] = -math.inf
            elif gate.guards(rival.words):
                site.scores[number] -= _CLEAR_LEAD
        least = -math.inf if site.is_misspelled else site.scores.max() - _LEEWAY
        best = [site.rivals[n] for n in (-site.scores).argsort() if site.scores[n] > least]
        for rival in self._reading.also_ran.get(site, ()):
            if len(best) <= self._count and allows(rival):
                if not best:
                    site.rivals[site.scores.argmax()] = rival
                best.append(rival)
        return best

    def _has_ending(self, word: str) -> bool:
        """Tell whether it is a possessive or a plural already. "James" and "boss" are neither."""
        is_plain = word.endswith("s") and self._lexicon.spelling(word) == word
        return "'" in word or (is_plain and word[-2:] != "ss" and self._lexicon.knows(word[:-1]))

    def _finding(self, site: Site, best: Rival, rivals: list[Rival], whole: Span | None) -> Finding:
        slots, text = self._slots, self._text
        start, end = slots[best.first].start, slots[best.last - 1].end
        if whole:
            start, end = min(start, whole[0]), max(end, whole[1])
        corrections = dict.fromkeys(
            text[start : slots[rival.first].start]
            + self._reading.written(rival)
            + text[slots[rival.last - 1].end : end]
            for rival in rivals
            if best.first <= rival.first and rival.last <= best.last
        )
        phrase = " ".join(self._reading.draft.written[best.first - 1 : best.last + 1])
        return Finding(start, end, [*corrections][: self._count], self._kind(site), phrase)

    def _kind(self, site: Site) -> Fault:
        if site.is_misspelled:
            return Fault.MISSPELLING
        evidence = site.evidence[site.scores.argmax()]
        for name, fault in _FAULTS.items():
            if evidence[COLUMN[name]]:
                return fault
        words = self._slots[site.place].token, site.best.words
        rules = self._lexicon.pack.proofreading
        if rules and rules.articles.keys() >= set(words):
            return Fault.ARTICLE
        return Fault.APOSTROPHE if bare(words[0]) == bare(words[1]) else Fault.WRONG_WORD


def _outdone_joins(sites: Iterable[Site], chosen: Mapping[Site, Rival]) -> dict[Span, Rival]:
    """Give them by their slots. "with out" may be "with our", but "without" is offered too."""
    taken = {place for first, last, _ in chosen.values() for place in range(first, last)}
    free = (site.best for site in sites if not site.is_misspelled and site.place not in taken)
    return {
        (first, last): Rival(first, last, words) for first, last, words in free if last - first > 1
    }
