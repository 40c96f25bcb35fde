"""What the case of the words in a text tells."""

from collections.abc import Sequence

import regex

from wordpilot.engine.text.words import SENTENCE_START, WORD, is_word, standard

_LOOK_BACK = 60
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
