"""Make a model of an ARPA file.

The tables know one form of each word. Where the file has several, such as "The" and "the", their
probabilities are added, and as contexts they are averaged by how common each form is.
"""

from itertools import chain
from pathlib import Path

import numpy as np

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.base.errors import ModelError
from wordpilot.engine.base.sorting import joined, positions_in
from wordpilot.engine.corpus.reading import DEFAULTS, ReadingOptions
from wordpilot.engine.corpus.sources import find_sources
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.language.packs import guess_pack
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.ngram.table import Level, Table
from wordpilot.engine.ngram.training.arpa import SENTENCE_END, Section, malformed, read_arpa
from wordpilot.engine.ngram.vocabulary import Vocabulary, token_order
from wordpilot.engine.text.words import (
    LONGEST_WORD,
    SENTENCE_START,
    UNKNOWN,
    WORD,
    fold,
    is_word,
    standard,
)

# Finer than trained tables, so that the file's own figures come back within 0.3%.
_STEPS = 4096
# Such files use -99 for "never". Beyond these, a product of weights would leave a float's range.
_LOGS = -10, 6
_CONTEXTS_CHECKED = 50
_TOLERANCE = 0.03


def import_arpa(path: Path, reading: ReadingOptions = DEFAULTS) -> Model:
    source, *others = find_sources([path], options=reading)
    if others:
        raise ModelError(f"{path} holds several files. Give one ARPA file.")
    names, sections = read_arpa(source)
    lower = np.array([name.lower() for name in names], object)
    is_start, is_end = lower == SENTENCE_START, lower == SENTENCE_END
    chances = np.where(is_start, 0, _numbers(sections[0].probabilities))
    forms = list(map(_form, names))
    pack = guess_pack(forms, chances)
    vocabulary, symbols = _vocabulary(forms, chances, pack)
    if not vocabulary.word_count:
        raise malformed(source, "it has no words")
    size = len(vocabulary)
    unigrams = np.bincount(symbols, chances, size).clip(min=10.0 ** _LOGS[0])
    # How much each of the file's tokens counts in a context.
    shares = np.where(is_start, 1, chances / unigrams[symbols] * ~is_end)
    weights, backoffs = _as_contexts(symbols, shares, sections[0], size)

    levels: list[Level] = []
    keys: list[Integers] = []  # of each level's n-grams
    for order, section in enumerate(sections[1:], start=2):
        # Some tools list n-grams that run from one sentence into the next.
        stays = ~(is_start[section.tokens[:, 1:]] | is_end[section.tokens[:, :-1]]).any(axis=1)
        section = Section(*(column[stays] for column in vars(section).values()))
        contexts, *middle, last = symbols[section.tokens.T]
        for ordered, column in zip(keys, middle, strict=True):
            places = positions_in(ordered, joined(contexts, column, size))
            if (np.append(ordered, -1)[places] != joined(contexts, column, size)).any():
                raise malformed(source, f"some {order}-grams begin with no {order - 1}-gram")
            contexts = places
        ordered, merged = np.unique(joined(contexts, last, size), return_inverse=True)
        keys.append(ordered)
        of_context = shares[section.tokens[:, :-1]].prod(axis=1)
        weighted = _numbers(section.probabilities) * of_context / weights[contexts]
        probabilities = np.bincount(merged, weighted).clip(10.0 ** _LOGS[0], 1)
        levels.append(Level.of(*divmod(ordered, size), probabilities, backoffs, size, _STEPS))
        of_ngram = of_context * shares[section.tokens[:, -1]]
        weights, backoffs = _as_contexts(merged, of_ngram, section, len(ordered))

    table = Table(unigrams.clip(max=1).astype(np.float32), tuple(levels))
    commonest = unigrams.argsort()[-_CONTEXTS_CHECKED:].tolist()
    sums = np.array([table.probabilities([symbol]).sum() for symbol in commonest])
    sums_to_one = bool(abs(sums - 1).mean() < _TOLERANCE)
    return Model(vocabulary, table, None, table.unigrams, pack, sums_to_one)


def _numbers(logs: Floats) -> Floats:
    numbers: Floats = 10 ** logs.astype(np.float64).clip(*_LOGS)
    return numbers


def _as_contexts(
    merged: Integers, shares: Floats, section: Section, size: int
) -> tuple[Floats, Floats]:
    """Give the weight of the forms that make up each merged n-gram, and its back-off weight."""
    weights: Floats = np.bincount(merged, shares, size).astype(np.float64)
    backoffs = np.bincount(merged, shares * _numbers(section.backoffs), size)
    # Nothing follows a sentence's end, so its forms have no weight.
    is_context = weights > 0
    weights = np.where(is_context, weights, 1.0)
    return weights, np.where(is_context, backoffs / weights, 1)


def _vocabulary(
    forms: list[str], chances: Floats, pack: LanguagePack
) -> tuple[Vocabulary, Integers]:
    """Give the vocabulary, and the id of each of the file's tokens."""
    spellings = {SENTENCE_START: SENTENCE_START, UNKNOWN: UNKNOWN}
    spellings |= {fold(forms[n]): forms[n] for n in chances.argsort(kind="stable").tolist()}
    words = "".join(filter(is_word, forms))
    if words.islower() or words.isupper():
        # The file knows nothing of case, but the dictionary knows "I" and "London".
        known = sorted(chain(*pack.dictionary.bands())) if pack.dictionary else []
        listed = {fold(word): word for word in known}
        spellings = {token: listed.get(token, token) for token in spellings}
    vocabulary = Vocabulary.of([spellings[token] for token in sorted(spellings, key=token_order)])
    return vocabulary, vocabulary.find_all(list(map(fold, forms)))


def _form(name: str) -> str:
    """Give the token's form in the tables. What is not one word is never suggested."""
    form = standard(name)
    if form.lower() == SENTENCE_END:
        return SENTENCE_START
    if len(form) > LONGEST_WORD:
        return UNKNOWN
    if not form or not form.isprintable():
        return form if WORD.fullmatch(form) else UNKNOWN
    if not is_word(form):
        return fold(form)
    return form if WORD.fullmatch(form) else f"<{fold(form)}>"
