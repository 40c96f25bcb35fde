"""Tell which of two languages a writer is in, from how common each word is in each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise
from math import exp, log

from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.context import window_start
from wordpilot.engine.text.words import SENTENCE_START, fold, is_word, tokenize_chunk

_CHUNK = re.compile(r"\S+|[\n\u2029]")
_LOOK_BACK, _LOOK_BACK_STEP = 500, 100  # characters
_MOST_EVIDENCE = 12  # nats, from one chunk


@dataclass(frozen=True, slots=True)
class DetectionWeights:
    unknown_word: float = 2e-7  # the frequency of a word in a language that lacks it
    unknown_letters: float = 2e-6  # likewise of a word's beginning, which may hold a slip
    name: float = 0.3  # a capital in mid-sentence leaves a word this share of its say
    switch_at_word: float = 0.002
    switch_at_sentence: float = 0.05
    # Each switch in the text so far makes another likelier, against so many sentences without.
    switch_prior: float = 2.0
    clear_sentence: float = 2.0  # in nats: a sentence that says less goes with its neighbour


_WEIGHTS = DetectionWeights()


class Detector:
    """Chances and evidence are for the first language. It depends on the text alone."""

    def __init__(self, first: Lexicon, second: Lexicon) -> None:
        weights = _WEIGHTS
        self._lexicons, self._weights = (first, second), weights
        self._read = lru_cache(1 << 12)(partial(_read, first, second, weights))
        self._last = "", 0.5

    def chance(self, before: str, typed: str = "") -> float:
        """Give the chance for the word that follows `before` and begins with `typed`."""
        recent = before[window_start(len(before), _LOOK_BACK, _LOOK_BACK_STEP) :]
        if recent != (last := self._last)[0]:
            last = self._last = recent, self._follow(recent)
        if not typed:
            return last[1]
        first, second = (
            float(lexicon.model.frequencies[lexicon.beginning_with(typed)].sum())
            + self._weights.unknown_letters
            for lexicon in self._lexicons
        )
        return _updated(last[1], log(first / second))

    def parts(self, text: str) -> tuple[str, str]:
        """Give the text twice, each time with only one language's sentences. Offsets stay true."""
        sentences = list(self._sentences(text))
        clear = self._weights.clear_sentence
        total = sum(evidence for _, evidence in sentences)
        is_first = next((e for _, e in sentences if abs(e) > clear), total) >= 0
        first, second = [], []
        for (start, _), (end, evidence) in pairwise([(0, 0.0), *sentences]):
            is_first = evidence > 0 if abs(evidence) > clear else is_first
            sentence, blank = text[start:end], "\n" * (end - start)
            first.append(sentence if is_first else blank)
            second.append(blank if is_first else sentence)
        return "".join(first), "".join(second)

    def _follow(self, text: str) -> float:
        """Filter a hidden Markov chain, whose state is the language, through the text's words."""
        weights, chance = self._weights, 0.5
        sentences = switches = 0
        was_first: bool | None = None
        for _, evidence, ends in self._chunks(text):
            chance = _switched(_updated(chance, evidence), weights.switch_at_word)
            if ends:
                if was_first is not None:
                    sentences += 1
                    switches += was_first != (chance >= 0.5)
                was_first = chance >= 0.5
                expected = switches + weights.switch_prior * weights.switch_at_sentence
                chance = _switched(chance, min(0.45, expected / (sentences + weights.switch_prior)))
        return chance

    def _sentences(self, text: str) -> Iterator[tuple[int, float]]:
        """Yield where each sentence ends, and its evidence."""
        total = 0.0
        for end, evidence, ends in self._chunks(text):
            total += evidence
            if ends:
                yield end, total
                total = 0.0
        yield len(text), total

    def _chunks(self, text: str) -> Iterator[tuple[int, float, bool]]:
        """Yield where each chunk ends, its evidence, and whether it ends a sentence."""
        is_open = False
        for chunk in _CHUNK.finditer(text):
            evidence, ends = self._read(chunk[0])
            if is_open and chunk[0][0].isupper():
                evidence *= self._weights.name
            yield chunk.end(), evidence, ends and (is_open or not chunk[0].isspace())
            is_open = not ends


def _read(
    first: Lexicon, second: Lexicon, weights: DetectionWeights, chunk: str
) -> tuple[float, bool]:
    if chunk.isspace():
        return 0.0, True
    evidence, ends = 0.0, True
    for sign, lexicon in ((1, first), (-1, second)):
        tokens = tokenize_chunk(chunk, lexicon.pack.abbreviations)
        ends &= SENTENCE_START in tokens
        ids, frequencies = lexicon.model.vocabulary.ids, lexicon.model.frequencies
        for token in tokens:
            if is_word(token):
                number = ids.get(fold(token))
                frequency = 0.0 if number is None else frequencies.item(number)
                evidence += sign * log(frequency + weights.unknown_word)
    return max(-_MOST_EVIDENCE, min(evidence, _MOST_EVIDENCE)), ends


def _updated(chance: float, evidence: float) -> float:
    first = chance * exp(evidence)
    return first / (first + 1 - chance)


def _switched(chance: float, switch: float) -> float:
    return chance * (1 - switch) + (1 - chance) * switch
