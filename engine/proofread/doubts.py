"""Find the words that deserve an underline."""

from collections.abc import Iterator

from wordpilot.engine.personal.usage import Usage
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.case import names_in
from wordpilot.engine.text.context import last_chunk
from wordpilot.engine.text.words import (
    LONGEST_WORD,
    WORD,
    fold,
    pieces,
    standard,
    stems,
    visible_parts,
)


def doubtful_words(text: str, lexicon: Lexicon, usage: Usage) -> Iterator[tuple[int, int]]:
    """However often a word is used, only to add it makes it right."""
    names, choices = names_in(text), usage.choices

    def is_accepted(written: str) -> bool:
        word = fold(written)
        return word in choices.added or word in choices.snippets or lexicon.knows(word)

    for piece in pieces(text):
        written = standard(piece[0])
        if piece.lastgroup != "run" or not 1 < len(written) <= LONGEST_WORD:
            continue
        if (
            is_accepted(written)
            or not WORD.fullmatch(written)
            or all(map(is_accepted, stems(written)))
            or all(map(is_accepted, visible_parts(piece[0])))
            or is_accepted(last_chunk(text[max(0, piece.end() - LONGEST_WORD) : piece.end()]))
        ):
            continue
        # Tables alone lack too many words to doubt them all, and acronyms are in no dictionary.
        doubts_all = lexicon.pack.dictionary and not written.isupper()
        if doubts_all or lexicon.is_misspelled(written, written in names):
            yield piece.span()
