"""A trained model: what it holds, what it predicts, and how it maps to named arrays."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_letters
from typing import Self

import numpy as np

from wordpilot.engine.base.arrayfile import Arrays, damaged, pack_arrays, read_arrays, write_arrays
from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.language.english import ENGLISH
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.language.packs import guess_pack, pack_for
from wordpilot.engine.ngram.table import LEAST, Level, Quantised, Table
from wordpilot.engine.ngram.vocabulary import Vocabulary
from wordpilot.engine.text.words import LONGEST_WORD

DRAW_FIELDS = 4
_CLASS_SHARE = 0.3
# A right checksum does not make a file sound: any program may have written it.
_HIGHEST_ORDER = 99
_MOST_PROBABILITY = 1e3  # An import adds up the scores of a word's forms.
_MOST_BACKOFF = 1e7
_TAG = re.compile(r"[A-Za-z]{2,8}(?:-[A-Za-z0-9]{1,8}){0,8}")
_IN_WORDS = f"{ascii_letters}'-\n".encode() + bytes(range(128, 256))


@dataclass(frozen=True)
class WordClasses:
    table: Table  # n-grams of classes
    of_word: Integers
    word_shares: Floats  # each word's share of its class

    def probabilities(self, history: Sequence[int], weight: float) -> Floats:
        by_class = self.table.probabilities([*map(self.of_word.item, history)], weight)
        result: Floats = by_class.take(self.of_word, mode="wrap")
        result *= self.word_shares
        return result


@dataclass(frozen=True)
class Model:
    vocabulary: Vocabulary
    words: Table
    classes: WordClasses | None
    # Each token's share of the text. Smoothed unigrams will not do: they put "the" at a tenth.
    frequencies: Floats
    pack: LanguagePack
    sums_to_one: bool = True  # false where the tables hold scores, which have no perplexity
    # A row for each text that it was trained on, which tells the lines: see `sampling.Draw`.
    draws: Integers = field(default_factory=lambda: np.zeros((0, DRAW_FIELDS), np.int64))

    def probabilities(self, history: Sequence[int]) -> Floats:
        """Give each token's probability of following the tokens `history`."""
        if not self.classes:
            return self.words.probabilities(history)
        result = self.words.probabilities(history, 1 - _CLASS_SHARE)
        result += self.classes.probabilities(history, _CLASS_SHARE)
        return result

    def after(self, history: Sequence[int], token: int) -> float:
        """Do as `probabilities` for one token."""
        result = self.words.after(history, token)
        if classes := self.classes:
            class_of = classes.of_word.item
            by_class = classes.table.after([*map(class_of, history)], class_of(token))
            result += _CLASS_SHARE * (by_class * classes.word_shares.item(token) - result)
        return result

    def along(self, rows: Integers) -> Floats:
        """Give each token's probability of following those before it in its row."""
        result = self.words.along(rows)
        if classes := self.classes:
            by_class = classes.table.along(classes.of_word[rows]) * classes.word_shares[rows]
            result += _CLASS_SHARE * (by_class - result)
        return result

    def save(self, path: Path, *, compress: bool = False) -> None:
        write_arrays(path, self._arrays(), compress=compress)

    def file_bytes(self) -> int:
        return len(pack_arrays(self._arrays()))

    def _arrays(self) -> Arrays:
        arrays = {
            "language": _text_array([self.pack.tag]),
            "spellings": _text_array(self.vocabulary.spellings),
            "capital_shares": self.vocabulary.capital_shares,
            "pair_keys": self.vocabulary.pair_keys,
            "pair_spellings": _text_array(self.vocabulary.pair_spellings),
            **_table_arrays(self.words, "words"),
        }
        if self.classes:
            arrays |= _table_arrays(self.classes.table, "classes")
            arrays["class_of_word"] = self.classes.of_word.astype(np.uint16)
            arrays["class_shares"] = self.classes.word_shares
        arrays["frequencies"] = self.frequencies
        if not self.sums_to_one:
            arrays["scores"] = np.ones(1, np.uint8)
        if len(self.draws):
            arrays["draws"] = self.draws.ravel()
        return arrays

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = read_arrays(path)
        try:
            vocabulary = _read_vocabulary(arrays)
            words = _read_table(arrays, "words")
            frequencies = _positive(arrays["frequencies"])
            _require(len(words.unigrams) == len(frequencies) == len(vocabulary))
            classes = _read_classes(arrays, len(vocabulary)) if "classes.1" in arrays else None
            draws = arrays.get("draws", np.zeros(0, np.int64)).reshape(-1, DRAW_FIELDS)
            _require(draws.dtype.kind == "i" and draws.min(initial=0) >= 0)
            pack = _language(arrays) or _untagged(path, vocabulary, frequencies)
        except (KeyError, ValueError) as error:
            raise damaged(path) from error
        return cls(vocabulary, words, classes, frequencies, pack, "scores" not in arrays, draws)


