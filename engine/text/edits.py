"""What a pick, or a key that follows one, does to the text round the cursor."""

from dataclasses import dataclass
from difflib import SequenceMatcher

import regex

from wordpilot.engine.text.context import before_word, last_chunk, split_compound, typed_word
from wordpilot.engine.text.words import (
    APOSTROPHES,
    CLOSING_QUOTE,
    HYPHENS,
    SENTENCE_START,
    WORD,
    bare,
    characters,
    tokenize_chunk,
)

# These touch the word before them and take a space after.
_CLOSERS = frozenset(".,!?;:…)]}”،؛؟।")
_SPACED_TOKENS = _CLOSERS | {SENTENCE_START, CLOSING_QUOTE, "<emoji>"}
_OPENING_QUOTES = {'"': '"', "'": "'", "’": "‘", "»": "«", "“": "„", "*": "*", "`": "`"}
_CONTRACTION = regex.compile(r"(?i)'(?:s|d|m|ll|re|ve)")
_SPACE = regex.compile(r"\p{Zs}")
_TOUCHES_WORD = regex.compile(r"""[\p{Pe}\p{Pd}\p{Term}…/]|[\p{Quotation_Mark}](?!\w)|['’]s\b""")
# Vowel signs and the like have keys of their own, so Backspace takes them one at a time.
_HAS_OWN_KEY = regex.compile(r"[\p{M}--\p{Script=Inherited}]", regex.V1)

# How alike the letters after the cursor and the rest of the picked word must be, to be replaced.
_ALIKE_INSIDE_WORD = 0.6
_ALIKE_BEFORE_WORD = 0.85


@dataclass(frozen=True, slots=True)
class Surroundings:
    """The text on each side of the cursor, or of the selection."""

    before: str
    after: str = ""
    # The writer started typing in front of `after`, so it is most likely a word of its own.
    in_front_of_word: bool = False


@dataclass(frozen=True, slots=True)
class Edit:
    """Replace the selection, and so many code points on each side of it, with `insert`."""

    delete_before: int
    insert: str
    delete_after: int = 0


def pick(word: str, around: Surroundings, *, spaced: bool = True) -> Edit:
    """Put `word` in place of the one being typed, with one space where a space belongs.

    If it is not `spaced`, the spaces are left to the writer.
    """
    typed = typed_word(around.before) or ""
    head, last_part = split_compound(typed)
    if not bare(word).startswith(bare(head)):
        typed = last_part
    leading = "" if typed or head or not needs_space(around.before) else " "
    leftover = _leftover(word, typed, around)
    if not spaced:
        return Edit(len(typed), word, len(leftover))
    after = around.after[len(leftover) :]
    if _SPACE.match(after):
        return Edit(len(typed), leading + word + after[0], len(leftover) + 1)
    trailing = "" if _TOUCHES_WORD.match(after) else " "
    return Edit(len(typed), leading + word + trailing, len(leftover))


def keys_saved(edit: Edit, around: Surroundings) -> int:
    """Count the characters that a pick added, less the one key that it took."""
    kept = len(around.before) - edit.delete_before
    replaced = around.before[kept:] + around.after[: edit.delete_after]
    return max(0, len(characters(edit.insert)) - len(characters(replaced)) - 1)


def same_word(earlier: str, before: str) -> bool:
    """Tell whether two texts before the cursor end in the same word, however far it is typed."""
    start = before_word(before)
    return start is not None and start == before_word(earlier)


def still_fits(word: str, offered_at: str, before: str) -> bool:
    """Tell whether a word offered after the text `offered_at` also suits the text `before`."""
    return before == offered_at or (
        same_word(offered_at, before) and bare(word).startswith(bare(typed_word(before) or ""))
    )


def key_after_pick(key: str, picked: str, since: str = "") -> Edit | None:
    """Give what `key` does after a pick; None if it types as usual.

    `picked` is the text before the cursor as the pick left it, and `since` what was typed then.
    """
    space = picked[-1]
    if since:
        # Only now is it clear that the apostrophe did not open a quotation.
        joins = _CONTRACTION.fullmatch(since) or (since == "'" and picked[-2:-1] in ("s", "S"))
        ends = key.isspace() or (key in _CLOSERS and since != "'")
        return Edit(len(since) + 1, since + key) if space.isspace() and joins and ends else None
    if space == "-":
        # The hyphen was joined to the word, but it turns out to be a dash.
        return Edit(1, " - ") if key == " " else None
    if not space.isspace():
        # The pick stood before punctuation, so its space was held back.
        return Edit(0, f" {key}") if key.isalnum() else None
    if key == " ":
        return Edit(0, "")
    if key in _CLOSERS or _closes_quote(key, picked):
        return Edit(1, key + space)
    if key in "-_" and picked[-2:-1].isalpha():
        return Edit(1, key)
    # A curly apostrophe cannot open a quotation.
    return Edit(1, key) if key in ("\n", "’") else None


def pick_still_matters(edit: Edit, key: str) -> bool:
    """Tell whether the text that `key_after_pick` left counts as just picked for the next key."""
    return edit.insert == key == "-" or (
        not key.isspace() and edit.insert[:-1] == key and edit.insert[-1].isspace()
    )


def backspace(before: str) -> Edit:
    """Delete the last character whole, with its accents."""
    if not before or _HAS_OWN_KEY.match(before[-1]):
        return Edit(len(before[-1:]), "")
    return Edit(len(characters(last_chunk(before) or before[-1])[-1]), "")


def needs_space(before: str) -> bool:
    """Tell whether a new word after `before` must first be set apart from it."""
    chunk = last_chunk(before)
    tokens = tokenize_chunk(chunk) if chunk else []
    return bool(tokens) and (tokens[-1] in _SPACED_TOKENS or chunk[-1].isalnum())


def _leftover(word: str, typed: str, around: Surroundings) -> str:
    """Give the letters after the cursor that belong to the picked word."""
    whole = WORD.match(typed + around.after) if typed else None
    letters = whole[0][len(typed) :] if whole else ""
    missing = bare(word)[len(bare(typed)) :]
    needed = _ALIKE_BEFORE_WORD if around.in_front_of_word else _ALIKE_INSIDE_WORD

    def likeness(candidate: str) -> float:
        if not around.in_front_of_word and missing.startswith(bare(candidate)):
            return 1.0
        return SequenceMatcher(None, bare(candidate), missing).ratio()

    # "Joh|n's" and "do|g-friendly" may keep what follows the apostrophe or hyphen.
    ends = [end for end, letter in enumerate(letters) if end and letter in APOSTROPHES + HYPHENS]
    best = max((letters[:end] for end in [len(letters), *reversed(ends)]), key=likeness)
    return best if likeness(best) >= needed else ""


def _closes_quote(key: str, before: str) -> bool:
    opener = _OPENING_QUOTES.get(key)
    if opener is None:
        return False
    paragraph = before.rpartition("\n")[2]
    # An asterisk with a space after it is a bullet, or a product.
    opens = r"\*+(?=\w)" if key == "*" else opener
    # Apostrophes inside words are not quotes.
    pattern = rf"(?<opens>(?<![^\s(\[—\"']){opens})|{regex.escape(key)}(?!\w)"
    quotes = list(regex.finditer(pattern, paragraph))
    # The second asterisk of "**" closes if the first did.
    if key == "*" and len(quotes) > 1 and paragraph.endswith("* ") and quotes[-2]["opens"] == "**":
        return True
    return bool(quotes) and quotes[-1]["opens"] is not None
