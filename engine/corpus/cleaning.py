"""Take kinds of tokens out of a corpus."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import regex

from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.corpus.reading import DEFAULTS, ReadingOptions, in_whole_lines, read_text
from wordpilot.engine.language.english import DICTIONARY, ENGLISH
from wordpilot.engine.text.lists import RESOURCES, read_list
from wordpilot.engine.text.parts import in_parts
from wordpilot.engine.text.scrambled import looks_scrambled, safe_tokens
from wordpilot.engine.text.words import (
    ADDRESS,
    UNKNOWN,
    fold,
    is_word,
    pieces,
    standard,
    stems,
)

KINDS = (
    "urls",
    "handles",
    "numbers",
    "punctuation",
    "profanity",
    "stop-words",
    "foreign",
    "secrets",
)

_NUMBERS = frozenset(f"<{kind}>" for kind in ("one", "year", "ordinal", "time", "number"))
_NOT_LATIN = regex.compile(r"[\p{L}--\p{Latin}]", regex.V1)


@dataclass(frozen=True)
class Cleaning:
    drop: Collection[str] = ()  # some of KINDS
    # Files that replace the bundled English lists.
    profanity: Path | None = None
    stop_words: Path | None = None
    dictionaries: Sequence[Path] = ()
    reading: ReadingOptions = DEFAULTS  # of those files

    def __post_init__(self) -> None:
        if others := sorted(set(self.drop) - set(KINDS)):
            raise CorpusError(f"Cannot drop {others[0]!r}. Choose from {', '.join(KINDS)}.")
        # A list that cannot be read is refused before the long work.
        _ = self.is_profane, self._stop_words, self.spellings

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The user's dictionaries, by folded word."""
        # Sorted, so that a lower-case entry wins over a name spelled alike.
        return {fold(word): word for word in sorted(listed_words(self.dictionaries, self.reading))}

    @cached_property
    def is_profane(self) -> Callable[[str], bool]:
        if self.profanity is None:
            return ENGLISH.blocklist.blocks
        # Public lists hold phrases too, whose words may be harmless alone.
        entries = (
            line.split() for line in _entries(read_text(self.profanity, options=self.reading))
        )
        words = {fold(entry[0]) for entry in entries if len(entry) == 1}
        return lambda word: fold(word) in words or not words.isdisjoint(stems(fold(word)))

    def is_stop_word(self, word: str) -> bool:
        return fold(word) in self._stop_words

    def is_foreign(self, word: str) -> bool:
        """Tell whether a word is likely foreign or misspelled. One with a capital may be a name."""
        folded = fold(word)
        if folded in self._known or self._known.issuperset(stems(folded)):
            return False
        return word.islower() or _NOT_LATIN.search(word) is not None

    def in_blocks(self, texts: Iterable[str]) -> Iterator[str]:
        """Regroup a source's text into whole lines, with each secret in one block with its cue."""
        if "secrets" not in self.drop:
            return in_whole_lines(texts)
        return (part.removesuffix("\n") + "\n" for part in in_parts(texts))

    def cleaned_sample(self, text: str, sampled: str) -> str:
        """Clean some of a block's lines. The others may hold their cues."""
        if "secrets" not in self.drop:
            return sampled
        from wordpilot.engine.corpus.withheld import learnable  # Its patterns are slow to compile.

        cleaned = learnable(text)
        if sampled == text:
            return cleaned
        pairs = zip(text.split("\n"), cleaned.split("\n"), strict=True)
        changed = {line.strip(): safe for line, safe in pairs if line != safe}
        return "\n".join(changed.get(line, line) for line in sampled.split("\n"))

    def cleaned_chunk(self, chunk: str, tokens: list[str]) -> list[str]:
        """Drop from a chunk's tokens what only the chunk's text can tell."""
        if "secrets" in self.drop:
            tokens = safe_tokens(chunk, tokens)
        if ADDRESS not in tokens or not ("handles" in self.drop or "urls" in self.drop):
            return tokens
        is_handle = any(p.lastgroup == "address" and p[0][0] in "@#" for p in pieces(chunk))
        if ("handles" if is_handle else "urls") in self.drop:
            return [token for token in tokens if token != ADDRESS]
        return tokens

    def cleaned(self, token: str) -> str | None:
        """Give what stands for the token, or None if it goes."""
        drop = self.drop
        if is_word(token):
            # These leave a gap, or the words on each side would be taken for a phrase.
            if (
                ("profanity" in drop and self.is_profane(token))
                or ("foreign" in drop and self.is_foreign(token))
                or ("secrets" in drop and looks_scrambled(token) and fold(token) not in self._known)
            ):
                return UNKNOWN
            return None if "stop-words" in drop and self.is_stop_word(token) else token
        if token in _NUMBERS:
            return None if "numbers" in drop else token
        is_mark = len(token) == 1 or token == "<emoji>"
        return None if is_mark and "punctuation" in drop else token

    @cached_property
    def _known(self) -> set[str]:
        return set(self.spellings) or DICTIONARY.words()

    @cached_property
    def _stop_words(self) -> set[str]:
        if self.stop_words is None:
            return set(read_list(RESOURCES / "stop-words.txt"))
        return set(map(fold, listed_words([self.stop_words], self.reading)))


def listed_words(paths: Iterable[Path], reading: ReadingOptions = DEFAULTS) -> Iterator[str]:
    for path in paths:
        for line in _entries(read_text(path, options=reading)):
            yield from map(standard, line.split())


def _entries(text: str) -> Iterator[str]:
    return (line.partition("#")[0] for line in text.splitlines())