def _language(arrays: Arrays) -> LanguagePack | None:
    if "language" not in arrays:
        return None
    _require(_TAG.fullmatch(tag := arrays["language"].tobytes().decode()))
    return pack_for(tag)


def _untagged(path: Path, vocabulary: Vocabulary, frequencies: Floats) -> LanguagePack:
    """Version 1 of the format has no tag."""
    return ENGLISH if path == ENGLISH.tables else guess_pack(vocabulary.tokens, frequencies)


def _text_array(lines: list[str]) -> Integers:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def _table_arrays(table: Table, name: str) -> Arrays:
    arrays: dict[str, Floats | Integers] = {f"{name}.1": table.unigrams}
    for order, level in enumerate(table.levels, start=2):
        arrays |= {
            f"{name}.{order}.sizes": level.sizes,
            f"{name}.{order}.backoff_codes": level.backoffs.codes,
            f"{name}.{order}.backoffs": level.backoffs.values,
            f"{name}.{order}.symbols": level.symbols,
            f"{name}.{order}.probability_codes": level.probabilities.codes,
            f"{name}.{order}.probabilities": level.probabilities.values,
        }
    return arrays


def _read_table(arrays: Arrays, name: str) -> Table:
    unigrams = _positive(arrays[f"{name}.1"])
    levels: list[Level] = []
    contexts = len(unigrams)
    while (prefix := f"{name}.{len(levels) + 2}.") + "sizes" in arrays:
        backoffs = _positive(arrays[prefix + "backoffs"], _MOST_BACKOFF)
        probabilities = _positive(arrays[prefix + "probabilities"])
        level = Level(
            arrays[prefix + "sizes"],
            Quantised(_indices(arrays[prefix + "backoff_codes"], backoffs), backoffs),
            _indices(arrays[prefix + "symbols"], unigrams),
            Quantised(_indices(arrays[prefix + "probability_codes"], probabilities), probabilities),
        )
        _require(
            len(levels) + 1 < _HIGHEST_ORDER
            and level.sizes.dtype.kind == "u"
            and len(level.sizes) == len(level.backoffs.codes) == contexts
            and level.sizes.sum() == len(level.symbols) == len(level.probabilities.codes)
            and np.iinfo(level.symbols.dtype).max >= len(unigrams) - 1
        )
        levels.append(level)
        contexts = len(level.symbols)
    return Table(unigrams, tuple(levels))


def _read_vocabulary(arrays: Arrays) -> Vocabulary:
    shares = arrays["capital_shares"]
    vocabulary = Vocabulary(
        _read_text(arrays["spellings"]),
        shares,
        arrays["pair_keys"],
        _read_text(arrays["pair_spellings"]),
    )
    others = "".join(vocabulary.spellings[vocabulary.word_count :]).encode()
    _require(
        len(shares) == len(vocabulary)
        and shares.dtype.kind == "f"
        and 0 <= shares.min() <= shares.max() <= 1
        and len(vocabulary.pair_keys) == len(vocabulary.pair_spellings)
        and vocabulary.word_count
        and vocabulary.word_count <= min(vocabulary.sentence_start, vocabulary.unknown)
        # So no word has a sign or a digit. To match each word would double the time to load.
        and _signs(arrays["spellings"].tobytes()) == _signs(others)
        and not _signs(arrays["pair_spellings"].tobytes())
    )
    return vocabulary


def _read_text(array: Integers) -> list[str]:
    text = array.tobytes()
    tokens = text.decode().split()
    ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
    _require(len(tokens) == len(ends) + bool(text))
    if np.diff(ends, prepend=-1, append=len(text)).max() > LONGEST_WORD + 1:
        # Tables that were imported from ARPA may hold words too long for the speller.
        return [token[:LONGEST_WORD] for token in tokens]
    return tokens


def _signs(text: bytes) -> bytes:
    return text.translate(None, _IN_WORDS)


def _read_classes(arrays: Arrays, size: int) -> WordClasses:
    table = _read_table(arrays, "classes")
    # numpy would otherwise widen these indices for every prediction.
    of_word = _indices(arrays["class_of_word"], table.unigrams).astype(np.intp)
    shares = _positive(arrays["class_shares"])
    _require(len(of_word) == len(shares) == size)
    return WordClasses(table, of_word, shares)


def _positive(numbers: Floats, most: float = _MOST_PROBABILITY) -> Floats:
    _require(numbers.dtype.kind == "f" and LEAST <= numbers.min() <= numbers.max() <= most)
    return numbers


def _indices(indices: Integers, into: Floats) -> Integers:
    _require(indices.dtype.kind == "u")
    # Any byte is an index into 256 values, which saves reading most of the file again.
    _require(np.iinfo(indices.dtype).max < len(into) or indices.max(initial=0) < len(into))
    return indices


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("the arrays do not fit together")
