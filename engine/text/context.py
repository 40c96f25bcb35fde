"""What the text before the cursor tells a predictor."""

import re
from collections.abc import Container
from dataclasses import dataclass

from wordpilot.engine.text.words import (
    APOSTROPHES,
    HYPHENS,
    SENTENCE_START,
    WORD,
    is_ideograph,
    pieces,
    tokenize,
)

_WINDOW = 12_000
_WINDOW_STEP = 2_000
# Beside a topic, the neural model's window moves by so many characters. It divides the step above.
ABOUT_STEP = 500
# How far a word or an address is followed from the cursor.
REACH = 2_000
# A word may follow these: "10-minute", "3D-printed", "COVID-19-related".
_NUMBER_AND_HYPHEN = re.compile(rf"[\w,.\{HYPHENS}]*\d[^\W\d_]{{0,2}}[{HYPHENS}]")


@dataclass(frozen=True, slots=True)
class Context:
    """The finished text before a word. It stays the same while that word is typed."""

    text: str
    tokens: list[str]  # starts with SENTENCE_START
    about: str = ""  # an excerpt of the topic, which the neural model reads first
    vouched: Container[str] = ()  # the topic's folded words that are unknown, and yet right


def window_start(cursor: int, size: int = _WINDOW, step: int = _WINDOW_STEP) -> int:
    """Give where the text that matters to `cursor` begins.

    It moves in steps, so that most keys only add to text that has been read already.
    """
    return max(0, cursor - size) // step * step


def last_chunk(text: str) -> str:
    """Give what follows the last white space."""
    return text[-REACH:].rsplit(maxsplit=1)[-1] if text[-1:].strip() else ""


def typed_word(before: str, after: str = "") -> str | None:
    """Give the letters of the word that is being typed: "" between words.

    Give None where no word belongs: in an address, a number or a code.
    """
    chunk = last_chunk(before)
    rest = after[:REACH].split(maxsplit=1)[0] if after[:1].strip() else ""
    if not rest and (not chunk or (chunk.isascii() and chunk.isalpha())):
        return chunk
    begun = [piece for piece in pieces(chunk + rest) if piece.start() < len(chunk)]
    if any(piece.lastgroup == "address" for piece in begun):
        return None
    runs = [piece for piece in begun if piece.lastgroup == "run"]
    if not runs:
        return ""
    run = runs[-1]
    marks = chunk[run.end() :]
    number = _NUMBER_AND_HYPHEN.match(run[0])
    start = run.start() + (number.end() if number else 0)
    if not WORD.fullmatch(chunk[start : run.end()] if number else run[0]):
        return None
    if is_ideograph(run[0]):
        return ""
    # One apostrophe or hyphen may be the middle of a word that is not finished.
    continues = not marks or (len(marks) == 1 and marks in APOSTROPHES + HYPHENS)
    return chunk[start:] if continues else ""


def before_word(text: str) -> str | None:
    """Give the text without the word being typed at its end; None where no word belongs."""
    typed = typed_word(text)
    return None if typed is None else text.removesuffix(typed)


def split_compound(word: str) -> tuple[str, str]:
    """Split after the last hyphen: "dog-frien" gives "dog-" and "frien"."""
    cut = max(map(word.rfind, HYPHENS)) + 1
    return word[:cut], word[cut:]


class ContextReader:
    """Makes contexts, reading again only what changed since the last one."""

    def __init__(self, abbreviations: Container[str] = ()) -> None:
        self._abbreviations = abbreviations
        self._settled = Context("", [SENTENCE_START])  # ends at white space

    def read(self, text: str) -> Context:
        if not text.startswith(self._settled.text):
            self._settled = Context("", [SENTENCE_START])
        added = text[len(self._settled.text) :]
        unsettled = added.rsplit(maxsplit=1)[-1] if added[-1:].strip() else ""
        self._settled = self._extend(self._settled, added.removesuffix(unsettled))
        return self._extend(self._settled, unsettled)

    def _extend(self, context: Context, text: str) -> Context:
        if not text:
            return context
        return Context(context.text + text, context.tokens + tokenize(text, self._abbreviations))
