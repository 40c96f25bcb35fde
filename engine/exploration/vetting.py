"""Keep secrets out of the lists in a report, which may be passed round.

To clean a whole corpus would take ten times as long as to count it. So the counts are of all the
text, and a word or phrase is listed once it has been seen outside any secret.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import chain, pairwise
from unicodedata import normalize

from wordpilot.engine.corpus.chunks import repaired_tokens
from wordpilot.engine.corpus.cleaning import Cleaning
from wordpilot.engine.corpus.sources import TextSource
from wordpilot.engine.corpus.withheld import learnable
from wordpilot.engine.text.secrets import lines_round
from wordpilot.engine.text.words import fold

# A phrase is given up after so many lines that have it only in secrets.
_PATIENCE = 200
_LINES_KEPT = 1000


def outside_secrets(
    phrases: Iterable[str], sources: Iterable[TextSource], cleaning: Cleaning
) -> set[str]:
    """Give those of the folded words and phrases that could be learned from the sources."""
    as_counted = _Phrasing(cleaning)
    as_learned = _Phrasing(replace(cleaning, drop=[*cleaning.drop, "secrets"]))
    sought = {phrase: _pattern(phrase, cleaning) for phrase in phrases}
    patience, found = dict.fromkeys(sought, _PATIENCE), set()
    for block in chain.from_iterable(map(_blocks, sources)):
        for phrase, pattern in list(sought.items()):
            for number in block.lines_with(pattern):
                if not as_counted.has(block.lines[number], phrase):
                    continue
                if as_learned.has(block.learnable_line(number), phrase):
                    found.add(phrase)
                patience[phrase] -= 1
                if phrase in found or not patience[phrase]:
                    del sought[phrase]
                    break
        if not sought:
            break
    return found


def _pattern(phrase: str, cleaning: Cleaning) -> re.Pattern[str]:
    """Match wherever the phrase may be. To begin with its letters makes the search quick."""
    first, *others = map(re.escape, phrase.split())
    # Whatever was dropped may stand between its words.
    between = ".{0,200}?" if cleaning.drop else r"[^\w\n]*"
    return re.compile(between.join([f"{first}(?<![a-z]{first})", *others]) + "(?![a-z])")


class _Phrasing:
    """Reads a line as the counting does."""

    def __init__(self, cleaning: Cleaning) -> None:
        @cache
        def words(chunk: str) -> str:
            tokens = cleaning.cleaned_chunk(chunk, repaired_tokens(chunk))
            return "".join(f"{fold(kept)} " for kept in map(cleaning.cleaned, tokens) if kept)

        self._line = lru_cache(_LINES_KEPT)(lambda line: " " + "".join(map(words, line.split())))

    def has(self, line: str, phrase: str) -> bool:
        return f" {phrase} " in self._line(line)


class _Block:
    """Some lines of a source, between the blocks that may hold their cues."""

    def __init__(self, before: str, text: str, after: str) -> None:
        self._texts = before, text, after
        # As `fold` does, near enough to search in, and many times as fast.
        self._folded = normalize("NFC", text).lower().replace("’", "'")
        # Past this, it is cheaper to clean all the lines at once.
        self._budget = len(before) + len(text) + len(after)
        self._cleaned: dict[int, str] = {}

    @cached_property
    def lines(self) -> list[str]:
        return "".join(self._texts).split("\n")

    @cached_property
    def _first(self) -> int:
        return self._texts[0].count("\n")

    def lines_with(self, pattern: re.Pattern[str]) -> Iterator[int]:
        """Yield the number in `lines` of each that matches."""
        text, start, passed = self._folded, 0, 0
        while found := pattern.search(text, start):
            passed += text.count("\n", start, found.start()) + 1
            yield self._first + passed - 1
            start = text.index("\n", found.start()) + 1

    def learnable_line(self, number: int) -> str:
        if number not in self._cleaned:
            near = lines_round(self.lines, number)
            text = "\n".join(self.lines[near])
            self._budget -= len(text)
            if self._budget > 0:
                self._cleaned[number] = learnable(text).split("\n")[number - near.start]
            else:
                self._cleaned = dict(enumerate(learnable("".join(self._texts)).split("\n")))
        return self._cleaned[number]


def _blocks(source: TextSource) -> Iterator[_Block]:
    before = ""
    for text, after in pairwise(chain((text for text, _ in source.blocks()), [""])):
        yield _Block(before, text, after)
        before = text
