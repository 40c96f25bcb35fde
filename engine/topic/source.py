"""The topic as a source of predictions: its words, its phrases, and a passage to read first."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from heapq import nlargest
from itertools import islice

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.ngram.distribution import Distribution
from wordpilot.engine.personal.exclusions import Exclusions
from wordpilot.engine.text.context import ABOUT_STEP, Context
from wordpilot.engine.text.words import AFTER_EVERY_LETTER, fold, stems, tokenize
from wordpilot.engine.topic.topic import Topic
from wordpilot.engine.topic.weights import TopicWeights

_PLAIN_FREQUENCY = 1e-3
_UNLISTED_FREQUENCY = 1e-6
# A word commoner than this keeps its usual case, whatever a heading did to it.
_COMMON = 1e-4
# Each word outside the tables costs time at every key, and far more in the neural model.
# So a few are in every forecast, and the others join it once their first letters are typed.
_LIKELY_UNLISTED, _LETTERS, _FEW = 40, 3, 4
_LIKENESS = 0.85
# Rarer tokens of a long topic count only in their own passages and phrases.
_MOST_TOKENS, _MOST_FOLLOWERS, _MOST_NAMES = 3000, 1000, 200
# The neural model reads a new excerpt from its start, so one is chosen seldom: when the writer has
# so many characters, and from then on at each step of its window.
_EARLY_CHOICES = (0, 60, 200)
_FIRST_EXCERPT, _LATER_EXCERPT = 3 * ABOUT_STEP, 2 * ABOUT_STEP


class TopicSource:
    """Holds a topic's tokens as one set of tables and one writer's choices have them."""

    def __init__(self, topic: Topic, exclusions: Exclusions, weights: TopicWeights) -> None:
        self.topic, self.exclusions, self._weights = topic, exclusions, weights
        self._lexicon = exclusions.lexicon
        model = self._lexicon.model
        self._words = words = list(topic.numbers)
        ids, unknown = model.vocabulary.ids, model.vocabulary.unknown
        self._ids = np.array([ids.get(word, unknown) for word in words])
        is_unlisted = (self._ids == unknown) & (topic.rarity > 0)
        if exclusions.choices.forgotten:
            is_forgotten = np.fromiter(map(exclusions.is_forgotten, words), bool)
            self._ids[is_forgotten], is_unlisted[is_forgotten] = unknown, False
        self._is_unlisted = is_unlisted
        self._commonest = np.argsort(-topic.uses)[:_MOST_TOKENS]
        self._frequencies = np.where(is_unlisted, _UNLISTED_FREQUENCY, model.frequencies[self._ids])
        self._shares = topic.uses / np.float32(len(topic.tokens))
        self.unlisted = sorted(words[number] for number in np.flatnonzero(is_unlisted).tolist())
        # Only those that the tables would write otherwise.
        rare = self._commonest[self._frequencies[self._commonest] < _COMMON].tolist()
        names = (
            (word, form)
            for number in rare
            if (word := words[number]) in topic.names and (id_ := self._ids[number]) != unknown
            if (form := topic.spellings[word]) != model.vocabulary.spellings[id_]
            and not form.isupper()
        )
        self._listed_names = dict(islice(names, _MOST_NAMES))
        self._excerpt: tuple[str | None, str] = None, ""  # with the text that it was chosen for

    def __contains__(self, word: object) -> bool:
        """Tell whether the topic vouches for a folded word that the language's lists lack."""
        if not isinstance(word, str) or self._lexicon.knows(word):
            return False
        if word not in self.topic.numbers:
            parts = stems(word)
            return parts != [word] and all(self._lexicon.knows(p) or p in self for p in parts)
        if self.exclusions.is_hidden(word) or self.exclusions.is_forgotten(word):
            return False
        written = self.topic.spellings.get(word, word)
        return not self._lexicon.is_misspelled(written, word in self.topic.likely_names)

    def excerpt(self, before: str) -> str:
        """Give what the neural model reads ahead of the writer's text."""
        cut = len(before) // ABOUT_STEP * ABOUT_STEP
        most = _LATER_EXCERPT if cut else _FIRST_EXCERPT
        cut = cut or max(choice for choice in _EARLY_CHOICES if choice <= len(before))
        if (asked := before[max(0, cut - ABOUT_STEP) : cut]) != self._excerpt[0]:
            self._excerpt = asked, self.topic.excerpt(tokenize(asked), most)
        return self._excerpt[1]

    def predict(self, context: Context, prior: Distribution) -> Distribution:
        """The work has bounds, whatever the size of the topic."""
        weights, size = self._weights, len(self.topic.tokens)
        numbers, shares = self._word_shares(context)
        ids = self._ids[numbers]
        fit = (prior.listed[ids] / self._lexicon.model.frequencies[ids]) ** weights.fit
        gains = fit * shares * (weights.word * size / (size + weights.word_prior))
        parts = [(numbers, gains), *self._followers(context)]
        numbers = np.concatenate([numbers for numbers, _ in parts])
        gains = np.concatenate([gains for _, gains in parts], dtype=np.float32)
        is_unlisted = self._is_unlisted[numbers]
        found, places = np.unique(numbers[is_unlisted], return_inverse=True)
        totals = np.bincount(places, gains[is_unlisted])
        likely = totals.argsort()[-_LIKELY_UNLISTED:].tolist()
        unlisted = {self._words[found[place]]: totals.item(place) for place in likely}
        spellings = self._listed_names | self._spellings(unlisted)
        return Distribution(gains, self._ids[numbers], unlisted, spellings=spellings)

    def with_words_like(self, typed: str, odds: Distribution) -> Distribution:
        """Add the words outside the tables that `typed` may begin, or be a slip for."""
        if len(typed := fold(typed)) < _LETTERS:
            return odds
        words, numbers = self.unlisted, self.topic.numbers
        begun = words[bisect_left(words, typed) : bisect_left(words, typed + AFTER_EVERY_LETTER)]
        found = nlargest(_FEW, begun, lambda word: self._shares.item(numbers[word])) or [
            word
            for word, _, _ in process.extract(
                typed, words, scorer=JaroWinkler.similarity, limit=_FEW, score_cutoff=_LIKENESS
            )
        ]
        weight = self._weights.late_word
        added = {w: weight * self._shares.item(numbers[w]) for w in found if w not in odds.unlisted}
        if not added:
            return odds
        spellings = {**self._spellings(added), **odds.spellings}
        return replace(odds, unlisted={**odds.unlisted, **added}, spellings=spellings)

    def narrowing(self, odds: Distribution) -> Distribution:
        """Let each letter that is typed bring in more words, after whatever else it does."""

        def narrow(typed: str) -> Distribution | None:
            sharper = (odds.narrow and odds.narrow(typed)) or odds
            fuller = self.with_words_like(typed, sharper)
            return None if fuller is odds else self.narrowing(fuller)

        return replace(odds, narrow=narrow) if len(self.unlisted) > _LIKELY_UNLISTED else odds

    def _word_shares(self, context: Context) -> tuple[Integers, Floats]:
        """Give the commonest tokens, and those of the passages most like the writer's text."""
        topic, weights = self.topic, self._weights
        usual = self._commonest, self._shares[self._commonest]
        if len(topic.passages) <= weights.near_passages:
            return usual
        likeness = topic.likeness(context.tokens[-weights.near_tokens :])
        nearest = likeness.argpartition(-weights.near_passages)[-weights.near_passages :]
        spans = [topic.tokens[topic.starts[n] : topic.starts[n + 1]] for n in nearest]
        emphasis = np.repeat(likeness[nearest] ** 2, [*map(len, spans)])
        if not emphasis.any():
            return usual
        near = emphasis * (weights.near_share / emphasis.sum())
        shares = np.append(usual[1] * (1 - weights.near_share), near)
        return np.concatenate([usual[0], *spans]), shares

    def _followers(self, context: Context) -> Iterator[tuple[Integers, Floats]]:
        """Yield what follows the last token in the topic, then the last two, and so on."""
        topic, weights = self.topic, self._weights
        recent = [topic.numbers.get(fold(t), -1) for t in context.tokens[-len(weights.phrases) :]]
        if recent[-1] < 0:
            return
        rarity = (_PLAIN_FREQUENCY / self._frequencies.item(recent[-1])) ** weights.rarity
        places = topic.places(recent[-1]) + 1
        places = places[places < len(topic.tokens)]
        for back, weight in enumerate(weights.phrases[: len(recent)], start=1):
            places = places[(places >= back) & (topic.tokens.take(places - back) == recent[-back])]
            sample = topic.tokens[places[:: len(places) // _MOST_FOLLOWERS + 1]]
            gain = rarity * weight / (len(sample) + weights.phrase_prior)
            yield sample, np.full(len(sample), gain, np.float32)

    def _spellings(self, unlisted: Iterable[str]) -> dict[str, str]:
        """A word that only begins sentences keeps its capital, unless the dictionary has it."""
        topic = self.topic
        return {
            word: topic.spellings[word]
            for word in unlisted
            if word in topic.names or (word in topic.spellings and not self._lexicon.spelling(word))
        }
