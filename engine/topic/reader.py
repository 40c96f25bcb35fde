"""Make a `Topic` of a text, in steps so short that no key need wait for one."""

import re
from collections import Counter
from collections.abc import Container, Iterator

import numpy as np

from wordpilot.engine.base.arrays import Integers
from wordpilot.engine.text.case import is_telling
from wordpilot.engine.text.secrets import (
    GAP,
    looks_scrambled,
    safe_tokens,
    secret_passages,
    with_gaps,
)
from wordpilot.engine.text.words import (
    LONGEST_WORD,
    SENTENCE_START,
    UNKNOWN,
    fold,
    is_word,
    tokenize,
    tokenize_chunk,
)
from wordpilot.engine.topic.topic import Topic, check_length

_STEP = 2500  # characters
# So much text round a step's shows whether a word in it is part of a secret.
_MARGIN = 2000
_STRETCH = re.compile(rf"(?s).{{1,{_STEP}}}\Z|.{{1,{_STEP}}}(?<=\n)|.{{1,{_STEP}}}(?<=\s)|\S+")
# A passage ends with a sentence or a line where it can, and otherwise with a word.
_PASSAGE = re.compile(r"(?s).{120,320}?(?:[.!?]\s+|\n+)|.{1,320}(?:\s+|\Z)|.{1,320}")
_CHUNK = re.compile(r"\S+")


class TopicReader:
    def __init__(self, text: str, abbreviations: Container[str] = ()) -> None:
        check_length(len(text))
        self._text, self._abbreviations = text, abbreviations
        self._stretches = _STRETCH.finditer(text)
        self._passages: list[str] = []
        self._numbers = {SENTENCE_START: 0}
        self._last = [SENTENCE_START]  # the tokens of the last passage
        self._tokens: list[Integers] = [np.zeros(1, np.int32)]
        self._distinct: list[Integers] = []
        self._sizes: list[int] = []
        self._distinct_sizes: list[int] = []
        # By folded word: in small letters, with capitals of its own, and as a sentence's first.
        self._small: set[str] = set()
        self._lead: Counter[str] = Counter()  # how much oftener it has the capitals
        self._names: dict[str, str] = {}
        self._openers: dict[str, str] = {}

    def read(self) -> Topic:
        while not (topic := self.step()):
            pass
        return topic

    def step(self) -> Topic | None:
        """Read a little more. Give the topic once all is read."""
        if not (stretch := next(self._stretches, None)):
            return self._topic()
        numbered = [*map(self._add, _PASSAGE.findall(self._without_secrets(*stretch.span())))]
        self._tokens.append(np.array([n for each in numbered for n in each], np.int32))
        self._distinct.append(np.array([n for each in numbered for n in {0, *each}], np.int32))
        return self._topic() if stretch.end() == len(self._text) <= _STEP else None

    def _without_secrets(self, start: int, end: int) -> str:
        if end - start > _STEP:
            return GAP  # So long a chunk is data.
        first = max(0, start - _MARGIN)
        text = self._text[start:end]
        found = secret_passages(self._text[first : end + _MARGIN])
        spans = [(max(0, a + first - start), min(len(text), b + first - start)) for a, b in found]
        spans += _odd_chunks(text)
        return with_gaps(text, (span for span in spans if span[0] < span[1]))

    def _add(self, passage: str) -> list[int]:
        added = tokenize(passage, self._abbreviations)
        tokens, numbers, numbered = self._last + added, self._numbers, []
        for position, token in enumerate(added, len(self._last)):
            word = fold(token) if len(token) <= LONGEST_WORD else UNKNOWN
            numbered.append(numbers.setdefault(word, len(numbers)))
            if word == token:
                self._small.add(word)
                self._lead[word] -= 1
            elif not is_word(word):
                continue
            elif is_telling(tokens, position):
                self._names[word] = token
                self._lead[word] += 1
            else:
                self._openers[word] = token
        self._last = added or self._last
        self._passages.append(passage)
        self._sizes.append(len(numbered))
        self._distinct_sizes.append(len({0, *numbered}))
        return numbered

    def _topic(self) -> Topic:
        if not self._passages:
            self._add("")
            self._distinct.append(np.zeros(1, np.int32))
        tokens, distinct = np.concatenate(self._tokens), np.concatenate(self._distinct)
        spread = np.bincount(distinct)
        is_wordy = np.fromiter(map(is_word, self._numbers), bool)
        names = {word: name for word, name in self._names.items() if self._lead[word] > 0}
        openers = {word: form for word, form in self._openers.items() if word not in self._small}
        return Topic(
            passages=self._passages,
            numbers=self._numbers,
            tokens=tokens,
            starts=np.cumsum([1, *self._sizes]),
            uses=np.bincount(tokens).astype(np.float32),
            rarity=(np.log((len(self._passages) + 1) / spread) * is_wordy).astype(np.float32),
            distinct=distinct,
            distinct_starts=np.cumsum([0, *self._distinct_sizes[:-1]]),
            spellings=openers | names,
            names=frozenset(names),
            length=sum(map(len, self._passages)),
        )


def _odd_chunks(text: str) -> Iterator[tuple[int, int]]:
    """Find what has the shape of a password."""
    for chunk in _CHUNK.finditer(text):
        tokens = tokenize_chunk(chunk[0])
        if words := [*filter(is_word, tokens)]:
            if safe_tokens(chunk[0], tokens) != tokens or any(map(looks_scrambled, words)):
                yield chunk.span()
        elif UNKNOWN in tokens:
            yield chunk.span()
