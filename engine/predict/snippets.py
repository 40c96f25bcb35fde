"""Find the snippet whose short form has just been typed."""

import re
from collections.abc import Mapping

from wordpilot.engine.predict.suggestion import Kind, Suggestion
from wordpilot.engine.text.context import last_chunk
from wordpilot.engine.text.words import LONGEST_WORD, fold

# A short form does not begin inside a word, a compound or an address.
_START = re.compile(r"(?=\W)|(?<!\w)(?<!\w[-‐‑'’@./\\])")


def snippet_at_end(text: str, snippets: Mapping[str, str]) -> Suggestion | None:
    chunk = last_chunk(text) if snippets else ""
    for start in _START.finditer(chunk, max(0, len(chunk) - LONGEST_WORD)):
        if snippet := snippets.get(fold(short := chunk[start.start() :])):
            return Suggestion(snippet, Kind.SNIPPET, replaces=short)
    return None
