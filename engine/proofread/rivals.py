"""The words that may have been meant by one or two written ones, whatever their context."""

import math
import re
import weakref
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA, LCSseq

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.proofread.ear import Ear, commonest
from wordpilot.engine.proofread.evidence import COLUMN, Evidence
from wordpilot.engine.spelling.index import forms_of
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.lists import read_list

# So many neighbours are weighed, and so many kept: for a real word, and for a misspelling.
_WEIGHED, _KEPT = (50, 160), (10, 40)
_DEAREST = (10.0, 24.0)  # in nats of slips
_DEAREST_CONFUSION = 7.0
_FREQUENCY_SHARE = 0.6
_LOOSE_JOINS = 4
_BY_EAR = (2, 8)
_COMMONEST = 100
_COMMON = 1e-5  # Frequencies are given against this, so that the bias stays small.
_VOWELS = re.compile("[aeiouy]")


class Rivals(NamedTuple):
    words: list[str]  # folded; one with a space in it is two
    evidence: Floats  # a row for each


class RivalFinder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        rules = lexicon.pack.proofreading
        self._confusions = _read_sets(rules.confusions) if rules else {}
        self._forms = _read_sets(rules.word_forms) if rules else {}
        self._variants = _read_sets(rules.variants) if rules else {}
        self._endings = [ending.split(":") for ending in rules.endings] if rules else []
        self._commonest = commonest(lexicon.model, _COMMONEST)
        self.ear = Ear(lexicon.model, rules.by_ear if rules else ())
        self.of_word = lru_cache(1 << 11)(partial(RivalFinder._of_word, weakref.proxy(self)))

    def _of_word(self, written: str, is_misspelled: bool) -> Rivals:
        lexicon = self._lexicon
        near = lexicon.speller.neighbours(written, _WEIGHED[is_misspelled])
        near = self._cheapest(written, near, _KEPT[is_misspelled], _DEAREST[is_misspelled])
        related = [
            *self.ear.alike(written, _BY_EAR[is_misspelled]),
            *self._common_neighbours(written),
            *self._confusions.get(written, ()),
            *self._forms.get(written, ()),
            *filter(lexicon.spelling, self._inflected(written)),
        ]
        words = [*near, *related, *self._splits(written)]
        return self.compare(written, (w for w in words if w not in self._variants.get(written, ())))

    def of_pair(self, first: str, second: str, is_misspelled: bool) -> Rivals:
        """Give the single words that two may stand for."""
        lexicon, joined = self._lexicon, first + second
        if first == second:
            rules = lexicon.pack.proofreading
            is_fault = rules and not is_misspelled and first not in rules.repeated
            return self.compare(f"{first} {second}", [first] if is_fault else [])
        words = list(filter(lexicon.spelling, (joined, f"{first}'{second}")))
        words += (
            w
            for w in self.ear.alike(joined, 1)
            if OSA.distance(w, joined) <= 1 < len(w) - max(len(first), len(second))
        )
        if is_misspelled:
            near = lexicon.speller.neighbours(joined, _WEIGHED[False])
            near = [word for word in near if len(word) >= max(len(first), len(second))]
            words += self._cheapest(joined, near, _LOOSE_JOINS, _DEAREST[True])
        words = [word for word in words if word not in (first, second)]
        return self.compare(f"{first} {second}", words)

    def compare(self, written: str, words: Iterable[str]) -> Rivals:
        """Give the evidence that lies in the words themselves."""
        words = [word for word in dict.fromkeys(words) if word != written]
        if not words:
            return Rivals([], np.zeros((0, len(COLUMN)), np.float32))
        lexicon = self._lexicon
        closed = [each.replace(" ", "") for each in (written, *words)]
        costs = lexicon.speller.costs(closed[0], closed[1:]).tolist()
        forms = forms_of(closed, lexicon.pack)
        letters = forms["spelled"]
        sounds = letters, forms.get("keys", letters), forms.get("plain", letters)
        typed, *others = zip(*sounds, strict=True)
        inflected = set(self._inflected(written))
        heard, *by_ear = self.ear.keys(letters)
        rows = []
        for word, cost, meant, key in zip(words, costs, others, by_ear, strict=True):
            is_doubled = written == f"{word} {word}"
            joins = " " in written and not is_doubled
            is_longer = len(word) > len(written)
            is_confusion = word in self._confusions.get(written, ())
            # How words that are often mixed up are spelled has little to do with it.
            likeness = {} if is_doubled or is_confusion else _likeness(typed, meant, cost)
            rows.append(
                Evidence(
                    **likeness,
                    same_by_ear=key == heard,
                    confusion=is_confusion,
                    confusion_slips=is_confusion * min(cost, _DEAREST_CONFUSION),
                    ending_added=word in inflected and is_longer,
                    ending_changed=word in inflected and not is_longer,
                    irregular_form=word in self._forms.get(written, ()),
                    apostrophe_added="'" in word and "'" not in written,
                    apostrophe_dropped="'" in written and "'" not in word,
                    joins=joins,
                    joins_loosely=joins and cost > 0,
                    splits=" " in word,
                    doubled=is_doubled,
                    frequency=self._frequency(word),
                    written_frequency=self._frequency(written),
                    is_unlisted=" " not in word and word not in lexicon.model.vocabulary.ids,
                )
            )
        return Rivals(words, np.array(rows, np.float32))

    def _common_neighbours(self, written: str) -> list[str]:
        """The speller favours words that begin alike, and so misses "he" for "the"."""
        found = process.extract(
            written, self._commonest, scorer=OSA.distance, score_cutoff=1, limit=None
        )
        return [word for word, _, _ in found]

    def _frequency(self, words: str) -> float:
        return math.log(min(map(self._lexicon.frequency, words.split())) / _COMMON)

    def _cheapest(self, written: str, words: list[str], most: int, dearest: float) -> list[str]:
        if not words:
            return []
        costs = self._lexicon.speller.costs(written, words)
        scores = costs - _FREQUENCY_SHARE * np.log([*map(self._lexicon.frequency, words)])
        return [words[number] for number in scores.argsort() if costs[number] < dearest][:most]

    def _inflected(self, word: str) -> Iterator[str]:
        """Yield what may be other forms of a word. Most are no words."""
        for one, other in self._endings:
            for old, new in ((one, other), (other, one)):
                if word.endswith(old) and len(stem := word.removesuffix(old)) > 1:
                    yield stem + new
                    if new and not old:
                        yield stem + stem[-1] + new

    def _may_be_part(self, word: str) -> bool:
        """Very short words and rare names can be cut out of almost any letters."""
        lexicon = self._lexicon
        if word not in lexicon.model.vocabulary.ids:
            return False
        is_plain = lexicon.spelling(word) == word or lexicon.frequency(word) > _COMMON
        return lexicon.is_common(word) or (len(word) > 2 and is_plain)

    def _splits(self, written: str) -> Iterator[str]:
        for cut in range(1, len(written)):
            parts = written[:cut], written[cut:]
            if all(map(self._may_be_part, parts)):
                yield " ".join(parts)


