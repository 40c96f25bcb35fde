"""How a corpus uses each token, whatever its case."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np
import polars as pl

from wordpilot.engine.base.arrays import Integers, Mask
from wordpilot.engine.base.sorting import joined
from wordpilot.engine.corpus.encoding import Corpus
from wordpilot.engine.text.words import is_word


class Tally:
    """The folded tokens, commonest first."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        forms = pl.DataFrame({"token": corpus.folded, "count": corpus.counts}).with_row_index()
        tokens = forms.group_by("token").agg(pl.col("count").sum(), "index")
        # Ties go to the shorter word, so that a cut does not favour the start of the alphabet.
        ranked = tokens.sort(-pl.col("count"), pl.col("token").str.len_chars(), "token")
        self.tokens: list[str] = ranked["token"].to_list()
        self.counts: Integers = ranked["count"].to_numpy()
        self.of_form: Integers = np.empty(len(forms), np.int32)
        sizes = ranked["index"].list.len().cast(pl.Int64)
        numbers = np.arange(len(ranked)).repeat(sizes.to_numpy())
        self.of_form[ranked["index"].explode().to_numpy()] = numbers

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.tokens, range(len(self.tokens)), strict=True))

    @cached_property
    def is_word(self) -> Mask:
        return np.fromiter(map(is_word, self.tokens), np.bool_)

    @cached_property
    def capitalised(self) -> Integers:
        """How often each has a capital in mid-sentence."""
        corpus = self._corpus
        inside = (corpus.counts - corpus.openings) * corpus.has_capital
        return np.bincount(self.of_form, inside)

    @cached_property
    def by_token(self) -> Counter[str]:
        return Counter(dict(zip(self.tokens, self.counts.tolist(), strict=True)))

    def sources(self) -> Integers:
        """Count the sources that have each token."""
        counts, last = np.zeros(len(self.tokens), int), np.full(len(self.tokens), -1)
        batches = self._corpus.map(lambda batch: np.unique(self.of_form.take(batch)))
        for source, present in zip(self._corpus.batch_sources, batches, strict=True):
            counts[present] += last[present] != source
            last[present] = source
        return counts

    def pair_counts(self, pairs: Iterable[tuple[str, str]]) -> dict[tuple[str, str], int]:
        """Count those of the pairs whose tokens both occur."""
        ids, size = self.ids, len(self.tokens)
        by_key = {ids[a] * size + ids[b]: (a, b) for a, b in pairs if a in ids and b in ids}
        keys = sorted(by_key)

        def pairs_in(batch: Integers) -> Integers:
            tokens = self.of_form.take(batch)
            return joined(tokens[:-1], tokens[1:], size)

        counts = self._corpus.pair_counts(pairs_in, np.array(keys, np.int64))
        return dict(zip(map(by_key.__getitem__, keys), counts.tolist(), strict=True))
