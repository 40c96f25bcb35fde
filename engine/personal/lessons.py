"""What a text teaches: its tokens, without its secrets and misspellings."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, filterfalse
from typing import NamedTuple

from wordpilot.engine.personal.counts import MISSPELLED
from wordpilot.engine.personal.exclusions import Exclusions
from wordpilot.engine.personal.sayings import marked, sayings
from wordpilot.engine.personal.verdicts import Use, Verdicts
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
_Chunk = tuple[tuple[str, ...], str]  # its tokens, and its text as `marked` gives it

_REMEMBERED = 1 << 17
_NEW_WORD = ""


class Paragraph(NamedTuple):
    tokens: Line
    sentences: list[str]  # as written: those that have nothing that must not be learned


class Reader:
    """Remembers how it read each chunk, since a writer's texts repeat most of their words."""

    def __init__(self, exclusions: Exclusions, verdicts: Verdicts) -> None:
        self._abbreviations, self._verdicts = exclusions.lexicon.pack.abbreviations, verdicts
        self._vetted = lru_cache(_REMEMBERED)(partial(_vetted, exclusions))
        self._chunks: dict[str, _Chunk] = {}

    def paragraphs(self, text: str, safe: str) -> Iterator[Paragraph]:
        """Give the text's lines, with a placeholder for whatever must not be learned.

        `safe` is what `learnable` leaves of it. New words are judged when the lines are taken.
        """
        if len(self._chunks) > _REMEMBERED:
            self._chunks = {}
        lines = [*filter(None, map(str.split, safe.splitlines()))]
        chunks, with_new_words = self._chunks, {}
        for chunk in {*filterfalse(chunks.__contains__, chain.from_iterable(lines))}:
            tokens = safe_tokens(chunk, tokenize_chunk(chunk, self._abbreviations))
            if _NEW_WORD in (vetted := tuple(map(self._vetted, tokens))):
                with_new_words[chunk] = tokens
            else:
                chunks[chunk] = vetted, marked(chunk, vetted)
        names = names_in(text) if with_new_words else ()
        new_words = filterfalse(self._vetted, chain.from_iterable(with_new_words.values()))
        uses = {token: Use(token, token in names) for token in new_words}
        self._verdicts.expect(uses.values())

        def judged() -> Iterator[Paragraph]:
            for chunk, tokens in with_new_words.items():
                vetted = tuple(self._vetted(token) or self._judged(uses[token]) for token in tokens)
                chunks[chunk] = vetted, marked(chunk, vetted)
            paragraphs = [_paragraph(map(chunks.__getitem__, line)) for line in lines]
            # In another text such a word may be a name.
            for chunk in with_new_words:
                del chunks[chunk]
            yield from paragraphs

        return judged()

    def _judged(self, use: Use) -> str:
        is_misspelled, leads_to_rare_word = self._verdicts.of(use)
        return MISSPELLED if is_misspelled and not leads_to_rare_word else use.token


def _paragraph(chunks: Iterable[_Chunk]) -> Paragraph:
    line, marks = [SENTENCE_START], []
    for tokens, mark in chunks:
        line += tokens
        marks.append(mark)
    return Paragraph(line, sayings(marks))


def _vetted(exclusions: Exclusions, token: str) -> str:
    """Give the token or its placeholder, or _NEW_WORD if that is for the judge to say."""
    word, lexicon = fold(token), exclusions.lexicon
    if not is_word(token):
        return token if word in lexicon.model.vocabulary.ids else UNKNOWN
    if word in exclusions.choices.added:
        return token
    if len(word) > LONGEST_WORD or exclusions.is_forgotten(word) or exclusions.is_hidden(word):
        return UNKNOWN
    if lexicon.spelling(word):
        return token
    return UNKNOWN if looks_scrambled(token) else _NEW_WORD
