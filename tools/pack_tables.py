"""Make a pack's tables from its list of words, and any text. make_packs.py uses this."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from pack_followers import new_tokens, pairs, read_followers
from pack_words import Spellings

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.corpus.encoding import Corpus, encode
from wordpilot.engine.corpus.sources import by_pattern
from wordpilot.engine.corpus.tally import Tally
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.ngram.model import DRAW_FIELDS, Model, WordClasses
from wordpilot.engine.ngram.table import Quantised, Table
from wordpilot.engine.ngram.training import TrainingOptions, fit, weighted_stretches
from wordpilot.engine.ngram.training.casing import learn_case
from wordpilot.engine.ngram.training.counting import Counts, Stream
from wordpilot.engine.ngram.training.selection import MAX_TOKENS
from wordpilot.engine.ngram.training.smoothing import KneserNey
from wordpilot.engine.ngram.vocabulary import Vocabulary, token_order
from wordpilot.engine.text.words import SENTENCE_START, UNKNOWN, bare, is_word, lower, stems

_STEPS = 128  # of a word's odds: few distinct numbers compress well
_TEXT_IN_RANK = 0.3  # beside the list, in choosing words
_RARE = 8  # uses in the text, too few to tell a word's class
# Tatoeba's sentences are about these. They are counted as any name that is not known.
_STOCK_NAMES = ("tom", "toms", "mary", "marys", "maria", "marias", "maría", "marie", "boston")
_ENDINGS = (5, 4, 3, 2, 1)


@dataclass(frozen=True)
class Recipe:
    weights: Mapping[str, float]  # by path under the corpus folder
    list_share: float  # of the odds of words out of context
    order: int = 3
    megabytes: float | None = None  # before compression
    ngrams: int | None = None
    classes: bool = False


class _WithList(KneserNey):
    def __init__(self, listed: Floats, share: float) -> None:
        self._listed, self._share = listed, share

    def unigrams(self, counts: Counts) -> Floats:
        seen = super().unigrams(counts)
        is_words = len(seen) == len(self._listed)  # and not classes
        return _mixed(seen, self._listed, self._share) if is_words else seen


def list_tables(pack: LanguagePack, words: dict[str, float]) -> Model:
    followers = read_followers(pack.tag)
    uses = words | new_tokens(followers, words) | {SENTENCE_START: 0.05, UNKNOWN: 0.02}
    spellings = sorted(_commonest(uses), key=lambda word: token_order(lower(word)))
    odds = np.array([uses[word] for word in spellings], np.float32)
    odds = _rounded(odds / odds.sum())
    vocabulary = Vocabulary.of(spellings)
    levels = (pairs(followers, vocabulary, odds),) if followers else ()
    return Model(vocabulary, Table(odds, levels), None, odds, pack)


def text_tables(
    pack: LanguagePack, words: dict[str, float], spellings: Spellings, recipe: Recipe, folder: Path
) -> Model:
    options = TrainingOptions(
        order=recipe.order,
        classes=recipe.classes,
        class_words=20_000,
        max_mb=recipe.megabytes,
        max_ngrams=recipe.ngrams,
    )
    sources = options.corpus.sources(folder / name for name in recipe.weights)
    corpus = encode(sources, options.corpus, lambda *_: None)
    written = {lower(word): word for word in words}
    listed = {lower(word): use for word, use in words.items()}
    listed |= _only_in_text(Tally(corpus), listed, written, spellings)
    tokens = sorted(_commonest(listed), key=token_order)
    prior = np.array([listed[token] * is_word(token) for token in tokens], np.float32)

    ids = _ids(corpus, tokens, prior)
    vocabulary = learn_case(tokens, corpus, ids, written)
    weights = by_pattern(sources, {Path(n).name: w for n, w in recipe.weights.items()}, 1.0)
    stretches = weighted_stretches(corpus, weights)
    stream = Stream(corpus.symbols(ids), len(tokens), vocabulary.sentence_start, stretches)
    method = _WithList(prior, recipe.list_share)
    model = fit(vocabulary, stream, pack, np.zeros((0, DRAW_FIELDS), np.int64), options, method)

    frequencies = _mixed(model.frequencies, prior, recipe.list_share)
    uses = np.bincount(ids, corpus.counts, len(tokens))
    return replace(
        model,
        vocabulary=replace(vocabulary, capital_shares=vocabulary.capital_shares.round(1)),
        words=replace(model.words, unigrams=_rounded(model.words.unigrams)),
        classes=model.classes and _with_new_words(model.classes, vocabulary, uses, frequencies),
        frequencies=_rounded(frequencies),
    )


def _only_in_text(
    tally: Tally, listed: dict[str, float], written: dict[str, str], spellings: Spellings
) -> dict[str, float]:
    """Give marks, and words that wordfreq splits or lacks. Their spellings go into `written`."""
    found, total = {}, tally.counts.sum()
    for token, count in zip(tally.tokens, tally.counts.tolist(), strict=True):
        if count < 2 or token in listed:
            continue
        if not is_word(token):
            found[token] = count / total
        elif len(token) > 1 and lower(spelling := spellings.of(token) or "") == token:
            written[token] = spelling
            parts = [listed.get(part, 0.0) for part in stems(token)]
            is_split = stems(token) != [token]
            found[token] = min(count / total, *parts) if is_split else _TEXT_IN_RANK * count / total
    return found | {SENTENCE_START: 1.0, UNKNOWN: 1.0}


def _commonest(uses: dict[str, float]) -> list[str]:
    return [token for token, use in Counter(uses).most_common(MAX_TOKENS) if use]


def _ids(corpus: Corpus, tokens: list[str], prior: Floats) -> np.ndarray:
    """Count an old spelling as today's: "fué" as "fue", and "daß" as "dass"."""
    ids = {token: number for number, token in enumerate(tokens)}
    modern = {bare(tokens[n].casefold()): n for n in prior.argsort(kind="stable").tolist()}
    ids |= dict.fromkeys(_STOCK_NAMES, ids[UNKNOWN])
    found = (
        ids[form] if form in ids else modern.get(bare(form.casefold()), ids[UNKNOWN])
        for form in corpus.folded
    )
    return np.fromiter(found, np.uint16)


