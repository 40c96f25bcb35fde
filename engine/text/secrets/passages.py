"""Find the passages that are secret as a whole, however plain their words are."""

from collections.abc import Iterable, Iterator

from wordpilot.engine.text.secrets.addresses import addresses
from wordpilot.engine.text.secrets.cues import cues_in
from wordpilot.engine.text.secrets.reach import covered

# Stands for text that is left out. Like any code, it is read as an unknown token.
GAP = "x0"


def secret_passages(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each. They come in no order, and may overlap."""
    yield from addresses(text)
    yield from covered(text, cues_in(text))


def without_secrets(text: str) -> str:
    return with_gaps(text, secret_passages(text))


def with_gaps(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Put a gap in the place of each span, or of each line of it, so that lines stay lines."""
    parts: list[str] = []
    done = 0
    for start, end in sorted(spans):
        if end > done:
            lines = text[max(start, done) : end].split("\n")
            # Inside a word, the gap spoils the rest of it too.
            parts += text[done:start], "\n".join(GAP if line.strip() else line for line in lines)
            done = end
    return "".join([*parts, text[done:]])
