"""Cut a line into the sentences that may be offered again, word for word."""

import re
from collections.abc import Iterable, Sequence

import regex

from wordpilot.engine.personal.counts import MISSPELLED
from wordpilot.engine.personal.sentences import BULLETS, LONGEST_SENTENCE
from wordpilot.engine.text.secrets import GAP
from wordpilot.engine.text.words import ADDRESS, SENTENCE_START, UNKNOWN, is_word

_BARRED = "\0"
_NOT_LEARNED = frozenset({UNKNOWN, MISSPELLED, ADDRESS})
# A dose, a price, a time, a date or a year. A longer number may be a code or an account.
_AMOUNT = re.compile(
    r"""[("“]?[$£€]?
    (?: \d{1,3}(?:[.,:/]\d\d?)? | \d\d?[-–]\d\d? | \d{1,3},000 | [1-9][05]00 | (?:19|20)\d\d )
    (?: %|°[CF]?|(?i:st|nd|rd|th|[ap]\.?m|m?[glm]|mcg|k[gm]|cm|lbs?|oz|h|mins?|[psx]) )?
    [.,!?;:)"”]*""",
    re.VERBOSE,
)
_SIGN = re.compile(r"[^\w\s]{1,8}|(?i:[ap]\.m|e\.g|i\.e)\.[,!?]?")
# Numbers in a row are one long number, as in "555 014 231". In "the alarm is 1966" it is no year.
_CODE = re.compile(
    r"\d(?:[,.]?(?: [-–/])? \d|\d{3}(?:(?<=\bis .{4})|(?<=: .{4})|(?<=number .{4})))"
)
# These marks end no sentence if a small letter follows.
_GOES_ON = regex.compile(r"""(?<=\b[aApP]\.[mM]\.|\betc\.|[?!]["”)])\n(?=\p{Ll})""")
_DIGIT = re.compile(r"\d")


def marked(chunk: str, tokens: Sequence[str]) -> str:
    """Prepare a chunk for `sayings`. Its tokens have placeholders for what is not learned."""
    if GAP in chunk or len(chunk) > LONGEST_SENTENCE or _is_broken(chunk):
        is_safe = False
    elif any(map(is_word, tokens)):
        # In a script without spaces, a number is in one chunk with its words.
        is_safe = _NOT_LEARNED.isdisjoint(tokens) and not _DIGIT.search(chunk)
    else:
        is_safe = bool(_AMOUNT.fullmatch(chunk) or _SIGN.fullmatch(chunk))
    return (chunk if is_safe else _BARRED) + ("\n" if SENTENCE_START in tokens else " ")


def sayings(marked_chunks: Iterable[str]) -> list[str]:
    lines = _GOES_ON.sub(" ", "".join(marked_chunks))
    found = (each.lstrip(BULLETS).rstrip() for each in lines.split("\n"))
    return [
        sentence
        for sentence in found
        if " " in sentence
        and len(sentence) <= LONGEST_SENTENCE
        and _BARRED not in sentence
        and not _CODE.search(sentence)
    ]


def _is_broken(chunk: str) -> bool:
    """Tell whether it has a control character, half of a character, or one that was misread."""
    return "\ufffd" in chunk or not chunk.replace("\u200d", "").isprintable()
