"""Take away the capitals that words owe to a sentence's start, a heading or shouting."""

import re
from collections.abc import Mapping
from itertools import chain, compress, count, takewhile

from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.case import is_telling
from wordpilot.engine.text.words import SENTENCE_START, fold, is_word

_HEADING_WORDS = 3
# Even among shouted words, a new one that is so short or cannot be said is an acronym.
_ACRONYM = re.compile(r".{1,4}|[B-DF-HJ-NP-TV-XZ]+|.*[B-DF-HJ-NP-TV-XZ]{5}.*")
_REACH = 6  # tokens on each side that show whether a word is shouted


def with_own_case(
    lines: list[list[str]], lexicon: Lexicon, learned: Mapping[str, str]
) -> list[str]:
    """Give the lines' tokens. `learned` has the spellings of the unknown words that are stored."""
    tokens = [*chain.from_iterable(lines)]
    forms = set(filter(is_word, set(tokens)))
    own = {form: form for form in forms if form.islower()}
    has_capital = (forms - own.keys()).__contains__
    doubtful, start = [], 0
    for line in lines:
        is_heading = _is_heading(line)
        for position in compress(count(), map(has_capital, line)):
            token = line[position]
            word = fold(token)
            if (
                token.isupper()
                and not lexicon.spelling(word)
                and _is_shouted(line, position, lexicon)
            ):
                doubtful.append((start + position, word))
            elif not is_telling(line, position) or (
                (is_heading or token.isupper()) and lexicon.knows(word)
            ):
                doubtful.append((start + position, token))
            else:
                own[word] = token
        start += len(line)
    for position, guess in doubtful:
        word = fold(guess)
        written, usual = own.get(word), lexicon.spelling(word)
        if usual and written in (None, word):
            written = usual
        elif not written and guess == word:
            token = tokens[position]
            written = learned.get(word, token if _ACRONYM.fullmatch(token) else word)
        tokens[position] = written or guess
    return tokens


def _is_heading(line: list[str]) -> bool:
    """Headings may leave short words in lower case, and have no full stop."""
    if line[-1] == SENTENCE_START:
        return False
    is_in_title_case = all(word[0].isupper() for word in filter(is_word, line) if len(word) > 3)
    return is_in_title_case and sum(map(is_word, line)) >= _HEADING_WORDS


def _is_shouted(line: list[str], position: int, lexicon: Lexicon) -> bool:
    """Tell whether a run of capitals holds an ordinary word, or is a whole sentence."""

    def goes_on(token: str) -> bool:
        return token != SENTENCE_START and (token.isupper() or not is_word(token))

    sides = (
        line[max(0, position - _REACH) : position][::-1],
        line[position + 1 : position + 1 + _REACH],
    )
    runs = [[*takewhile(goes_on, side)] for side in sides]
    words = [fold(token) for run in runs for token in run if len(token) > 1 and is_word(token)]
    return any(lexicon.spelling(word) == word for word in words) or all(
        side[len(run) :][:1] in ([], [SENTENCE_START])
        for side, run in zip(sides, runs, strict=True)
    )
