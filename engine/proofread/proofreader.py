"""Find what is wrong in finished text, and what may have been meant."""

import re
import weakref
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from wordpilot.engine.base.progress import Progress
from wordpilot.engine.neural.rereader import Rereader, Steps
from wordpilot.engine.predict.predictor import Predictor
from wordpilot.engine.proofread.doubts import doubtful_words
from wordpilot.engine.proofread.finding import Finding
from wordpilot.engine.proofread.passage import Slot, Span, slots_in
from wordpilot.engine.proofread.reading import Reading
from wordpilot.engine.proofread.report import Report
from wordpilot.engine.proofread.rivals import RivalFinder
from wordpilot.engine.proofread.sentences import passages
from wordpilot.engine.proofread.surroundings import Surroundings
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.secrets import secret_passages
from wordpilot.engine.text.words import HYPHENS, fold, split_elision

_CORRECTIONS = 5
# In characters: what is read on each side of a passage, and what tells of the writer's habits.
_LEAD, _TRAIL, _NEAR = 120, 30, 1500
_SPACE = re.compile(r"\s")
_PART = re.compile(rf"(?<![^\{HYPHENS}])[^\{HYPHENS}]+?(?=['’]s$|[\{HYPHENS}]|$)")


class Proofreader:
    def __init__(self, lexicon: Lexicon, predictor: Predictor) -> None:
        self._lexicon, self._predictor = lexicon, predictor
        # It must not keep a neural model in memory that has been turned off.
        self._rereader: Callable[[], Rereader | None] = lambda: None

    def check(self, text: str, progress: Progress | None) -> list[Finding]:
        return [found for found in self.steps(text, 0, len(text), progress) if found]

    def steps(
        self, text: str, start: int, end: int, progress: Progress | None = None
    ) -> Iterator[Finding | None]:
        doubts = self.doubts(text)
        for span in passages(text, start, end, self._lexicon.pack.abbreviations):
            if progress:
                progress(span[0] - start, end - start, "Checking")
            reading, misspelled = yield from self.read(text, span, doubts)
            yield from self._by_network(reading)
            yield from self._report(reading, _CORRECTIONS).findings(misspelled)

    def interrupt(self) -> None:
        if rereader := self._rereader():
            rereader.interrupt()

    def doubts(self, text: str) -> list[Span]:
        predictor = self._predictor
        predictor.catch_up()
        vouched = predictor.mixer.topic_source or ()
        return doubtful_words(text, self._lexicon, predictor.history.usage.choices, vouched)

    def corrections(self, before: str, word: str, count: int) -> list[str]:
        """Take the word for a misspelling, whether or not it looks like one."""
        self._predictor.catch_up()
        text = before[-_NEAR:] + word
        span = len(text) - len(word), len(text)
        findings = deque(self._corrections(text, span, count), maxlen=1)
        return found.corrections if findings and (found := findings[0]) else []

    def _corrections(self, text: str, span: Span, count: int) -> Iterator[Finding | None]:
        reading, misspelled = yield from self.read(text, span, [span], alone=True)
        yield from self._by_network(reading)
        yield from self._report(reading, count).findings(misspelled)

    def read(
        self, text: str, span: Span, doubts: Sequence[Span], *, alone: bool = False
    ) -> Steps[tuple[Reading, dict[int, Span]]]:
        """Weigh a passage by the tables. Give also its misspellings, by their places in it.

        `alone` takes the passage for one word, whatever it holds, and joins it to no other.
        """
        yield from self._rivals.ear.listen()
        predictor, (start, end) = self._predictor, span
        first, last = max(0, start - _NEAR), end + _NEAR
        doubts = doubts[bisect_left(doubts, (first,)) : bisect_left(doubts, (last,))]
        doubted = [text[a:b] for a, b in doubts]
        for word in filter(str.islower, doubted):
            self._lexicon.is_misspelled(word)  # is remembered, and too slow to do in one step
            yield
        usage, topic = predictor.history.usage, predictor.mixer.topic_source
        near = Surroundings(text[first:last], doubted, self._lexicon, usage, topic)
        yield
        secrets = [(first + a, first + b) for a, b in secret_passages(text[first:last])]
        yield
        lead = _SPACE.search(text, start - _LEAD, start) if start > _LEAD else None
        extent = lead.end() if lead else start * (start > _LEAD), start if alone else end + _TRAIL
        slots = [
            slot if start <= slot.start < end else slot._replace(is_word=False)
            for slot in slots_in(text, extent, secrets, self._lexicon.pack.abbreviations)
        ] + [Slot(start, end, "", True)] * alone
        places = {slot[:2]: place for place, slot in enumerate(slots) if slot.is_word}
        # One that is no token of its own gets a place that no slot has, and so no corrections.
        inside = (doubt for doubt in doubts if start <= doubt[0] < end)
        misspelled = {places.get(doubt, -1 - n): doubt for n, doubt in enumerate(inside)}
        for place in misspelled.keys() & places.values():
            slots[place] = part = self._faulty_part(text, whole := misspelled[place])
            # The tables do not see the ending, so they would misjudge the word after it.
            if part.end < whole[1] and place + 1 < len(slots) and place + 1 not in misspelled:
                slots[place + 1] = slots[place + 1]._replace(is_word=False)
        reading = Reading(text, slots, near, self._lexicon)
        yield from reading.by_tables(places.values(), misspelled, self._rivals)
        return reading, misspelled

    def _faulty_part(self, text: str, span: Span) -> Slot:
        """Of a compound or a possessive, only the part that is no word is corrected."""
        start, word = span[0], text[slice(*span)]
        if self._lexicon.pack.elides and all(cut := split_elision(word)):
            start, word = start + len(cut[0]), cut[1]
        parts = list(_PART.finditer(word))
        faulty = [part for part in parts if not self._lexicon.knows(fold(part[0]))] or parts[-1:]
        first, last = faulty[0].span() if len(faulty) == 1 else (0, len(word))
        return Slot(start + first, start + last, "".join(fold(word[first:last]).split()), True)

    def _by_network(self, reading: Reading) -> Steps[None]:
        if (neural := self._predictor.mixer.neural) and self._lexicon.pack.proofreading:
            self._rereader = weakref.ref(neural.rereader)
            yield from reading.by_network(neural.rereader)

    def _report(self, reading: Reading, count: int) -> Report:
        return Report(reading, self._lexicon, self._predictor.history, count)

    @cached_property
    def _rivals(self) -> RivalFinder:
        return RivalFinder(self._lexicon)