def _with_new_words(
    classes: WordClasses, vocabulary: Vocabulary, uses: Floats, frequencies: Floats
) -> WordClasses:
    """A word that the text lacks joins the class of the rare words that end as it does."""

    def endings(word: str) -> list[tuple[bool, str]]:
        return [(word.islower(), word[-length:]) for length in _ENDINGS]

    votes: dict[tuple[bool, str], Counter[int]] = defaultdict(Counter)
    words, of_word = vocabulary.spellings[: vocabulary.word_count], classes.of_word.copy()
    for number in np.flatnonzero(uses[: len(words)] >= _RARE).tolist():
        for ending in endings(words[number]):
            votes[ending][of_word.item(number)] += 1
    for number in np.flatnonzero(uses[: len(words)] < 2).tolist():
        alike = (votes[ending] for ending in endings(words[number]) if votes[ending].total() > 2)
        if found := next(alike, None):
            of_word[number] = found.most_common(1)[0][0]
    shares = frequencies / np.bincount(of_word, frequencies)[of_word]
    return WordClasses(classes.table, of_word, _rounded(shares))


def _mixed(seen: Floats, listed: Floats, share: float) -> Floats:
    """Marks, which the list lacks, keep their odds."""
    is_listed = listed > 0
    scaled = listed * (seen[is_listed].sum() / listed.sum())
    return np.where(is_listed, share * scaled + (1 - share) * seen, seen).astype(np.float32)


def _rounded(odds: Floats) -> Floats:
    return Quantised.of(odds / odds.max(), _STEPS).numbers() * np.float32(odds.max())
