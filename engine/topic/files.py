"""Read the files that the writer answers or writes about: any that can be learned."""

from collections.abc import Iterable
from pathlib import Path

from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.corpus.reading import ReadingOptions
from wordpilot.engine.corpus.sources import find_sources
from wordpilot.engine.corpus.wrapping import unwrapped
from wordpilot.engine.documents.about import Documents
from wordpilot.engine.topic.topic import TopicError, check_length


def text_of(paths: Iterable[Path], options: ReadingOptions) -> str:
    """Reading stops as soon as the text is too long."""
    parts, length = [], 0
    for source in find_sources(paths, options=options):
        for block, _ in source.blocks(iter):
            check_length(length := length + len(block))
            parts.append(block)
        parts.append("\n")
    return unwrapped("".join(parts)).strip()


def read_documents(paths: Iterable[Path], progress: Progress) -> tuple[Documents, list[str]]:
    """Give the name and text of each path that can be read, and what to tell of any."""
    documents: list[tuple[str, str]] = []
    notices: list[str] = []
    length = 0
    options = ReadingOptions(notify=notices.append, remedy="save it as UTF-8")
    for path in paths:
        try:
            text = text_of([path], options)
            check_length(length + len(text))
        except TopicError as error:
            notices.append(f"Left out {path.name}. {error}")
        except CorpusError as error:
            notices.append(str(error))
        else:
            length += len(text)
            documents += [(path.name, text)] * bool(text)
    return tuple(documents), notices
