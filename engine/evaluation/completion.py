"""Sentence completion: is the true next word among the three that are predicted?"""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.corpus.reading import DEFAULTS, ReadingOptions
from wordpilot.engine.corpus.sources import TextSource, find_sources
from wordpilot.engine.evaluation.comparison import EvaluationOptions
from wordpilot.engine.evaluation.contender import Description
from wordpilot.engine.evaluation.typist import CHIPS, TARGET
from wordpilot.engine.text.words import fold

_FRAGMENT_HEADINGS = ("fragment", "sentence", "text", "question", "context", "prompt")
_WORD_HEADINGS = ("word", "next word", "true word", "answer", "next")


@dataclass(frozen=True)
class Answer:
    fragment: str
    word: str
    predictions: list[str]
    rank: int | None  # of the word among them, from 1
    source: str


@dataclass(frozen=True)
class Completion:
    model: str
    answers: list[Answer]
    top1: int  # how many
    top3: int
    description: Description


def complete(
    files: Iterable[Path | str],
    options: EvaluationOptions | None = None,
    progress: Progress | None = None,
    reading: ReadingOptions = DEFAULTS,
) -> list[Completion]:
    """Each line holds a fragment and its next word: in two columns, or as the line's last word."""
    sources = find_sources(files, options=reading)
    questions = [(source.name, *question) for source in sources for question in _questions(source)]
    if not questions:
        raise CorpusError("There are no fragments to complete.")
    results = []
    for contender in (options or EvaluationOptions()).contenders():
        assistant, answers = contender.load(), []
        for number, (name, fragment, word) in enumerate(questions):
            if progress:
                progress(number, len(questions), f"Asking {contender.name}")
            predictions = [chip.text for chip in assistant.suggest(f"{fragment} ", CHIPS)]
            ranks = (n for n, each in enumerate(predictions, start=1) if fold(each) == fold(word))
            answers.append(Answer(fragment, word, predictions, next(ranks, None), name))
        hits = [answer.rank for answer in answers if answer.rank]
        scored = answers, hits.count(1), len(hits), contender.described()
        results.append(Completion(contender.name, *scored))
    return results


def _questions(source: TextSource) -> Iterator[tuple[str, str]]:
    lines = [line for block, _ in source.blocks() for line in block.split("\n")[:-1]]
    suffix = Path(source.name).suffix.lower()
    is_table = suffix in (".csv", ".tsv")
    rows: Iterable[list[str]] = (line.split("\t") for line in lines)
    try:
        if is_table:
            delimiter = _delimiter(lines[:50], ",;\t" if suffix == ".csv" else "\t,;")
            rows = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter)
        numbered = [(number, [*map(str.strip, row)]) for number, row in enumerate(rows, 1)]
    except csv.Error as error:
        raise CorpusError(f"Cannot read {source.label}: {error}.") from error
    has_columns = is_table or any(sum(map(bool, row)) > 1 for _, row in numbered)
    for number, row in _under_headings(numbered) if has_columns else numbered:
        if not (cells := list(filter(None, row))):
            continue
        cells = cells if has_columns else cells[0].rsplit(maxsplit=1)
        if len(cells) != 2 or not (word := TARGET.fullmatch(cells[1])):
            raise CorpusError(
                f"Line {number} of {source.label} is not a fragment and then one word: "
                f"{lines[number - 1][-60:]!r}"
            )
        yield " ".join(cells[0].split()), word[1]


def _delimiter(lines: list[str], choices: str) -> str:
    """csv.Sniffer gives up at a title row, and may take a fragment's commas for columns."""

    def fit(delimiter: str) -> tuple[int, int]:
        rows = (list(filter(None, row)) for row in csv.reader(lines, delimiter=delimiter))
        last_cells = [row[-1].strip() for row in rows if len(row) > 1]
        return sum(bool(TARGET.fullmatch(cell)) for cell in last_cells), len(last_cells)

    return max(choices, key=fit)


def _under_headings(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """Leave out any headings, and titles above them. Where they name both columns, take those."""
    top = next((n for n, (_, row) in enumerate(rows) if sum(map(bool, row)) > 1), None)
    headings = [] if top is None else [cell.lower() for cell in rows[top][1]]
    fragment, word = (
        next((headings.index(name) for name in names if name in headings), None)
        for names in (_FRAGMENT_HEADINGS, _WORD_HEADINGS)
    )
    if top is None or fragment is None:
        return rows
    if word is None:
        return rows if any(headings[:fragment]) else rows[top + 1 :]
    return [(n, row[fragment : fragment + 1] + row[word : word + 1]) for n, row in rows[top + 1 :]]
