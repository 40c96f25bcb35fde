"""What a pick or Backspace does to the text round the cursor."""

from dataclasses import dataclass

import regex

from wordpilot.engine.text.context import last_chunk, split_compound, typed_word
from wordpilot.engine.text.words import (
    APOSTROPHES,
    CLOSING_QUOTE,
    HYPHENS,
    SENTENCE_START,
    WORD,
    bare,
    characters,
    split_elision,
    tokenize_chunk,
)

# These touch the word before them and take a space after.
CLOSERS = frozenset(".,!?;:…)]}”،؛؟۔।॥")
_SPACED_TOKENS = CLOSERS | {SENTENCE_START, CLOSING_QUOTE, "<emoji>"}
_JOINER = regex.compile(rf"(?=[{APOSTROPHES}\{HYPHENS}])(?![{APOSTROPHES}]t$)")
_SPACE = regex.compile(r"\p{Zs}")
_TOUCHES_WORD = regex.compile(r"""[\p{Pe}\p{Pd}\p{Term}…/]|[\p{Quotation_Mark}](?!\w)|['’]s\b""")
# Vowel signs and the like have keys of their own, so Backspace takes them one at a time.
_HAS_OWN_KEY = regex.compile(r"[\p{M}--\p{Script=Inherited}]", regex.V1)


@dataclass(frozen=True, slots=True)
class Surroundings:
    """The text on each side of the cursor, or of the selection."""

    before: str
    after: str = ""
    # Where in `after` a word begins that the writer is typing in front of, if one does.
    next_word: int | None = None
    has_selection: bool = False

    @property
    def is_at_line_end(self) -> bool:
        return not (self.has_selection or self.after.partition("\n")[0].strip())


@dataclass(frozen=True, slots=True)
class Edit:
    """Replace the selection, and so many code points on each side of it, with `insert`."""

    delete_before: int
    insert: str
    delete_after: int = 0


def pick(word: str, around: Surroundings, *, spaced: bool = True, replaces: str = "") -> Edit:
    """Put `word` in place of the one being typed, with one space where a space belongs.

    If it is not `spaced`, the spaces are left to the writer. A snippet `replaces` its short form.
    """
    typed = typed_word(around.before) or ""
    head, last_part = split_compound(typed)
    if not head and _follows_elision(word, typed):
        head, last_part = split_elision(typed)
    if replaces:
        typed = replaces
    elif not bare(word).startswith(bare(head)):
        typed = last_part
    leading = "" if typed or head or not needs_space(around.before) else " "
    if " " in replaces:
        leading = " "  # The short form's first mark was drawn to the pick before it.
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


def _follows_elision(word: str, typed: str) -> bool:
    """Tell whether `word` completes only what was typed after the apostrophe."""
    elided, rest = split_elision(typed)
    return bool(elided and rest) and bare(word).startswith(bare(rest))


def _leftover(word: str, typed: str, around: Surroundings) -> str:
    """Give the rest of a word that the writer went back into."""
    whole = WORD.match(typed + around.after[: around.next_word]) if typed else None
    if not whole:
        return ""
    # "Joh|n's" and "do|g-friendly" keep what follows the mark, unless the pick has it too.
    parts = _JOINER.split(whole[0][len(typed) :])
    taken = max(1, len(_JOINER.split(word)) - len(_JOINER.findall(typed)))
    if bare(whole[0]) == bare(word):
        taken = len(parts)
    return "".join(parts[:taken])
