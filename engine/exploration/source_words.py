"""The commonest words of each source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from wordpilot.engine.base.arrays import Integers, Mask
from wordpilot.engine.corpus.cleaning import Cleaning
from wordpilot.engine.corpus.encoding import Corpus
from wordpilot.engine.corpus.sources import TextSource
from wordpilot.engine.corpus.tally import Tally
from wordpilot.engine.reporting.vetting import outside_secrets

MOST_SOURCES = 100  # To vet a short file's words takes far longer than to count them.
_TOP = 10
_SPARE = 5  # more are ranked than are listed, to take the place of secrets

Ranked = list[tuple[str, int]]  # text and count, commonest first


@dataclass(frozen=True)
class SourceWords:
    name: str
    words: int
    distinct_words: int
    top: Ranked
    top_without_stop_words: Ranked


def words_by_source(
    sources: Sequence[TextSource],
    corpus: Corpus,
    tally: Tally,
    is_content: Mask,
    cleaning: Cleaning,
    vetted: set[str],
) -> Iterator[SourceWords]:
    """Go through the largest sources, in their order. `vetted` words need no second look."""
    for number, counts in _counts(corpus, tally):
        if not (used := np.flatnonzero(counts * tally.is_word)).size:
            continue
        order = used[np.argsort(-counts[used], kind="stable")]
        tops = [
            [(tally.tokens[n], int(counts[n])) for n in ranking[: _TOP + _SPARE]]
            for ranking in (order, order[is_content[order]])
        ]
        new = {word for top in tops for word, _ in top} - vetted
        vetted = vetted | outside_secrets(new, [sources[number]], cleaning)
        yield SourceWords(
            sources[number].name,
            int(counts[used].sum()),
            len(used),
            *([entry for entry in top if entry[0] in vetted][:_TOP] for top in tops),
        )


def _counts(corpus: Corpus, tally: Tally) -> Iterator[tuple[int, Integers]]:
    """Yield each of the largest sources' number, and how often it has each token."""
    sizes = np.bincount(corpus.batch_sources, corpus.batch_sizes)
    largest = set(np.argsort(-sizes, kind="stable")[:MOST_SOURCES].tolist())
    batches = zip(corpus.batch_sources, corpus.map(tally.of_form.take), strict=True)
    for source, group in groupby(batches, key=lambda entry: entry[0]):
        if source in largest:
            counts = np.zeros(len(tally.tokens), np.int64)
            for _, tokens in group:
                np.add.at(counts, tokens, 1)
            yield source, counts
