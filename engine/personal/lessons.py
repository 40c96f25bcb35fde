"""What a text teaches: its tokens, without its secrets and misspellings."""

from functools import cache, lru_cache, partial
from itertools import chain
from typing import NamedTuple

from wordpilot.engine.corpus.withheld import learnable
from wordpilot.engine.personal.counts import MISSPELLED
from wordpilot.engine.personal.exclusions import Exclusions
from wordpilot.engine.personal.sayings import sayings_reader
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.case import names_in
from wordpilot.engine.text.secrets import looks_scrambled, safe_tokens
from wordpilot.engine.text.words import (
    LONGEST_WORD,
    SENTENCE_START,
    UNKNOWN,
    fold,
    is_word,
    tokenize_chunk,
)

Line = list[str]  # tokens, of which the first is SENTENCE_START

_REMEMBERED = 1 << 16


class Paragraph(NamedTuple):
    tokens: Line
    sentences: list[str]  # as written: those that have nothing that must not be learned


class Reader:
    """Remembers its verdicts, since a writer's texts repeat most of their words."""

    def __init__(self, exclusions: Exclusions) -> None:
        self._lexicon = lexicon = exclusions.lexicon
        self._tokens = lru_cache(_REMEMBERED)(partial(_tokens, lexicon.pack.abbreviations))
        self._vetted = lru_cache(_REMEMBERED)(partial(_vetted, exclusions))

    def paragraphs(self, text: str) -> list[Paragraph]:
        """Give the text's lines, with a placeholder for whatever must not be learned."""
        names = names_in(text)

        @cache
        def read(chunk: str) -> list[str]:
            return [self._vetted(token, token in names) for token in self._tokens(chunk)]

        sayings = sayings_reader(read)
        lines = map(str.split, learnable(text, self._lexicon).splitlines())
        return [
            Paragraph([SENTENCE_START, *chain.from_iterable(map(read, line))], sayings(line))
            for line in lines
            if line
        ]


def leads_to_rare_word(word: str, lexicon: Lexicon) -> bool:
    """Tell whether a misspelling is the only way to its correction: "zy" leads to no "xylem".

    Such a one is stored, and its correction is offered in its place.
    """
    verdict = lexicon.verdict(word, False)
    return verdict.sounds_alike and verdict.correction not in lexicon.model.vocabulary.ids


def _tokens(abbreviations: frozenset[str], chunk: str) -> list[str]:
    return safe_tokens(chunk, tokenize_chunk(chunk, abbreviations))


def _vetted(exclusions: Exclusions, token: str, is_name: bool) -> str:
    word, lexicon = fold(token), exclusions.lexicon
    if not is_word(token):
        return token if word in lexicon.model.vocabulary.ids else UNKNOWN
    if word in exclusions.choices.added:
        return token
    if len(word) > LONGEST_WORD or exclusions.is_forgotten(word) or exclusions.is_hidden(word):
        return UNKNOWN
    if lexicon.spelling(word):
        return token
    if looks_scrambled(token):
        return UNKNOWN
    is_misspelled = lexicon.is_misspelled(token, is_name)
    return MISSPELLED if is_misspelled and not leads_to_rare_word(word, lexicon) else token
