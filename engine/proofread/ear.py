"""Find the common words that are heard much alike, in any accent: "caught" for "cort"."""

import re
from collections.abc import Iterator, Sequence

from wordpilot.engine.ngram.model import Model

_KNOWN = 12_000  # of the commonest words
_A_STEP = 400


def commonest(model: Model, count: int) -> list[str]:
    order = (-model.frequencies[: model.vocabulary.word_count]).argsort()
    return [model.vocabulary.tokens[number] for number in order[:count]]


class Ear:
    def __init__(self, model: Model, rules: Sequence[str]) -> None:
        self._rules = [(re.compile(old), new) for old, new in (rule.split(":") for rule in rules)]
        self._unheard = commonest(model, _KNOWN if rules else 0)
        self._words: dict[str, list[str]] = {}

    def listen(self) -> Iterator[None]:
        """Index the words, a few in each step."""
        while self._unheard:
            words, self._unheard = self._unheard[:_A_STEP], self._unheard[_A_STEP:]
            for word, key in zip(words, self.keys(words), strict=True):
                self._words.setdefault(key, []).append(word)
            yield

    def keys(self, words: Sequence[str]) -> list[str]:
        text = " ".join(words).replace("'", "")
        for pattern, sound in self._rules:
            text = pattern.sub(sound, text)
        return text.split(" ")

    def alike(self, word: str, most: int) -> list[str]:
        """Give the commonest words that are heard like this one."""
        others = self._words.get(self.keys([word])[0], [])[: most + 1]
        return [other for other in others if other != word][:most]
