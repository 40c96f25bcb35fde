"""Hand each question to the language that the writer is in, or to both while that is unclear."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import merge
from typing import TypeVar

from wordpilot.engine.assistant import Assistant
from wordpilot.engine.assistants.monolingual import Monolingual
from wordpilot.engine.assistants.names import begins_name, is_name
from wordpilot.engine.base.progress import Progress, portion
from wordpilot.engine.neural.catalog import NeuralModel
from wordpilot.engine.personal.pair import ProfilePair
from wordpilot.engine.predict.phrases import PHRASE_CHANCE
from wordpilot.engine.predict.snippets import snippet_at_end
from wordpilot.engine.predict.suggestion import Kind, Suggestion
from wordpilot.engine.predict.weights import Weights
from wordpilot.engine.proofread.finding import Fault, Finding
from wordpilot.engine.text.context import typed_word
from wordpilot.engine.text.words import bare, fold
from wordpilot.engine.topic.topic import Topic

_Offer = TypeVar("_Offer", str, Suggestion)


@dataclass(frozen=True, slots=True)
class PairWeights:
    rank_power: float = 1.2  # a language's n-th word is n to this power less likely than its first
    own_name: float = 0.4  # the standing of a name that was learned in the other language
    borrowed: float = 0.9  # and of its words, for letters that begin none in the sentence's own


_WEIGHTS = PairWeights()
_LETTERS_TO_BORROW, _MOST_BORROWED = 3, 9


class Bilingual(Assistant):
    def __init__(self, profile: ProfilePair, weights: Weights | None = None) -> None:
        self.halves = [Monolingual(half, weights) for half in profile.halves]
        self.lexicon = self.halves[0].lexicon
        self.profile, self._detector = profile, profile.detector

    def use_neural(self, model: NeuralModel | None, patience: float | None = None) -> None:
        """There is one copy of the network, even if it knows both languages."""
        pack = self.lexicon.neural_pack
        owner, other = sorted(self.halves, key=lambda half: half.lexicon.pack is not pack)
        other.use_neural(None)
        owner.use_neural(model, patience)
        if model and model.name in other.lexicon.pack.neural_models:
            other.share_neural(owner)

    def use_topic(self, topic: Topic | None) -> None:
        for half in self.halves:
            half.use_topic(topic)

    def suggest(
        self, text: str, count: int = 3, phrases: bool = False, about: str = ""
    ) -> list[Suggestion]:
        if count < 1:
            return []
        typed = typed_word(text) or ""
        lead, other, odds = self._order(text.removesuffix(typed), typed)
        ours = lead.suggest(text, count, phrases, about)
        theirs: list[Suggestion] = []
        standing = odds
        if self._may_place(odds, count):
            theirs = other.suggest(text, count, phrases, about)
        elif typed:
            is_foreign = len(typed) >= _LETTERS_TO_BORROW and not any(
                _completes(each, typed, lead) for each in ours
            )
            may_be_name = begins_name(typed, other)
            if is_foreign and ours and not may_be_name:
                # It ranks words that were typed past last, but these were never on show.
                theirs = other.suggest(text, _MOST_BORROWED, False, about)
                theirs.sort(key=lambda each: -other.lexicon.frequency(fold(each.text)))
            elif may_be_name or len(ours) < count:
                theirs = other.suggest(text, count, phrases, about)
            names = [each for each in theirs if may_be_name and is_name(each.text, other)]
            words = [each for each in theirs if _completes(each, typed, other)]
            if names or words:
                theirs = [replace(each, language=lead.lexicon.pack.tag) for each in names or words]
                standing = _WEIGHTS.borrowed if is_foreign else _WEIGHTS.own_name if names else odds
            elif ours:
                theirs = []  # Its corrections and guesses at a compound are far-fetched here.
        snippet = snippet_at_end(text, other.usage.choices.snippets)
        found = self._merged(lead, ours, other, theirs, standing, lambda each: each.text)
        if snippet and not any(each.kind is Kind.SNIPPET for each in found):
            found.insert(0, snippet)
        return sorted(found, key=lambda each: each.kind is not Kind.SNIPPET)[:count]

    def probabilities(
        self, text: str, suggestions: Sequence[Suggestion], about: str = ""
    ) -> list[float | None]:
        typed = typed_word(text) or ""
        share = self._detector.chance(text.removesuffix(typed), typed)
        both = (half.probabilities(text, suggestions, about) for half in self.halves)
        return [
            None if a is None and b is None else share * (a or 0) + (1 - share) * (b or 0)
            for a, b in zip(*both, strict=True)
        ]

    def suggest_phrase(
        self,
        text: str,
        chance: float = PHRASE_CHANCE,
        wanted: Callable[[], bool] = lambda: True,
        about: str = "",
    ) -> list[str]:
        typed = typed_word(text) or ""
        lead, _, odds = self._order(text.removesuffix(typed), typed)
        return [] if self._may_place(odds, 2) else lead.suggest_phrase(text, chance, wanted, about)

    def check(self, text: str, progress: Progress | None = None, about: str = "") -> list[Finding]:
        parts, found = list(self._parts(text)), []
        for number, (half, part) in enumerate(parts):
            share = progress and portion(progress, number / len(parts), (number + 1) / len(parts))
            found += [each for each in half.check(part, share, about) if self._stands(each, text)]
        return sorted(found, key=lambda each: each.start)

    def check_in_steps(
        self, text: str, start: int = 0, end: int | None = None
    ) -> Iterator[Finding | None]:
        steps = (half.check_in_steps(part, start, end) for half, part in self._parts(text))
        for found in merge(*steps, key=lambda each: each.start if each else -1):
            yield found if found and self._stands(found, text) else None

    def interrupt_check(self) -> None:
        for half in self.halves:
            half.interrupt_check()

    def doubts(self, text: str, about: str = "") -> list[tuple[int, int]]:
        found = (span for half, part in self._parts(text) for span in half.doubts(part, about))
        return sorted(span for span in found if not self._is_own(text[slice(*span)]))

    def corrections(self, before: str, word: str, count: int = 5, about: str = "") -> list[str]:
        lead, other, odds = self._order(before)
        ours = lead.corrections(before, word, count, about)
        is_open = self._may_place(odds, count) or not ours
        theirs = other.corrections(before, word, count, about) if is_open else []
        return self._merged(lead, ours, other, theirs, odds, str)[:count]

    def _order(self, before: str, typed: str = "") -> tuple[Monolingual, Monolingual, float]:
        """Give the likelier language, the other, and the odds on that other."""
        chance, (first, second) = self._detector.chance(before, typed), self.halves
        if chance >= 0.5:
            return first, second, (1 - chance) / chance
        return second, first, chance / (1 - chance)

    def _parts(self, text: str) -> Iterator[tuple[Monolingual, str]]:
        parts = zip(self.halves, self._detector.parts(text), strict=True)
        return ((half, part) for half, part in parts if part.strip())

    def _may_place(self, odds: float, count: int) -> bool:
        """Tell whether a language with these odds would have a word among the first `count`."""
        return bool(odds * count**_WEIGHTS.rank_power > 1)

    def _merged(
        self,
        lead: Monolingual,
        ours: list[_Offer],
        other: Monolingual,
        theirs: list[_Offer],
        odds: float,
        text_of: Callable[[_Offer], str],
    ) -> list[_Offer]:
        """Rank by each language's chance, and each word's place in it."""
        power = _WEIGHTS.rank_power
        ours = [each for each in ours if not _is_barred(text_of(each), other, lead)]
        theirs = [each for each in theirs if not _is_barred(text_of(each), lead)]
        ranked = merge(
            ((place**power, each) for place, each in enumerate(ours, 1)),
            ((place**power / odds, each) for place, each in enumerate(theirs, 1)),
            key=lambda entry: entry[0],
        )
        found: dict[str, _Offer] = {}
        for _, each in ranked:
            found.setdefault(fold(text_of(each)), each)
        return list(found.values())

    def _stands(self, finding: Finding, text: str) -> bool:
        is_unknown = finding.kind is Fault.MISSPELLING
        return not (is_unknown and self._is_own(text[finding.start : finding.end]))

    def _is_own(self, written: str) -> bool:
        word, choices = fold(written), [half.usage.choices for half in self.halves]
        return any(word in each.added or word in each.snippets for each in choices)


def _completes(offer: Suggestion, typed: str, half: Monolingual) -> bool:
    """Tell whether it is one word that begins so, and no mere guess at a compound."""
    word = fold(offer.text)
    if offer.kind is Kind.PHRASE or not bare(word).startswith(bare(typed)):
        return False
    return "-" not in word or word in half.usage.ids or bool(half.lexicon.spelling(word))


def _is_barred(text: str, by: Monolingual, leading: Monolingual | None = None) -> bool:
    """Tell whether one language bars another's word.

    A plain word of the `leading` language is free to be rude in the other, as Swedish "slut" is.
    """
    word, choices = fold(text), by.usage.choices
    if word in choices.never:
        return True
    if leading and (leading.lexicon.spelling(word) or word in leading.usage.choices.added):
        return False
    return " " not in word and word not in choices.added and by.lexicon.pack.blocklist.blocks(word)
