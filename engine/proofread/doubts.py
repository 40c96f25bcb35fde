"""Find the words that deserve an underline as misspellings."""

from collections import Counter
from collections.abc import Container, Iterator

import regex

from wordpilot.engine.personal.choices import Choices
from wordpilot.engine.proofread.passage import CODE_SIGNS, Span
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.case import names_in
from wordpilot.engine.text.context import last_chunk
from wordpilot.engine.text.secrets import looks_scrambled, secret_passages
from wordpilot.engine.text.words import (
    LONGEST_WORD,
    WORD,
    fold,
    pieces,
    standard,
    stems,
    visible_parts,
)

# Such capitals are no accident: "GitLab", "AltGr", "gRPC", "useState", "CPUs".
_BRAND = regex.compile(r"\p{L}*\p{Ll}\p{Lu}\p{L}+|\p{Lu}{2,}s")
# A name that recurs is taken for right, unless it raises more doubt than this, in nats.
_NAME_DOUBT = 0.5


def doubtful_words(
    text: str, lexicon: Lexicon, choices: Choices, vouched: Container[str]
) -> list[Span]:
    """However often a small-lettered word is used, only to add it makes it right."""
    spans = list(_unknown_words(text, lexicon, choices, vouched))
    if not spans:
        return []
    is_secret = bytearray(len(text))
    for first, last in secret_passages(text):
        is_secret[first:last] = b"\1" * (last - first)
    names = {stems(name)[0] for name in names_in(text)}
    words = [standard(text[start:end]) for start, end in spans]
    uses = Counter(stems(word)[0] for word in words)

    def is_doubtful(written: str) -> bool:
        stem, *others = stems(written)
        if not others and (looks_scrambled(stem) or _BRAND.fullmatch(stem)):
            return False
        if not others and stem in names and uses[stem] > 1:
            return lexicon.verdict(fold(stem), True).doubt > _NAME_DOUBT
        # Tables alone lack too many words to doubt them all, and a dictionary lacks acronyms and
        # foreign words.
        doubts_all = lexicon.pack.dictionary and written.isascii() and not written.isupper()
        return bool(doubts_all) or lexicon.is_misspelled(written, stem in names)

    return [
        span
        for span, word in zip(spans, words, strict=True)
        if not is_secret[span[0]] and is_doubtful(word)
    ]


def _unknown_words(
    text: str, lexicon: Lexicon, choices: Choices, vouched: Container[str]
) -> Iterator[Span]:
    def is_accepted(written: str) -> bool:
        word = fold(written)
        is_chosen = word in choices.added or word in choices.snippets
        return is_chosen or lexicon.knows(word) or word in vouched

    for piece in pieces(text):
        written, (start, end) = standard(piece[0]), piece.span()
        if piece.lastgroup != "run" or not 1 < len(written) <= LONGEST_WORD or is_accepted(written):
            continue
        head = last_chunk(text[max(0, end - LONGEST_WORD) : end])
        if not (
            not WORD.fullmatch(written)
            or all(map(is_accepted, stems(written)))
            or all(map(is_accepted, visible_parts(piece[0])))
            or is_accepted(head)
            or CODE_SIGNS.search(head + text[end - 1 : end + LONGEST_WORD].split()[0])
        ):
            yield start, end
