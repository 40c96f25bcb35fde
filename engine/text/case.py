"""Give a suggested word the case, and the apostrophe, that the writer would give it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Self

import regex

from wordpilot.engine.text.context import Context
from wordpilot.engine.text.words import SENTENCE_START, WORD, is_word, standard

_LOOK_BACK = 60
_CAMEL = regex.compile(r"\p{Ll}\p{Lu}")
_NAME = regex.compile(rf"(?<=\p{{Ll}} |,\s)(?=\p{{Lu}})(?:{WORD.pattern})", regex.V1)


def with_capital(spelling: str) -> str:
    """Capitalise a word, unless it has capitals of its own."""
    return spelling if spelling != spelling.lower() else spelling[0].title() + spelling[1:]


def starts_sentence(tokens: Sequence[str], position: int) -> bool:
    """Tell whether only quotes, brackets, bullets and such precede `position` in its sentence."""
    for token in reversed(tokens[max(0, position - _LOOK_BACK) : position]):
        if token == SENTENCE_START:
            return True
        if is_word(token) or (token.startswith("<") and token != "<emoji>"):
            return False
    return False


def is_telling(tokens: Sequence[str], position: int) -> bool:
    """Tell whether the case of the word at `position` is its own, not its sentence's doing."""
    previous = tokens[position - 1]
    return not starts_sentence(tokens, position) and not (len(previous) > 1 and previous.isupper())


def names_in(text: str) -> set[str]:
    """Give the words that have a capital in mid-sentence, or under a greeting such as "Yours,"."""
    return set(map(standard, _NAME.findall(text)))


@dataclass(frozen=True, slots=True)
class Style:
    """How the writer is writing at the cursor."""

    at_sentence_start: bool
    skips_capitals: bool  # began the last sentence in lower case
    shouted_words: int  # how many of the last two were in capitals; a sentence's first counts twice
    apostrophe: str

    @classmethod
    def at(cls, context: Context, is_acronym: Callable[[str], bool]) -> Self:
        tokens = context.tokens[-_LOOK_BACK:]
        positions = [number for number in reversed(range(len(tokens))) if is_word(tokens[number])]
        at_sentence_start = starts_sentence(tokens, len(tokens))
        openers = (tokens[number] for number in positions if starts_sentence(tokens, number))
        skips_capitals = at_sentence_start and next(openers, "").islower()

        shouted_words = 0
        # "I" and "A" are capitals in any text.
        for number in islice((n for n in positions if tokens[n] not in ("I", "A")), 2):
            if not tokens[number].isupper():
                break
            if len(tokens[number]) > 1 and not is_acronym(tokens[number]):
                shouted_words += (
                    2 if starts_sentence(tokens, number) and not at_sentence_start else 1
                )

        text = context.text
        apostrophe = "’" if text.rfind("’") > text.rfind("'") else "'"
        return cls(at_sentence_start, skips_capitals, shouted_words, apostrophe)

    def dress(self, spelling: str, typed: str) -> str:
        """Adapt a word's usual `spelling` to this place and to the letters `typed` so far."""
        apostrophe = "’" if "’" in typed else "'" if "'" in typed else self.apostrophe
        return self._case(spelling, standard(typed)).replace("'", apostrophe)

    def shouts(self, typed: str) -> bool:
        if not typed:
            return self.shouted_words > 1
        return typed.isupper() and (sum(map(str.isalpha, typed)) > 1 or self.shouted_words > 0)

    def _case(self, spelling: str, typed: str) -> str:
        if _CAMEL.search(typed) and spelling[: len(typed)].lower() == typed.lower():
            return typed + spelling[len(typed) :]  # Such a capital is no accident: "GitH".
        has_inner_capital = spelling[1:] != spelling[1:].lower()
        if has_inner_capital and spelling.startswith(typed) and not self.shouted_words:
            return spelling  # "iPhone", "DVDs"
        if self.shouts(typed):
            return spelling.upper()
        if has_inner_capital:
            return spelling
        wants_capital = self.at_sentence_start and not (typed and self.skips_capitals)
        if wants_capital or typed[:1] != typed[:1].lower():
            return with_capital(spelling)
        return spelling
