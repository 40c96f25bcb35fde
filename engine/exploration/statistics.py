"""Explore a corpus: its size, its commonest words and phrases, and how its words are spread."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wordpilot.engine.base.arrays import Integers, Mask
from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.base.progress import Progress, portion
from wordpilot.engine.corpus.encoding import Corpus, encode, without_repeated_zeros
from wordpilot.engine.corpus.options import CorpusOptions
from wordpilot.engine.corpus.tally import Tally
from wordpilot.engine.exploration.lines import SourceFigures, measure_lines
from wordpilot.engine.exploration.source_words import Ranked, SourceWords, words_by_source
from wordpilot.engine.ngram.training.counting import Stream, count_ngrams
from wordpilot.engine.reporting.vetting import outside_secrets

COVERAGES = (50, 90, 95)
_TOP = 20
_CLOUD_WORDS = 100
_EXAMPLES = 15
_SPARE = 20  # more are ranked than are listed, to take the place of secrets
_CURVE_POINTS = 200
# Phrases are sought among so many of the commonest words, and so many of the commonest phrases.
_PHRASE_WORDS = 65_535
_PHRASES = 500_000


@dataclass(frozen=True)
class Top:
    words: Ranked
    bigrams: Ranked
    trigrams: Ranked


@dataclass(frozen=True)
class WordShare:
    """A kind of word. Its shares are per cent."""

    distinct: int
    uses: int
    share_of_distinct: float
    share_of_text: float


@dataclass(frozen=True)
class Rank:
    rank: int
    count: int  # of the word with this rank
    coverage: float  # the per cent of the text that it and all commoner words make up


@dataclass(frozen=True)
class Exploration:
    sources: list[SourceFigures]
    total: SourceFigures
    seed: int
    dropped: list[str]
    # The rest is of the sample, once cleaned. Numbers and addresses are not words here.
    words: int
    distinct_words: int
    top: Top
    top_without_stop_words: Top
    top_by_source: list[SourceWords]
    cloud: Ranked
    ranks: list[Rank]
    words_to_cover: dict[int, int]  # by per cent of the text
    seen_once: WordShare
    profanity: WordShare
    foreign: WordShare | None  # or misspelled; None if there is no dictionary to tell
    foreign_examples: Ranked
    unfit_lists: list[str]  # "stop-words" and "profanity", if English ones served another language


def explore(
    files: Iterable[Path | str],
    options: CorpusOptions | None = None,
    progress: Progress | None = None,
) -> Exploration:
    options = options or CorpusOptions()
    sources, cleaning = options.sources(files), options.cleaning
    for source in sources:
        source.check_rereadable()
    *by_source, total = measure_lines(sources, options, portion(progress, 0, 0.35))
    corpus = encode(sources, options, portion(progress, 0.35, 0.7))
    report = portion(progress, 0.7, 1)
    report(0, 4, "Looking at words")
    tally = Tally(corpus)
    counts = tally.counts[tally.is_word]
    if not len(counts):
        raise CorpusError(f"The {'sample' if options.samples else 'text'} has no words.")

    def kind(chosen: Mask) -> WordShare:
        uses = tally.counts[chosen & tally.is_word]
        shares = 100 * len(uses) / len(counts), float(100 * uses.sum() / counts.sum())
        return WordShare(len(uses), int(uses.sum()), *shares)

    is_content = tally.is_word & ~np.fromiter(map(cleaning.is_stop_word, tally.tokens), np.bool_)
    is_profane = np.fromiter(map(cleaning.is_profane, tally.tokens), np.bool_)
    can_tell = bool(cleaning.dictionaries or corpus.pack.dictionary)
    odd_uses = corpus.counts * [can_tell and cleaning.is_foreign(form) for form in corpus.forms]
    is_foreign = tally.is_word & (2 * np.bincount(tally.of_form, odd_uses) > tally.counts)
    report(1, 4, "Counting phrases")
    top = _top(corpus, tally, tally.is_word)
    report(2, 4, "Counting phrases")
    content = _top(corpus, tally, is_content)
    cloud = _ranked(tally, is_content, _CLOUD_WORDS + _SPARE)
    examples = _ranked(tally, is_foreign, _EXAMPLES + _SPARE)
    report(3, 4, "Looking for secrets")
    texts = {text for ranked in (*top, *content, cloud, examples) for text, _ in ranked}
    safe = outside_secrets(texts, sources, cleaning)

    def listed(ranked: Ranked, count: int = _TOP) -> Ranked:
        return [entry for entry in ranked if entry[0] in safe][:count]

    lists = {"stop-words": cleaning.stop_words, "profanity": cleaning.profanity}
    covered = counts.cumsum()
    ranks = np.unique(np.geomspace(1, len(counts), _CURVE_POINTS).round().astype(int)).tolist()
    return Exploration(
        sources=by_source,
        total=total,
        seed=options.seed,
        dropped=list(cleaning.drop),
        words=int(covered[-1]),
        distinct_words=len(counts),
        top=Top(*map(listed, top)),
        top_without_stop_words=Top(*map(listed, content)),
        top_by_source=[*words_by_source(sources, corpus, tally, is_content, cleaning, safe)],
        cloud=listed(cloud, _CLOUD_WORDS),
        ranks=[
            Rank(n, int(counts[n - 1]), float(100 * covered[n - 1] / covered[-1])) for n in ranks
        ],
        words_to_cover={
            share: int((100 * covered).searchsorted(share * covered[-1])) + 1 for share in COVERAGES
        },
        seen_once=kind(tally.counts == 1),
        profanity=kind(is_profane),
        foreign=kind(is_foreign) if can_tell else None,
        foreign_examples=listed(examples, _EXAMPLES),
        unfit_lists=[name for name, own in lists.items() if not (own or corpus.pack.dictionary)],
    )


def _ranked(tally: Tally, chosen: Mask, count: int) -> Ranked:
    return [(tally.tokens[n], int(tally.counts[n])) for n in np.flatnonzero(chosen)[:count]]


def _top(corpus: Corpus, tally: Tally, chosen: Mask) -> list[Ranked]:
    """Rank the chosen words, and their runs of two and three with nothing between them."""
    words = np.flatnonzero(chosen)[:_PHRASE_WORDS]
    symbol_of = np.zeros(len(chosen), np.uint16)
    symbol_of[words] = np.arange(1, len(words) + 1)
    symbols = without_repeated_zeros(corpus.symbols(symbol_of[tally.of_form]))
    unigrams, *orders = count_ngrams(Stream(symbols, len(words) + 1, 0), 3, limit=_PHRASES)
    rows: Integers = unigrams.symbols[:, None]
    tops = []
    for ngrams in orders:
        rows = np.column_stack([rows[ngrams.contexts], ngrams.symbols])
        inside = np.flatnonzero(rows.all(axis=1))
        best = inside[np.lexsort([*rows[inside].T[::-1], -ngrams.counts[inside]])]
        best = best[: _TOP + _SPARE]
        phrases = (" ".join(tally.tokens[n] for n in words[row - 1]) for row in rows[best])
        tops.append(list(zip(phrases, ngrams.counts[best].tolist(), strict=True)))
    return [_ranked(tally, chosen, _TOP + _SPARE), *tops]
