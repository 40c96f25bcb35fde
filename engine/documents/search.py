"""Find a phrase in the text, and the parts round the cursor that can be read aloud."""

import re
import unicodedata
from collections.abc import Iterator

import regex

from wordpilot.engine.language.english import ENGLISH
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.text.words import APOSTROPHES, ends_sentence, pieces

# What looks the same on the screen is found as the same.
_ALIKE = {mark: f"[{group}]" for group in (APOSTROPHES, '"“”', " \u00a0\u202f") for mark in group}
_ITEM_NUMBER = re.compile(r"\d{1,3}\.|[a-z]\.")  # is read with its item
_CHUNK = re.compile(r"\S+|\n")


def find_all(
    text: str, phrase: str, *, match_case: bool = False, whole_words: bool = False
) -> list[tuple[int, int]]:
    """Give the start and end of each place where `phrase` stands."""
    if not phrase:
        return []
    forms = {unicodedata.normalize(form, phrase) for form in ("NFC", "NFD")} | {phrase}
    choices = ("".join(_ALIKE.get(mark) or regex.escape(mark) for mark in form) for form in forms)
    pattern = rf"(?:{'|'.join(sorted(choices))})(?![\u0300-\u036f])"
    if whole_words:
        pattern = rf"(?<!\w|\w[{APOSTROPHES}]){pattern}(?!\w|[{APOSTROPHES}](?!s\b)\w)"
    flags = 0 if match_case else regex.IGNORECASE
    return [match.span() for match in regex.finditer(pattern, text, flags)]


def last_word(before: str, after: str) -> str:
    """Give the word that the cursor is in, or else the one before it."""
    words = (piece for piece in pieces(before + after) if piece.lastgroup != "mark")
    return next(reversed([word[0] for word in words if word.start() < len(before)]), "")


def sentences(text: str, pack: LanguagePack = ENGLISH) -> Iterator[tuple[int, int]]:
    """Give the start and end of each sentence. The end of a line ends one too."""
    start, end = None, 0
    for chunk in _CHUNK.finditer(text):
        if chunk[0] != "\n":
            start, end = chunk.start() if start is None else start, chunk.end()
        if start == chunk.start() and _ITEM_NUMBER.fullmatch(chunk[0]):
            continue
        if start is not None and (chunk[0] == "\n" or ends_sentence(chunk[0], pack.abbreviations)):
            yield start, end
            start = None
    if start is not None:
        yield start, end


def sentence(before: str, after: str, pack: LanguagePack = ENGLISH) -> str:
    """Give the sentence that the cursor is in, or else the one before it."""
    text, found = before + after, ""
    for start, end in sentences(text, pack):
        # At the very start of a sentence, the cursor is in it.
        if found and start > len(before):
            break
        found = text[start:end]
    return found
