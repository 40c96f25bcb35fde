"""What the keys after a pick do to the space that it added.

Some marks show what they are only later: a full stop may begin ".txt", and a semicolon ";-)".
So the keys are kept up to the next space, and their text is worked out afresh with each.
"""

from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import regex

from wordpilot.engine.text.edits import CLOSERS, Edit
from wordpilot.engine.text.lists import RESOURCES, read_list
from wordpilot.engine.text.words import ends_sentence

_MOST_KEYS = 80
_QUOTE_REACH = 2000
_STOPS = frozenset(".,!?;:")
_ONE_MARK = regex.compile(r"\?!|!\?|\.{3}(?!\.)")
_SHORT = regex.compile(r"\.\p{L}\.$|\betc\.$")
_JOINING_MARKS = "-_/"
_OPENING_QUOTES = {'"': '"', "'": "'", "’": "‘", "»": "«", "“": "„", "*": "*", "`": "`"}
_END = rf"(?=[\s{regex.escape(''.join(sorted(CLOSERS)))}])"


@dataclass(frozen=True, slots=True)
class AfterPick:
    word: str  # the text up to the end of the picked word
    space: str  # "" if the pick stood before punctuation, which held its space back
    spaced_marks: frozenset[str] = frozenset()  # they keep the space, as "?" does in French
    keys: str = ""
    mark: str = ""  # that a phrase brought after the word

    @classmethod
    def of(
        cls, before: str, spaced_marks: frozenset[str] = frozenset(), *, has_mark: bool = False
    ) -> Self:
        """`before` is the text as the pick left it. With `has_mark`, it `ends_in_own_mark`."""
        space = before[-1] if before[-1].isspace() else ""
        word = before.removesuffix(space)[-_QUOTE_REACH:]
        mark = word[-1] if has_mark and space else ""
        return cls(word.removesuffix(mark), space, spaced_marks, mark=mark)

    @property
    def is_over(self) -> bool:
        # A dash is known only by the space after it, which is the last key that counts.
        return self.keys[-1:].isspace() or len(self.keys) > _MOST_KEYS

    def holds_at(self, before: str) -> bool:
        # A letter may have been given a capital.
        text = self.word + self._tail()
        return before[-len(text) :].lower() == text.lower()

    def then(self, key: str) -> tuple[Self, Edit | None]:
        """Give what `key` does: None if it types as usual."""
        later = replace(self, keys=self.keys + key)
        old, new = self._tail(), later._tail()
        if new == old + key:
            return later, None
        return later, Edit(0, "") if new == old else Edit(len(old), new)

    def _tail(self) -> str:
        """Give the text that follows the word."""
        keys, space = self.keys, self.space
        if self.mark and not self._replaces_mark():
            return self.mark + replace(self, word=self.word + self.mark, mark="")._tail()
        if not space:
            return f" {keys}" if keys[:1].isalnum() else keys
        emoticon, ending = _patterns()
        if emoticon.match(keys):
            return space + keys
        if ending.match(keys) or (keys[:1] == "'" and keys[1:].isspace() and self.word[-1] in "sS"):
            return keys
        marks = ""
        while (rest := keys[len(marks) :]) and _closes(rest[0], self.word + marks + space):
            marks += rest[0]
        if marks[:1] in self.spaced_marks:
            marks = space + marks
        if rest in ("", " "):
            return marks + space
        # A curly apostrophe cannot open a quotation.
        if rest[0] in "\n’":
            return keys
        if not marks and rest[0] in _JOINING_MARKS and self.word[-1].isalpha():
            return space + keys if keys[1:] == " " and keys[0] != "_" else keys
        return marks + space + rest

    def _replaces_mark(self) -> bool:
        """The writer's own mark takes the place of the phrase's, unless the two go together."""
        keys, (emoticon, _) = self.keys, _patterns()
        return keys[:1] in _STOPS and not (
            _ONE_MARK.match(self.mark + keys) or emoticon.match(keys)
        )


def ends_in_own_mark(phrase: str, abbreviations: Container[str]) -> bool:
    """Tell whether it ends in a mark that is no part of a word, unlike that of an abbreviation."""
    chunk = phrase.rpartition(" ")[2]
    if not (chunk[-1:] in _STOPS and chunk[-2:-1].isalnum()):
        return False
    return chunk[-1] != "." or (ends_sentence(chunk, abbreviations) and not _SHORT.search(chunk))


@cache
def _patterns() -> tuple[regex.Pattern[str], regex.Pattern[str]]:
    """Give the keys that stand apart though they begin with a closer, and those that join."""
    names = "|".join(read_list(RESOURCES / "endings.txt"))
    emoticon = r"[:;](?:[-'^]?\)|[-'^][(DPpOS/|*]|[(DPpOS/|*](?!\S))"
    # The text may end here, so these join at once and part again if more letters come. A shorter
    # ending waits, or a sentence that begins "ch" would lose its chips.
    dotted = (
        rf"(?:@[\w.-]+)?\.(?:{names}|[a-z]{{1,4}}\d[a-z\d]?)(?:{_END}|(?=[/\"'`])|(?<=\w{{3}})$)"
    )
    contraction = rf"(?i:'(?:s|d|m|ll|re|ve))(?:{_END}|$)"
    return regex.compile(emoticon), regex.compile(f"{contraction}|{dotted}|://")


def _closes(key: str, before: str) -> bool:
    """Tell whether a mark touches the word before it, and takes a space after."""
    opener = _OPENING_QUOTES.get(key)
    if opener is None:
        return key in CLOSERS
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
