"""Make a `Topic` of a text, in steps so short that no key need wait for one."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import chain

import numpy as np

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
        self._passages: list[str] = []
        self._numbers = {SENTENCE_START: 0}
        self._last = [SENTENCE_START]  # the tokens of the last passage
        self._sizes: list[int] = []
        # By folded word: in small letters, with capitals of its own, and as a sentence's first.
        self._small: set[str] = set()
        self._lead: Counter[str] = Counter()  # how much oftener it has the capitals
        self._names: dict[str, str] = {}
        self._openers: dict[str, str] = {}
        self._signed: set[str] = set()  # the openers that stand as a name does

    def read(self) -> Topic:
        return next(filter(None, self.steps()))

    def steps(self) -> Iterator[Topic | None]:
        """Yield None after each step, and the topic last."""
        parts = [np.zeros(1, np.int32)]
        for stretch in _STRETCH.finditer(self._text):
            passages = _PASSAGE.findall(self._without_secrets(*stretch.span()))
            parts.append(np.array([*chain.from_iterable(map(self._add, passages))], np.int32))
            yield None
        tokens = np.concatenate(parts)
        uses = np.bincount(tokens)
        # To sort each number with its place is far quicker than a stable argsort.
        index = np.sort(tokens.astype(np.int64) << 32 | np.arange(len(tokens))).astype(np.int32)
        yield None
        is_wordy = np.fromiter(map(is_word, self._numbers), bool)
        rarity = np.log1p(len(self._passages) / uses) * is_wordy
        yield None
        names = {word: name for word, name in self._names.items() if self._lead[word] > 0}
        openers = {word: form for word, form in self._openers.items() if word not in self._small}
        sizes = [1 + self._sizes[0], *self._sizes[1:]] if self._sizes else [1]
        yield Topic(
            passages=self._passages or [""],
            numbers=self._numbers,
            tokens=tokens,
            starts=np.cumsum([0, *sizes]),
            uses=uses.astype(np.float32),
            rarity=rarity.astype(np.float32),
            index=index,
            index_starts=np.append(0, uses.cumsum()),
            passage_at=np.arange(len(sizes), dtype=np.int32).repeat(sizes),
            spellings=openers | names,
            names=frozenset(names),
            likely_names=frozenset(names.keys() | (self._signed - self._small)),
            length=sum(map(len, self._passages)),
        )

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
                if _stands_as_name(tokens[position + 1 : position + 2]):
                    self._signed.add(word)
        self._last = added or self._last
        self._passages.append(passage)
        self._sizes.append(len(numbered))
        return numbered


def _stands_as_name(following: list[str]) -> bool:
    """Tell whether a sentence's first word has the rest of a name after it, or no other word."""
    return all(not is_word(token) or (token[0].isupper() and token != "I") for token in following)


def _odd_chunks(text: str) -> Iterator[tuple[int, int]]:
    """Find what has the shape of a password."""
    for chunk in _CHUNK.finditer(text):
        tokens = tokenize_chunk(chunk[0])
        if words := [*filter(is_word, tokens)]:
            if safe_tokens(chunk[0], tokens) != tokens or any(map(looks_scrambled, words)):
                yield chunk.span()
        elif UNKNOWN in tokens:
            yield chunk.span()
