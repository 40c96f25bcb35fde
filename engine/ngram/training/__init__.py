"""Train a model from text files, stage by stage."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

import numpy as np

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.base.progress import Progress, portion
from wordpilot.engine.corpus.cleaning import listed_words
from wordpilot.engine.corpus.encoding import Corpus, encode
from wordpilot.engine.corpus.options import CorpusOptions
from wordpilot.engine.corpus.parallel import together
from wordpilot.engine.corpus.sources import by_pattern
from wordpilot.engine.corpus.tally import Tally
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.ngram.model import Model, WordClasses
from wordpilot.engine.ngram.table import Table
from wordpilot.engine.ngram.training.casing import learn_case
from wordpilot.engine.ngram.training.counting import (
    MAX_MIN_COUNT,
    Counts,
    Stream,
    count_ngrams,
    translated,
)
from wordpilot.engine.ngram.training.estimation import Budget, estimate
from wordpilot.engine.ngram.training.selection import MAX_TOKENS, WordChoice, choose_tokens
from wordpilot.engine.ngram.training.smoothing import METHODS, Smoothing
from wordpilot.engine.ngram.vocabulary import Vocabulary, token_order
from wordpilot.engine.text.words import fold, is_word

MAX_ORDER = 6
DEFAULT_NGRAMS = 6_000_000
_CLASSES = 256
# Classes need far more words than there are classes, to generalise at all.
_WORDS_FOR_CLASSES = 8 * _CLASSES
_CLASS_SHARE_OF_NGRAMS = 0.28
_UNSEEN_MASS = 0.3  # so that no word's share is nothing
# Pruning chooses among the commonest n-grams: this many for each that it may keep.
_CANDIDATES_EACH = 2.5
_LEAST_CANDIDATES = 4_000_000
_LEAST_MB = 0.1
# A token takes about 30 bytes of the file, and tokens may take a fifth of it.
_FILE_BYTES_FOR_A_TOKEN = 150
_FILE_BYTES_FOR_AN_NGRAM = 4
_FILE_BYTES_FOR_A_DRAW = 640  # It takes 32, and draws may take a twentieth.
# For each table's arrays, beyond the n-grams: their longer headers, and the unigrams' sizes.
_SLACK_BYTES, _SLACK_BYTES_FOR_A_TOKEN = 100, 3


@dataclass(frozen=True)
class TrainingOptions:
    corpus: CorpusOptions = field(default_factory=CorpusOptions)
    weights: Mapping[str, float] = field(default_factory=dict)  # by pattern of file name
    exclusions: Sequence[Path] = ()
    min_sources: int = 1
    order: int = 5
    smoothing: str = "kneser-ney"
    classes: bool = True
    class_words: int = 6000  # how many of the commonest words shape the classes
    min_counts: Sequence[int] = ()  # for bigrams and up; the last serves for the higher orders
    coverage: float = 100.0  # per cent
    max_ngrams: int | None = None  # DEFAULT_NGRAMS, unless `max_mb` is given
    max_mb: float | None = None

    def __post_init__(self) -> None:
        for is_right, rule in (
            (1 <= self.order <= MAX_ORDER, f"The order must be from 1 to {MAX_ORDER}."),
            (self.smoothing in METHODS, f"The smoothing must be one of {', '.join(METHODS)}."),
            (
                sorted(counts := [1, *self.min_counts, MAX_MIN_COUNT]) == counts,
                f"The least counts must be from 1 to {MAX_MIN_COUNT}, and not fall with the order.",
            ),
            (0 < self.coverage <= 100, "The coverage must be above 0% and at most 100%."),
            (
                self.max_mb is None or _LEAST_MB <= self.max_mb < math.inf,
                f"The size must be {_LEAST_MB} MB or more.",
            ),
            *(
                (0.001 <= weight <= 1000, f"The weight for {name} must be between 0.001 and 1000.")
                for name, weight in self.weights.items()
            ),
        ):
            if not is_right:
                raise CorpusError(rule)


def train(
    files: Iterable[Path | str],
    options: TrainingOptions | None = None,
    progress: Progress | None = None,
) -> Model:
    """Train on files, folders and archives."""
    options = options or TrainingOptions()
    vocabulary, stream, pack, draws = _read(files, options, portion(progress, 0, 0.5))
    return fit(vocabulary, stream, pack, draws, options, METHODS[options.smoothing], progress)


def fit(
    vocabulary: Vocabulary,
    stream: Stream,
    pack: LanguagePack,
    draws: Integers,
    options: TrainingOptions,
    method: Smoothing,
    progress: Progress | None = None,
) -> Model:
    """Count, smooth and prune a text that has been read."""
    has_classes = options.classes and options.order > 1 and len(vocabulary) >= _WORDS_FOR_CLASSES
    budget = _budget(vocabulary, pack, draws, options, has_classes)

    word_budget = budget.share(1 - _CLASS_SHARE_OF_NGRAMS * has_classes)
    orders = _count(stream, options, word_budget, portion(progress, 0.5, 0.7), "n-grams")
    lowest = list(islice(orders, 2))
    masses = lowest[0].masses + _UNSEEN_MASS
    portion(progress, 0.7, 0.8)(0, 1, "Smoothing and pruning")

    def train_classes() -> WordClasses:
        nonlocal stream
        # scipy is slow to load, and here that time is not lost.
        from wordpilot.engine.ngram.training.classes import cluster

        of_word = cluster(lowest[0], lowest[1], _CLASSES, stream.boundary, options.class_words)
        size = int(of_word.max()) + 1
        # The words are counted, so their stream may make room.
        stream = replace(stream, symbols=translated(stream.symbols, of_word), size=size, boundary=0)
        room = budget.share(_CLASS_SHARE_OF_NGRAMS)
        counts = _count(stream, options, room, portion(progress, 0.8, 0.95), "word classes")
        shares = masses / np.bincount(of_word, masses)[of_word]
        return WordClasses(estimate(list(counts), method, room), of_word, shares.astype(np.float32))

    classes, words = together(
        lambda: train_classes() if has_classes else None,
        lambda: estimate([*lowest, *orders], method, word_budget),
    )
    frequencies = (masses / masses.sum()).astype(np.float32)
    return Model(vocabulary, words, classes, frequencies, pack, method.sums_to_one, draws)


def _read(
    files: Iterable[Path | str], options: TrainingOptions, progress: Progress
) -> tuple[Vocabulary, Stream, LanguagePack, Integers]:
    """Give the vocabulary, the corpus as its ids, its language, and which lines were drawn."""
    sources = options.corpus.sources(files)
    weights = by_pattern(sources, options.weights, 1.0)
    dictionary = options.corpus.cleaning.spellings
    choice = WordChoice(
        dictionary=dictionary,
        excluded=set(map(fold, listed_words(options.exclusions, options.corpus.reading))),
        min_sources=options.min_sources,
        coverage=options.coverage / 100,
        max_tokens=int(min(MAX_TOKENS, _file_bytes(options) / _FILE_BYTES_FOR_A_TOKEN)),
    )
    groups = weights if options.min_sources == 1 else ()
    corpus = encode(sources, options.corpus, portion(progress, 0, 0.7), groups)
    progress(8, 10, "Choosing words")
    tokens = sorted(choose_tokens(Tally(corpus), choice), key=token_order)
    if not is_word(tokens[0]):
        raise CorpusError("The text has no words to learn from.")
    progress(9, 10, "Learning capitals")
    id_of_form = Vocabulary.of(tokens).find_all(corpus.folded).astype(np.uint16)
    vocabulary = learn_case(tokens, corpus, id_of_form, dictionary)
    symbols = corpus.symbols(id_of_form)
    stretches = weighted_stretches(corpus, weights)
    most_draws = int(min(len(corpus.draws), _file_bytes(options) / _FILE_BYTES_FOR_A_DRAW))
    draws = np.array(corpus.draws[:most_draws], np.int64)
    stream = Stream(symbols, len(tokens), vocabulary.sentence_start, stretches)
    return vocabulary, stream, corpus.pack, draws


def weighted_stretches(corpus: Corpus, weights: list[float]) -> tuple[Floats, Integers] | None:
    if len(set(weights)) == 1:
        return None
    by_batch = np.array(weights)[corpus.batch_sources]
    # With few digits the sums are exact, so no n-gram can outweigh its own context.
    scaled = (by_batch / np.average(by_batch, weights=corpus.batch_sizes)).astype(np.float32)
    return scaled.astype(np.float64), np.cumsum(corpus.batch_sizes)


def _file_bytes(options: TrainingOptions) -> float:
    return options.max_mb * 1e6 if options.max_mb else math.inf


def _budget(
    vocabulary: Vocabulary,
    pack: LanguagePack,
    draws: Integers,
    options: TrainingOptions,
    has_classes: bool,
) -> Budget:
    if not options.max_mb:
        return Budget(options.max_ngrams or DEFAULT_NGRAMS)
    size = len(vocabulary)
    shares = np.ones(size, np.float32)
    classes = WordClasses(Table.empty(_CLASSES, options.order), np.zeros(size, int), shares)
    bare_model = Model(
        vocabulary,
        Table.empty(size, options.order),
        classes if has_classes else None,
        shares,
        pack,
        False,
        draws,
    )
    slack = 2 * options.order * _SLACK_BYTES + (size + _CLASSES) * _SLACK_BYTES_FOR_A_TOKEN
    room = _file_bytes(options) - bare_model.file_bytes() - slack
    if room < 0:
        raise CorpusError(f"The words alone take more than {options.max_mb:g} MB.")
    return Budget(options.max_ngrams or room / _FILE_BYTES_FOR_AN_NGRAM, room)


def _count(
    stream: Stream, options: TrainingOptions, budget: Budget, progress: Progress, what: str
) -> Iterator[Counts]:
    return count_ngrams(
        stream,
        options.order,
        limit=int(max(_LEAST_CANDIDATES, _CANDIDATES_EACH * budget.ngrams)),
        continuations=METHODS[options.smoothing].counts_continuations,
        min_counts=options.min_counts,
        progress=lambda done, total: progress(done, total, f"Counting {what}"),
    )
