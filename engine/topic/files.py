"""Read the files that the writer answers or writes about: any that can be learned."""

from collections.abc import Iterable
from pathlib import Path

from wordpilot.engine.corpus.reading import ReadingOptions
from wordpilot.engine.corpus.sources import find_sources
from wordpilot.engine.corpus.wrapping import unwrapped
from wordpilot.engine.topic.topic import check_length


def text_of(paths: Iterable[Path], options: ReadingOptions) -> str:
    """Reading stops as soon as the text is too long."""
    parts, length = [], 0
    for source in find_sources(paths, options=options):
        for block, _ in source.blocks(iter):
            check_length(length := length + len(block))
            parts.append(block)
        parts.append("\n")
    return unwrapped("".join(parts)).strip()
