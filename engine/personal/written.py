"""Pick out, from a stretch of the editor's text, what the writer wrote and has finished."""

import re
from collections.abc import Iterable

from wordpilot.engine.text.context import last_chunk
from wordpilot.engine.text.words import ends_sentence

# So much text round the written words shows whether one is part of a secret.
MARGIN = 300

_CHUNK = re.compile(r"\S+")


def own_words(text: str, written: Iterable[tuple[int, int]]) -> str:
    """Keep the words that mostly lie in the `written` spans, and put gaps for the others.

    The others still count in finding secrets: "password:" may have been pasted.
    """
    # Its patterns are slow to compile, and no start needs them at once.
    from wordpilot.engine.personal.secrets import GAP, secret_passages

    is_own = bytearray(len(text))
    for spans, mark in ((written, b"\1"), (secret_passages(text), b"\0")):
        for start, end in spans:
            is_own[start:end] = mark * (end - start)

    def keep(chunk: re.Match[str]) -> str:
        letters = [is_own[place] for place in range(*chunk.span()) if text[place].isalpha()]
        if not letters or 2 * sum(letters) > len(letters):
            return chunk[0]
        return f"{GAP}." if ends_sentence(chunk[0]) else GAP

    return _CHUNK.sub(keep, text)


def unfinished_sentence(before: str) -> str:
    """Give the end of the text before the cursor that the writer is still working on."""
    line = before.rpartition("\n")[2]
    # A full stop with no space after it may be the middle of an address.
    ends = (c.end() for c in reversed([*_CHUNK.finditer(line)]) if ends_sentence(c[0]))
    return line[next((end for end in ends if end < len(line)), 0) :]


def unfinished_word(before: str) -> str:
    """Give the word at the end of a text that is being left, if it may be only half typed."""
    word = last_chunk(before)
    is_signature = word.istitle() and before.removesuffix(word).rstrip(" ").endswith((",", "\n"))
    return "" if is_signature or word.endswith((".", "!", "?")) else word
