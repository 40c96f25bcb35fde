"""Sum up how a model did. Each source counts alike, whatever its length."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordpilot.engine.evaluation.typist import TOPS, Typing
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.words import is_word, tokenize

_Z = 1.96  # for 95% of a normal distribution
_ALIKE_UNKNOWN = 0.5  # points


@dataclass(frozen=True)
class Rate:
    """Per cent, with a 95% confidence interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Fit:
    """How well the tables alone know a text."""

    log_probability: float  # of the known tokens, punctuation and sentence ends among them
    known_tokens: int
    words: int
    unknown_words: int


@dataclass(frozen=True)
class Figures:
    words: int
    top1: Rate
    top3: Rate
    top5: Rate
    saved: float  # per cent, like `unknown`
    unknown: float
    perplexity: float | None
    mean_ms: float
    p99_ms: float


def fit(lexicon: Lexicon, lines: Sequence[str]) -> Fit:
    model, vocabulary = lexicon.model, lexicon.model.vocabulary
    total, known, words, unknown = 0.0, 0, 0, 0
    start = [vocabulary.sentence_start]
    history = start
    for line in lines:
        for token in tokenize(f"{line}\n", lexicon.pack.abbreviations):
            number = vocabulary.find(token)
            if [number] == history == start:
                continue  # A full stop and the line's end are one boundary.
            words += is_word(token)
            if number == vocabulary.unknown:
                unknown += is_word(token)
            else:
                total += math.log(model.probabilities(history).item(number))
                known += 1
            history = start if [number] == start else [*history[-model.words.order :], number]
    return Fit(total, known, words, unknown)


def summed_up(results: Sequence[tuple[Typing, Fit]], *, has_perplexity: bool) -> Figures:
    typings, fits = zip(*results, strict=True)
    top1, top3, top5 = (_rate(typings, 1 + column) for column in range(len(TOPS)))
    surprise = np.mean([-each.log_probability / each.known_tokens for each in fits])
    milliseconds = 1000 * np.concatenate([typing.seconds for typing in typings])
    return Figures(
        words=sum(stretch[0] for typing in typings for stretch in typing.stretches),
        top1=top1,
        top3=top3,
        top5=top5,
        saved=float(np.mean([100 * typing.keys_saved / typing.characters for typing in typings])),
        unknown=float(np.mean([100 * each.unknown_words / max(1, each.words) for each in fits])),
        perplexity=math.exp(surprise) if has_perplexity else None,
        mean_ms=float(milliseconds.mean()),
        p99_ms=float(np.percentile(milliseconds, 99)),
    )


def perplexity_caution(rows: Sequence[Figures]) -> str:
    """Unknown words are not scored, so the poorest vocabulary can have the best perplexity."""
    unknown = [row.unknown for row in rows if row.perplexity is not None]
    if not unknown or max(unknown) - min(unknown) <= _ALIKE_UNKNOWN:
        return ""
    return "Do not rank these by perplexity: it favours the models with more unknown words."


def _rate(typings: Sequence[Typing], column: int) -> Rate:
    """Give Wilson's interval, for as many independent words as these are worth."""
    tables = [np.array(typing.stretches)[:, [0, column]].T for typing in typings]
    rates = [hits.sum() / words.sum() for words, hits in tables]
    variance = sum(
        (((hits - rate * words) / words.sum()) ** 2).sum()
        for (words, hits), rate in zip(tables, rates, strict=True)
    )
    rate = float(np.mean(rates))
    # One over the number of trials. It is never less than for words that are all independent.
    scarcity = sum(1 / words.sum() for words, _ in tables)
    if variance:
        scarcity = max(scarcity, variance / (rate * (1 - rate)))
    return wilson(rate, len(tables) ** 2 / float(scarcity))


def wilson(rate: float, trials: float) -> Rate:
    pull = _Z**2 / trials
    middle, margin = rate + pull / 2, math.sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    low, high = (100 * (middle + side * margin) / (1 + pull) for side in (-1, 1))
    return Rate(100 * rate, max(0.0, low), min(100.0, high))
