"""Translate between the writer's text and the model's tokens."""

import re
import zlib
from bisect import bisect_left
from contextlib import suppress
from copy import copy
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from wordpilot.engine.base.arrayfile import read_arrays, write_arrays
from wordpilot.engine.base.arrays import Integers
from wordpilot.engine.base.errors import ModelError
from wordpilot.engine.neural.layout import MAX_TOKENS, OPENINGS, TOKENIZER
from wordpilot.engine.neural.session import Tokens
from wordpilot.engine.ngram.vocabulary import Vocabulary
from wordpilot.engine.text.case import with_capital
from wordpilot.engine.text.context import ABOUT_STEP, window_start
from wordpilot.engine.text.edits import needs_space
from wordpilot.engine.text.words import standard

_START_OF_TEXT = 0
# The model reads at least this much. The start moves in steps, as each move reads it all again.
_CHARACTERS = 900
_STEP_CHARACTERS = 900
_STEP_TOKENS = 128
# An excerpt of the topic and the least of the writer's text share so many steps.
_STEPS_WITH_ABOUT = 3
# Leaves room for the tokens of the word itself.
_ROOM = MAX_TOKENS - 16
_GOES_ON = re.compile(r"[^\W\d_]|'[a-z]|-$|\ufffd")
_SURROGATES = re.compile("[\ud800-\udfff]")


class Translator:
    def __init__(self, folder: Path, cache: Path, vocabulary: Vocabulary) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.encode_special_tokens = True  # "<|endoftext|>" is only text when typed
        self.texts = [self.decode((token,)) for token in range(self._tokenizer.get_vocab_size())]
        self.ends_word = np.array([not _GOES_ON.match(text) for text in self.texts], np.float32)
        self.continuing = np.flatnonzero(self.ends_word == 0)
        self._by_text = np.array(sorted(range(len(self.texts)), key=self.texts.__getitem__))
        # A key asks for its prompt again, to look ahead.
        self.encode = lru_cache(maxsize=16)(partial(_encode, self._tokenizer))
        self.opening = lru_cache(maxsize=4096)(partial(_opening, self._tokenizer, len(self.texts)))
        self._places = folder, cache
        self.openings = self._openings(vocabulary, folder, cache)

    def for_words(self, vocabulary: Vocabulary) -> "Translator":
        """Give one for other tables, which shares the tokenizer."""
        twin = copy(self)
        twin.openings = self._openings(vocabulary, *self._places)
        return twin

    def decode(self, tokens: Tokens) -> str:
        return str(self._tokenizer.decode(tokens))

    def beginning_with(self, text: str) -> Integers:
        """Give the tokens whose text begins so."""
        start, stop = (
            bisect_left(self._by_text, bound, key=self.texts.__getitem__)
            for bound in (text, text + "\U0010ffff")
        )
        return self._by_text[start:stop]

    def prompt(self, before: str, about: str = "") -> tuple[Tokens, str]:
        """Give the tokens that precede a word, and the space that its first token then holds."""
        size, step = _CHARACTERS, _STEP_CHARACTERS
        if about:
            size, step = (
                max(1, _STEPS_WITH_ABOUT + -len(about) // ABOUT_STEP) * ABOUT_STEP,
                ABOUT_STEP,
            )
        start = window_start(len(before), size, step)
        text = (start and before[start:].partition(" ")[2]) or before[start:]
        text = standard(_SURROGATES.sub("", f"{about.strip()}\n\n{text}" if about else text))
        kept = text.rstrip(" \u00a0")
        spaced = (kept != text or needs_space(text)) and kept[-1:].strip()
        tokens = self.encode(kept)
        excess = max(0, len(tokens) - _ROOM)
        return (_START_OF_TEXT, *tokens[excess + -excess % _STEP_TOKENS :]), " " if spaced else ""

    def _openings(self, vocabulary: Vocabulary, folder: Path, cache: Path) -> dict[str, Integers]:
        """Give every word's opening, by leading space, then by token, case and word.

        That takes seconds to work out, so it is kept in `cache` unless the model came with it.
        """
        words = vocabulary.spellings[: vocabulary.word_count]
        name = OPENINGS.format(f"{zlib.crc32(' '.join(words).encode()):08x}")
        path = folder / name if (folder / name).exists() else cache / name
        try:
            arrays = read_arrays(path)
        except ModelError:
            arrays = {}
            for space in ("", " "):
                forms = chain(map(str.lower, words), map(with_capital, words))
                openings = chain.from_iterable(self.opening(space + form) for form in forms)
                arrays[space] = np.fromiter(openings, np.uint32)
            with suppress(ModelError, OSError):
                cache.mkdir(parents=True, exist_ok=True)
                write_arrays(cache / name, arrays)
        return {
            space: np.ascontiguousarray(array.reshape(-1, 2).T, np.intp).reshape(2, 2, -1)
            for space, array in arrays.items()
        }


def _encode(tokenizer: Tokenizer, text: str) -> Tokens:
    return tuple(tokenizer.encode(text).ids)


def _opening(tokenizer: Tokenizer, end: int, text: str) -> tuple[int, int]:
    """Give a word's first two tokens. `end`, an id past the last one, stands for the word's end."""
    first, second, *_ = *_encode(tokenizer, text), end
    return first, second
