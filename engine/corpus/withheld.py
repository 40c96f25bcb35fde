"""Withhold from learning the secrets that a text marks, and those that only the tables can tell.

A recovery phrase may have no cue at all, but its words have nothing to do with one another.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Protocol
from weakref import WeakKeyDictionary

from wordpilot.engine.language.english import DICTIONARY, TABLES
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.text.secrets import secret_passages, with_gaps
from wordpilot.engine.text.words import LONGEST_WORD

# Lists of words for passphrases seldom have these, or any word of under three letters.
_RUN_WORD = (
    r"(?!(?i:the|and|for|was|are|but|not|with|from|has|had|were|been|his|her|its|our|your"
    r"|their|which|would|could)\b)[A-Za-z]{3,15}+(?![\w'’-])"
)
_SHORTEST_RUN = 4
_BETWEEN = r"[,;]?(?>(?:[\s|*•-]|\d\d?[.):]?){1,12})"
_RUN = re.compile(rf"(?<![\w'’-]){_RUN_WORD}(?>(?:{_BETWEEN}{_RUN_WORD}){{{_SHORTEST_RUN - 1},}})")
_LISTING = re.compile(r"[,;\n]")
_LETTERS = re.compile("[A-Za-z]+")
_OPENS = re.compile(r"""(?:^|[\n:="“(]|[.!?] )[ \t]*\Z""")
_CLOSES = re.compile(r"""[ \t\r]*(?:[\n."”)]|\Z)""")
# In unrelated pairs of neighbours, which a related pair counts against.
_ALONE, _IN_A_SENTENCE, _IN_A_LIST = 2, 4.5, 4
_RELATED, _INFLECTED = -1, -0.25
_ENDING = re.compile(r"...(?:[^su]s|ed|ing|ly)$")
_LIFT = 1.5  # how much likelier a word must be after another, to be related to it
_ENGLISH_SHARE = 0.8  # below it, the run is likelier in another language
_ENOUGH_PAIRS = 500_000  # smaller tables lack too many ordinary pairs

_HINT = re.compile(
    r"\b(?:pass|pin|secret|(?:log|sign)(?:ged|ed|ging|ing)?[ -]?(?:in|on|into)|unlock|wi-?fi)s?\b"
)
_SMALL_WORD = re.compile(r"(?<![\w'’-])[a-z]{5,}+(?![\w'’-])")
_NEAR = 120  # characters


class KnownWords(Protocol):
    model: Model

    @property
    def alone(self) -> "Sequence[KnownWords]":
        """Each language that is in use, knowing only its own words."""

    def knows(self, word: str, /) -> bool: ...


class _Bundled:
    """Recovery phrases are nearly always English, whatever their owners write in."""

    def __init__(self) -> None:
        self.model, self._dictionary = Model.load(TABLES), DICTIONARY.words()

    @property
    def alone(self) -> Sequence[KnownWords]:
        return (self,)

    def knows(self, word: str) -> bool:
        return word in self.model.vocabulary.ids or word in self._dictionary


def learnable(text: str, known: KnownWords | None = None) -> str:
    """Give the text, line for line, with gaps for its secrets. None stands for English."""
    marked = list(secret_passages(text))
    # No other letter grows in lower case.
    hints = (hint.span() for hint in _HINT.finditer(text.replace("İ", "I").lower()))
    strange = _strange_words(text, [*marked, *hints], known or _english())
    return with_gaps(text, [*marked, *strange, *_unrelated_runs(text, known)])


_english = cache(_Bundled)
_BESIDE: "WeakKeyDictionary[KnownWords, _Bundled]" = WeakKeyDictionary()


def _english_for(words: list[str], known: KnownWords) -> KnownWords | None:
    """Load English only for words that may be English, and keep it no longer than `known`."""
    if judge := next((each for each in known.alone if _can_judge(each.model)), None):
        return judge
    if DICTIONARY.count_known(words) < _ENGLISH_SHARE * len(words):
        return None
    return _BESIDE.get(first := known.alone[0]) or _BESIDE.setdefault(first, _Bundled())


def _can_judge(model: Model) -> bool:
    sizes = model.words.sizes
    return model.pack.dictionary is DICTIONARY and len(sizes) > 1 and sizes[1] >= _ENOUGH_PAIRS


def _strange_words(
    text: str, hints: Iterable[tuple[int, int]], known: KnownWords
) -> Iterator[tuple[int, int]]:
    """Yield the words near a hint of a secret that are neither known nor names."""
    done = 0
    for start, end in sorted(hints):
        first, done = max(done, start - _NEAR), max(done, end + _NEAR)
        for word in _SMALL_WORD.finditer(text, first, done + LONGEST_WORD):
            if word.start() < done and not known.knows(word[0]):
                yield word.span()


def _unrelated_runs(text: str, known: KnownWords | None) -> Iterator[tuple[int, int]]:
    for run in _RUN.finditer(text):
        words = _LETTERS.findall(run[0].lower())
        if len(set(words)) < _SHORTEST_RUN:
            continue
        start, end = run.span()
        if 2 * len(_LISTING.findall(run[0])) >= len(words):
            needed: float = _IN_A_LIST
        elif _OPENS.search(text, max(0, start - 8), start) and _CLOSES.match(text, end):
            needed = _ALONE
        else:
            needed = _IN_A_SENTENCE
        english = _english_for(words, known) if known else _english()
        if english and _is_unrelated(words, needed, english):
            yield start, end


def _is_unrelated(words: list[str], needed: float, english: KnownWords) -> bool:
    """Tell whether some stretch of the words scores what is needed. A pair scores 1 at most."""
    total = 0.0
    for done, (first, second) in enumerate(pairwise(words), 1):
        if total + len(words) - done < needed:
            break
        score = _unrelatedness(first, second, english) + _INFLECTED * bool(_ENDING.search(second))
        if (total := max(total + score, 0)) >= needed:
            return sum(map(english.knows, words)) >= _ENGLISH_SHARE * len(words)
    return False


def _unrelatedness(first: str, second: str, english: KnownWords) -> float:
    model = english.model
    ids, pairs = model.vocabulary.ids, model.words.levels[0]
    if first in ids and second in ids:
        place = pairs.find(pairs.span(ids[first]), ids[second])
        if place is not None:
            chance = pairs.probabilities.values.item(pairs.probabilities.codes.item(place))
            return _RELATED if chance > _LIFT * model.frequencies.item(ids[second]) else 0.5
    # That new terms and foreign words are not in the tables together says nothing.
    return english.knows(first) and english.knows(second)
