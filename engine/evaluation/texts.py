"""Choose the lines that the models are scored on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from unicodedata import normalize

from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.base.messages import plural
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.corpus.options import Block, CorpusOptions
from wordpilot.engine.corpus.sampling import Draw, lines_of
from wordpilot.engine.corpus.sources import TextSource
from wordpilot.engine.evaluation.typist import TARGET

# A longer line is typed as several, which lets a source end near its limit of words.
_LONGEST_LINE = 3000  # words


@dataclass
class Text:
    """What is scored of one source."""

    source: TextSource
    lines: list[str] = field(default_factory=list)
    words: int = 0
    left_out: int = 0  # lines that a model was trained on


def unseen_texts(
    sources: Sequence[TextSource],
    corpus: CorpusOptions,
    draws: Sequence[Draw],
    limit: int,
    progress: Progress,
) -> tuple[list[Text], str]:
    """Leave out the lines that the models were trained on, unless there are no others.

    Give a text for each source, and a notice of what was done about such lines.
    """
    texts, notice = _texts(sources, corpus.blocks(sources, progress, draws), limit), ""
    left_out = sum(text.left_out for text in texts)
    if left_out and any(text.words for text in texts):
        notice = f"Left out {plural(left_out, 'line')} that the tables were trained on."
    elif left_out:
        for source in sources:
            source.check_rereadable()
        texts = _texts(sources, corpus.blocks(sources, progress), limit)
        notice = (
            "The tables were trained on this very text, so these figures flatter them. "
            "Give other text, or use --split."
        )
    if notice:
        corpus.reading.notify(notice)
    if any(text.words for text in texts):
        return texts, notice
    if corpus.part == "held-out":
        raise CorpusError("The tenth that is held out has no words. A split needs more lines.")
    raise CorpusError("The text has no words to predict.")


def by_name(texts: Iterable[Text]) -> dict[str, Text]:
    """Name those that have words. Where two files share a name, the second gets its path."""
    named: dict[str, Text] = {}
    for text in texts:
        if text.words:
            named[text.source.label if text.source.name in named else text.source.name] = text
    return named


def training_amounts(
    sources: Sequence[TextSource], corpus: CorpusOptions, progress: Progress
) -> list[tuple[int, int]]:
    """Count each source's lines that a split trains on, and their words, by the spaces."""
    amounts = [(0, 0)] * len(sources)
    for block in replace(corpus, part="training").blocks(sources, progress):
        lines, words = amounts[block.source]
        lines += len(lines_of(block.sampled))
        amounts[block.source] = lines, words + len(block.sampled.split())
    return amounts


def _texts(sources: Sequence[TextSource], blocks: Iterable[Block], limit: int) -> list[Text]:
    """Give the first lines of each source."""
    texts = list(map(Text, sources))
    for block in blocks:
        text = texts[block.source]
        text.left_out = block.left_out
        if text.words >= limit:
            continue
        # An accented letter is one key, however the file stores it.
        for chunks in map(str.split, lines_of(normalize("NFC", block.sampled))):
            for start in range(0, len(chunks), _LONGEST_LINE):
                if text.words < limit:
                    text.lines.append(" ".join(chunks[start : start + _LONGEST_LINE]))
                    text.words += len(TARGET.findall(text.lines[-1]))
    return texts
