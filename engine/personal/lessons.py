"""What a text teaches: its phrases, without its secrets and misspellings."""

from collections.abc import Iterable
from functools import cache, lru_cache, partial
from itertools import chain

import numpy as np

from wordpilot.engine.language import Language
from wordpilot.engine.personal.choices import Choices
from wordpilot.engine.personal.counts import LONGEST_CONTEXT, NOTHING, Phrases
from wordpilot.engine.personal.secrets import looks_scrambled, safe_tokens, without_secrets
from wordpilot.engine.text.case import is_telling, names_in
from wordpilot.engine.text.words import (
    LONGEST_WORD,
    SENTENCE_START,
    UNKNOWN,
    fold,
    is_word,
    tokenize_chunk,
)

Line = list[str]  # tokens, of which the first is SENTENCE_START

_HEADING_WORDS = 3
_REMEMBERED = 1 << 16


class Reader:
    """Remembers its verdicts, since a writer's texts repeat most of their words."""

    def __init__(self, language: Language, choices: Choices) -> None:
        self._tokens = lru_cache(_REMEMBERED)(partial(_tokens, english=language.is_english))
        self._vetted = lru_cache(_REMEMBERED)(partial(_vetted, language, choices))

    def lines(self, text: str) -> list[Line]:
        """Give the text's lines, with UNKNOWN for whatever must not be learned."""
        names = names_in(text)

        @cache
        def read(chunk: str) -> list[str]:
            return [self._vetted(token, token in names) for token in self._tokens(chunk)]

        lines = map(str.split, without_secrets(text).splitlines())
        return [[SENTENCE_START, *chain.from_iterable(map(read, line))] for line in lines if line]


def phrases_in(lines: Iterable[Line], language: Language) -> Phrases:
    """Give each word, alone and after the tokens before it in its sentence."""
    tokens = _with_own_case(lines, language)
    folded = {token: fold(token) for token in dict.fromkeys(tokens)}
    forms = [*dict.fromkeys([SENTENCE_START, UNKNOWN, *folded, *folded.values()])]
    numbers = {form: number for number, form in enumerate(forms)}
    written = np.fromiter(map(numbers.__getitem__, tokens), np.int32, len(tokens))
    as_context = np.array([numbers[folded.get(form, form)] for form in forms], np.int32)[written]
    places = np.flatnonzero(np.array([*map(is_word, forms)])[written])
    rows = np.full((len(places), LONGEST_CONTEXT + 1), NOTHING, np.int32)
    rows[:, 0] = written[places]
    found = [rows]
    for back in range(1, LONGEST_CONTEXT + 1):
        goes_on = rows[:, back - 1] != numbers[SENTENCE_START]
        goes_on &= as_context.take(places - back, mode="clip") != numbers[UNKNOWN]
        rows, places = rows[goes_on], places[goes_on]
        rows[:, back] = as_context[places - back]
        found.append(rows)
    rows = np.concatenate(found)
    return Phrases(forms, rows, np.ones(len(rows)))


def _tokens(chunk: str, *, english: bool) -> list[str]:
    return safe_tokens(chunk, tokenize_chunk(chunk, english=english))


def _vetted(language: Language, choices: Choices, token: str, is_name: bool) -> str:
    word = fold(token)
    if not is_word(token):
        return token if word in language.model.vocabulary.ids else UNKNOWN
    is_barred = word not in choices.added and (
        len(word) > LONGEST_WORD
        or choices.is_forgotten(word)
        or choices.is_hidden(word)
        or (
            not language.spelling(word)
            and (looks_scrambled(token) or language.is_misspelled(token, is_name))
        )
    )
    return UNKNOWN if is_barred else token


def _with_own_case(lines: Iterable[Line], language: Language) -> list[str]:
    """Take away the capitals that words owe to a sentence's start, a heading or shouting."""
    tokens: list[str] = []
    own: dict[str, str] = {}
    doubtful = []
    for line in lines:
        is_heading = _is_heading(line)
        for position, token in enumerate(line):
            if token.islower() or not is_word(token):
                own.setdefault(token, token)
            elif not is_telling(line, position) or (
                (is_heading or token.isupper()) and language.knows(fold(token))
            ):
                doubtful.append(len(tokens) + position)
            else:
                own[fold(token)] = token
        tokens += line
    for position in doubtful:
        word = fold(tokens[position])
        written, usual = own.get(word), language.spelling(word)
        tokens[position] = (
            usual if usual and written in (None, word) else written or tokens[position]
        )
    return tokens


def _is_heading(line: Line) -> bool:
    """Headings may leave short words in lower case, and have no full stop."""
    words = [token for token in line if is_word(token)]
    is_in_title_case = all(word[0].isupper() for word in words if len(word) > 3)
    return len(words) >= _HEADING_WORDS and is_in_title_case and line[-1] != SENTENCE_START