def _likeness(written: tuple[str, ...], rival: tuple[str, ...], cost: float) -> dict[str, float]:
    """Compare the letters, the phonetic keys and the plain respellings."""
    typed, meant = written[0], rival[0]
    edits, sound_edits, plain_edits = map(OSA.distance, written, rival)
    shared = LCSseq.similarity(typed, meant) if edits else -1
    return {
        "slips": min(cost, _DEAREST[True]),
        "edits": edits,
        "edit_share": edits / (len(meant) or 1),
        "sound_edits": sound_edits,
        "plain_edits": plain_edits,
        "consonant_edits": OSA.distance(_VOWELS.sub("", written[2]), _VOWELS.sub("", rival[2])),
        "same_start": typed[:1] == meant[:1],
        "same_end": typed[-1:] == meant[-1:],
        "letters_left_out": shared == len(typed),
        "cut_short": shared == len(typed) and meant.startswith(typed),
        "letters_added": shared == len(meant),
        "rearranged": edits > 0 and sorted(typed) == sorted(meant),
        "stray_letters": len(set(typed) - set(meant)),
        "shortness": 1 / (len(typed) or 1),
    }


def _read_sets(path: Path) -> dict[str, list[str]]:
    sets: dict[str, list[str]] = {}
    for entry in read_list(path):
        for word in (words := re.findall("[^/:*]+", entry)):
            sets.setdefault(word, []).extend(words)
    return sets
