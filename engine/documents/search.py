"""Find a phrase in the text, and the parts round the cursor that can be read aloud."""

import re
import unicodedata

import regex

from wordpilot.engine.language.english import ENGLISH
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.text.words import APOSTROPHES, ends_sentence, pieces

# What looks the same on the screen is found as the same.
_ALIKE = {mark: f"[{group}]" for group in (APOSTROPHES, '"“”', " \u00a0\u202f") for mark in group}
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


def sentence(before: str, after: str, pack: LanguagePack = ENGLISH) -> str:
    """Give the sentence that the cursor is in, or else the one before it."""
    text = before + after
    found, start = "", None
    for chunk in _CHUNK.finditer(text):
        if chunk[0] != "\n":
            if start is None:
                # At the very start of a sentence, the cursor is in it.
                if found and chunk.start() > len(before):
                    break
                start = chunk.start()
            found = text[start : chunk.end()]
        if chunk[0] == "\n" or ends_sentence(chunk[0], pack.abbreviations):
            start = None
    return found
