"""Open a file for the editor. A formatted document gives its text, to go on with in a new file."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from wordpilot.engine.base.errors import CorpusError, DocumentError, FormattedError
from wordpilot.engine.documents import limits
from wordpilot.engine.documents.textfile import TextFile
from wordpilot.engine.documents.wordfile import SUFFIX, WordFile


def open_file(path: Path, encoding: str | None, *, as_text: bool) -> tuple[TextFile, str]:
    with suppress(FormattedError):
        return TextFile.open(path, encoding, as_text=as_text)
    with suppress(FormattedError):
        return WordFile.open(path)
    return _imported(path)


def reopen_file(file: TextFile) -> tuple[TextFile, str]:
    with suppress(FormattedError):
        return file.reopen()
    return open_file(file.path, None, as_text=True)


def _imported(original: Path) -> tuple[WordFile, str]:
    """Give a file beside the original that is yet to be made, and the text."""
    # The readers are slow to import.
    from wordpilot.engine.corpus.reading import ReadingOptions
    from wordpilot.engine.corpus.sources import find_sources

    try:
        options = ReadingOptions(notify=lambda _: None, keeps_layout=True)
        (source,) = find_sources([original], options=options)
        text = "".join(block for block, _ in source.blocks(iter)).rstrip()
    except CorpusError as error:
        raise DocumentError(str(error)) from error
    if reason := limits.excess(text):
        raise DocumentError(f"Cannot open {original}: {reason}.")
    names = (f"{original.stem} edited{f' {n}' * (n > 1)}{SUFFIX}" for n in count(1))
    free = next(path for path in map(original.with_name, names) if not os.path.lexists(path))
    return WordFile(free), text
