"""Keep secrets out of a report, which may be passed round.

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
from wordpilot.engine.text.words import ADDRESS, UNKNOWN, fold

# A phrase is given up after so many lines that have it only in secrets.
_PATIENCE = 200
_LINES_KEPT = 1000
HIDDEN = "•••"
_HARMLESS = re.compile(r"\W?\d{0,2}\W{0,2}")  # a few marks, or a small number
_SECRETS = Cleaning(["secrets"])


def outside_secrets(
    phrases: Iterable[str], sources: Iterable[TextSource], cleaning: Cleaning
) -> set[str]:
    """Give those of the folded words and phrases, counted in the sources, that are no secrets."""
    if "secrets" in cleaning.drop:
        return set(phrases)
    return {phrase for phrase, is_open in openness(phrases, sources, cleaning).items() if is_open}


def openness(
    phrases: Iterable[str], sources: Iterable[TextSource], cleaning: Cleaning
) -> dict[str, bool]:
    """For each that the sources have at all, tell whether it could be learned from them."""
    as_counted = _Phrasing(cleaning)
    as_learned = _Phrasing(replace(cleaning, drop=[*cleaning.drop, "secrets"]))
    sought = {phrase: _pattern(phrase, cleaning) for phrase in phrases}
    patience, found = dict.fromkeys(sought, _PATIENCE), {}
    for block in chain.from_iterable(map(_blocks, sources)) if sought else ():
        for phrase, pattern in list(sought.items()):
            for number in block.lines_with(pattern):
                if not as_counted.has(block.lines[number], phrase):
                    continue
                found[phrase] = as_learned.has(block.learnable_line(number), phrase)
                patience[phrase] -= 1
                if found[phrase] or not patience[phrase]:
                    del sought[phrase]
                    break
        if not sought:
            break
    return found


def open_lines(lines: Iterable[str], source: TextSource) -> set[str]:
    """Give those lines, in NFC and single-spaced, that hold no secret where the source has them.

    The lines round one may mark it as a secret, whether or not a sample took them.
    """
    sought, found = set(lines), set()
    for block in _blocks(source) if sought else ():
        for number in block.own_numbers:
            line = block.lines[number]
            if (spaced := normalize("NFC", " ".join(line.split()))) in sought:
                sought.remove(spaced)
                if block.learnable_line(number) == line:
                    found.add(spaced)
        if not sought:
            break
    return found


def masked(text: str) -> str:
    """Give the text, line for line, with HIDDEN for each secret, address and longer number."""
    return re.sub(r"\S+", lambda chunk: chunk[0] if is_plain(chunk[0]) else HIDDEN, learnable(text))


def is_plain(chunk: str) -> bool:
    """Tell whether text without spaces is, by its shape alone, nothing to hide."""
    if _HARMLESS.fullmatch(chunk):
        return True
    tokens = repaired_tokens(chunk)
    kept = list(map(_SECRETS.cleaned, _SECRETS.cleaned_chunk(chunk, tokens)))
    return kept == tokens and not {ADDRESS, UNKNOWN} & {*tokens} and not re.search(r"\d", chunk)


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

    @property
    def own_numbers(self) -> range:
        return range(self._first, self._first + self._texts[1].count("\n"))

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
