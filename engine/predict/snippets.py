"""Find the snippet whose short form has just been typed."""

import re
from collections.abc import Mapping

from wordpilot.engine.predict.suggestion import Kind, Suggestion
from wordpilot.engine.text.context import last_chunk
from wordpilot.engine.text.words import LONGEST_WORD, fold

# A short form does not begin inside a word, a compound or an address.
_START = re.compile(r"(?=\W)|(?<!\w)(?<!\w[-‐‑'’@./\\])")
# After a pick, a mark takes the place of the pick's space: ";sig" is typed as "Thanks; sig".
_MOVED_SPACE = re.compile(r"(?<=\S)(?=([^\w\s]+ \S+)\Z)")


def snippet_at_end(text: str, snippets: Mapping[str, str]) -> Suggestion | None:
    if not snippets:
        return None
    chunk = last_chunk(text)
    starts = _START.finditer(chunk, max(0, len(chunk) - LONGEST_WORD))
    moved = _MOVED_SPACE.findall(text, max(0, len(text) - LONGEST_WORD - 1))
    for short in (*(chunk[start.start() :] for start in starts), *moved):
        if snippet := snippets.get(fold(short.replace(" ", ""))):
            return Suggestion(snippet, Kind.SNIPPET, replaces=short)
    return None
