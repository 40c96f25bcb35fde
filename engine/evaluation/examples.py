"""Sample completions for a report, which may be passed round and so shows no secret."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, zip_longest

import regex

from wordpilot.engine.corpus.cleaning import Cleaning
from wordpilot.engine.corpus.options import CorpusOptions
from wordpilot.engine.corpus.sources import TextSource
from wordpilot.engine.evaluation.texts import Text
from wordpilot.engine.evaluation.typist import TARGET
from wordpilot.engine.language.catalog import bundled_pack
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.reporting.vetting import HIDDEN, is_plain, masked, open_lines, openness
from wordpilot.engine.text.words import WORD, fold

_EXAMPLES = 12
_TRIED = 4 * _EXAMPLES  # lines of one source
_BEGINNING = regex.compile(r"\X{2}(?=\X)")  # is typed, in half of the examples
_WORDS_BEFORE = 3  # at least, where the line has them
_SHOWN_WORDS = 25


@dataclass(frozen=True)
class Example:
    source: str
    before: str  # the line up to the word
    typed: str  # the word's first letters, or none
    word: str
    suggestions: list[list[str]] = field(default_factory=list)  # by model

    @property
    def shown(self) -> str:
        *earlier, last = self.before.split(" ")
        cut = ["…"] * (len(earlier) > _SHOWN_WORDS)
        return " ".join([*cut, *earlier[-_SHOWN_WORDS:], last])

    @property
    def agreements(self) -> dict[tuple[str, ...], list[int]]:
        """Give each list of suggestions, with the numbers of the models that gave it, from 1."""
        found: dict[tuple[str, ...], list[int]] = {}
        for number, offered in enumerate(self.suggestions, start=1):
            found.setdefault(tuple(offered), []).append(number)
        return found

    def is_right(self, suggestion: str) -> bool:
        first = WORD.match(suggestion)
        return first is not None and fold(first[0]) == fold(self.word)


def chosen_examples(texts: Mapping[str, Text], corpus: CorpusOptions) -> list[Example]:
    """Draw by chance, from each source in turn, before any model has answered."""
    chance = random.Random(corpus.seed)
    names = chance.sample(list(texts), min(len(texts), 2 * _EXAMPLES))
    drawn = [_drawn(name, texts[name], corpus.cleaning, chance) for name in names]
    examples = islice(filter(None, chain.from_iterable(zip_longest(*drawn))), _EXAMPLES)
    by_length = sorted(examples, key=lambda each: bool(_beginning(each.word)))
    half = len(by_length) // 2
    begun = (replace(each, typed=_beginning(each.word)) for each in by_length[half:])
    return [*by_length[:half], *begun]


def with_suggestions(
    examples: Sequence[Example],
    offers: Sequence[Sequence[list[str]]],  # by model, and then by example
    languages: Iterable[str],
    sources: Sequence[TextSource],
) -> list[Example]:
    """Tables give back the text that they were trained on, so their suggestions are vetted too."""
    texts = {text for model in offers for offer in model for text in offer}
    secret = secret_words(texts, languages, sources)
    return [
        replace(example, suggestions=[vetted(example.before, each, secret) for each in offered])
        for example, offered in zip(examples, zip(*offers, strict=True), strict=True)
    ]


def secret_words(
    texts: Iterable[str], languages: Iterable[str], sources: Sequence[TextSource]
) -> set[str]:
    """Give the words that the sources have only in secrets, and those that nothing vouches for.

    A word that the sources lack is safe if the tables that come with WordPilot have it.
    """
    words = words_of(texts)
    is_open = openness(words, sources, Cleaning())
    unseen = words - is_open.keys()
    for pack in filter(None, map(bundled_pack, set(languages))):
        if unseen and pack.tables:
            unseen -= Model.load(pack.tables).vocabulary.ids.keys()
    return unseen | {word for word in is_open if not is_open[word]}


def vetted(before: str, suggestions: Iterable[str], secret: set[str]) -> list[str]:
    """Hide the secret words, and any that would be a secret in this place."""

    def is_safe(text: str) -> bool:
        return secret.isdisjoint(words_of([text])) and masked(before + text).endswith(text)

    return [text if is_safe(text) else HIDDEN for text in suggestions]


def words_of(texts: Iterable[str]) -> set[str]:
    return {fold(word) for text in texts for word in WORD.findall(text)}


def _beginning(word: str) -> str:
    return letters[0] if (letters := _BEGINNING.match(word)) else ""


def _drawn(name: str, text: Text, cleaning: Cleaning, chance: random.Random) -> list[Example]:
    lines = list(dict.fromkeys(text.lines))
    found = {}
    for line in chance.sample(lines, min(len(lines), _TRIED)):
        targets = list(TARGET.finditer(line))
        if not targets or any(map(cleaning.is_profane, WORD.findall(line))):
            continue
        target = chance.choice(targets[_WORDS_BEFORE:] or targets[-1:])
        example = Example(name, line[: target.start(1)], "", target[1])
        if all(map(is_plain, (example.shown + example.word).split())):
            found[line] = example
    safe = open_lines(found, text.source)
    return [example for line, example in found.items() if line in safe]
