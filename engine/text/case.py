"""What the case of the words in a text tells."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from wordpilot.engine.text.words import SENTENCE_START, WORD, fold, is_word, standard

_LOOK_BACK = 60
_NAME = regex.compile(rf"(?<=\p{{Ll}}\p{{M}}{{0,4}} |,\s)(?=\p{{Lu}})(?:{WORD.pattern})", regex.V1)
_GREEK_STRESS = regex.compile(r"(?<=\p{Greek}\u0308?)\u0301")


@dataclass(frozen=True)
class CaseRules:
    """A language's own pairs of small and capital letters, where they are not the usual ones."""

    pairs: tuple[tuple[str, str], ...] = ()

    def fold(self, word: str) -> str:
        return fold(self.lowered(word))

    def lowered(self, text: str) -> str:
        """Make only those capitals small that would otherwise be folded wrongly."""
        for small, capital in self.pairs:
            text = text.replace(capital, small)
        return text

    def readings(self, word: str) -> list[str]:
        """Give what a word that was folded the usual way may be: Turkish "işık" may be "ışık"."""
        mistaken = ((fold(capital), small) for small, capital in self.pairs)
        return [word, *(word.replace(*pair, 1) for pair in mistaken if word.startswith(pair[0]))]

    def upper(self, spelling: str) -> str:
        for small, capital in self.pairs:
            spelling = spelling.replace(small, capital)
        # Greek in capitals marks no stress.
        letters = _GREEK_STRESS.sub("", unicodedata.normalize("NFD", spelling.upper()))
        return unicodedata.normalize("NFC", letters)

    def with_capital(self, spelling: str) -> str:
        for small, capital in self.pairs:
            if spelling.startswith(small) and spelling.islower():
                return capital + spelling.removeprefix(small)
        return with_capital(spelling)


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
