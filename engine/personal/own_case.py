"""Take away the capitals that words owe to a sentence's start, a heading or shouting."""

import re
from collections.abc import Iterable, Mapping
from itertools import takewhile

from wordpilot.engine.language import Language
from wordpilot.engine.text.case import is_telling
from wordpilot.engine.text.words import SENTENCE_START, fold, is_word

_HEADING_WORDS = 3
# Even among shouted words, a new one that is so short or cannot be said is an acronym.
_ACRONYM = re.compile(r".{1,4}|[B-DF-HJ-NP-TV-XZ]+|.*[B-DF-HJ-NP-TV-XZ]{5}.*")
_REACH = 6  # tokens on each side that show whether a word is shouted


def with_own_case(
    lines: Iterable[list[str]], language: Language, learned: Mapping[str, str]
) -> list[str]:
    """Give the lines' tokens. `learned` has the spellings of the unknown words that are stored."""
    tokens: list[str] = []
    own: dict[str, str] = {}
    doubtful = []
    for line in lines:
        is_heading = _is_heading(line)
        for position, token in enumerate(line):
            if token.islower() or not is_word(token):
                own.setdefault(token, token)
            elif (
                token.isupper()
                and not language.spelling(fold(token))
                and _is_shouted(line, position, language)
            ):
                doubtful.append((len(tokens) + position, fold(token)))
            elif not is_telling(line, position) or (
                (is_heading or token.isupper()) and language.knows(fold(token))
            ):
                doubtful.append((len(tokens) + position, token))
            else:
                own[fold(token)] = token
        tokens += line
    for position, guess in doubtful:
        word = fold(guess)
        written, usual = own.get(word), language.spelling(word)
        if usual and written in (None, word):
            written = usual
        elif not written and guess == word:
            token = tokens[position]
            written = learned.get(word, token if _ACRONYM.fullmatch(token) else word)
        tokens[position] = written or guess
    return tokens


def _is_heading(line: list[str]) -> bool:
    """Headings may leave short words in lower case, and have no full stop."""
    words = [token for token in line if is_word(token)]
    is_in_title_case = all(word[0].isupper() for word in words if len(word) > 3)
    return len(words) >= _HEADING_WORDS and is_in_title_case and line[-1] != SENTENCE_START


def _is_shouted(line: list[str], position: int, language: Language) -> bool:
    """Tell whether a run of capitals holds an ordinary word, or is a whole sentence."""

    def goes_on(token: str) -> bool:
        return token != SENTENCE_START and (token.isupper() or not is_word(token))

    sides = (
        line[max(0, position - _REACH) : position][::-1],
        line[position + 1 : position + 1 + _REACH],
    )
    runs = [[*takewhile(goes_on, side)] for side in sides]
    words = [fold(token) for run in runs for token in run if len(token) > 1 and is_word(token)]
    return any(language.spelling(word) == word for word in words) or all(
        side[len(run) :][:1] in ([], [SENTENCE_START])
        for side, run in zip(sides, runs, strict=True)
    )
