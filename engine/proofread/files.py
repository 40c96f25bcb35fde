"""Check a user's file, and tell where in it each finding stands."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.corpus.reading import decoded, reading
from wordpilot.engine.corpus.sources import TextSource
from wordpilot.engine.corpus.unpacking import unpacked
from wordpilot.engine.documents.filekinds import Kind
from wordpilot.engine.proofread import places
from wordpilot.engine.proofread.finding import Fault, Finding
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.words import fold, is_word, tokenize

# In characters: several long novels, and a file that holds them among its markup.
LONGEST_PROSE, _LONGEST_SOURCE = 5_000_000, 20_000_000
# A text with enough words is foreign if it has few that are known, and few of the commonest.
_SAMPLE, _ENOUGH_WORDS, _LEAST_KNOWN, _LEAST_COMMON = 20_000, 10, 0.7, 0.25
_BROKEN_WORD = re.compile(r"\w+-\n *[a-z]+")  # at the end of a printed line


@dataclass(frozen=True, slots=True)
class Remark:
    file: str
    line: int  # of a file that has none, such as Word's, the paragraph
    column: int
    text: str
    corrections: list[str]
    kind: Fault


def require_checkable(lexicon: Lexicon) -> None:
    """Without a dictionary most errors pass, and a report of none would mislead."""
    if not any(each.pack.dictionary for each in lexicon.alone):
        raise CorpusError(
            f"WordPilot cannot check {lexicon.name or 'this language'}: it has no dictionary for "
            "it. It can check English."
        )


def check_file(
    source: TextSource, lexicon: Lexicon, check: Callable[[str], list[Finding]]
) -> list[Remark]:
    prose = _prose(source)
    if _is_foreign(prose[:_SAMPLE], lexicon):
        raise CorpusError(f"Cannot check {source.label}: it does not look like {lexicon.name}.")
    broken = {place for word in _BROKEN_WORD.finditer(prose) for place in range(*word.span())}
    findings = [found for found in check(prose) if found.start not in broken]
    found_at = _places(source, prose, [found.start for found in findings]) if findings else []
    return [
        Remark(source.label, *place, prose[found.start : found.end], found.corrections, found.kind)
        for found, place in zip(findings, found_at, strict=True)
    ]


def _prose(source: TextSource) -> str:
    prose = ""
    for block, _ in source.blocks(iter):
        if len(prose := prose + block) > LONGEST_PROSE:
            raise CorpusError(
                f"Cannot check {source.label}: it has over {LONGEST_PROSE:,} characters. "
                "Check it in parts."
            )
    return prose


def _is_foreign(text: str, lexicon: Lexicon) -> bool:
    words = [*map(fold, filter(is_word, tokenize(text)))]
    common = sum(any(each.is_common(word) for each in lexicon.alone) for word in words)
    return (
        len(words) >= _ENOUGH_WORDS
        and common < _LEAST_COMMON * len(words)
        and sum(map(lexicon.knows, words)) < _LEAST_KNOWN * len(words)
    )


def _places(source: TextSource, prose: str, offsets: Sequence[int]) -> list[tuple[int, int]]:
    if source.kind in (Kind.TEXT, None):
        return list(places.lines_and_columns(prose, offsets))
    paragraphs = list(places.paragraphs_and_columns(prose, offsets))
    if source.kind not in places.WITH_LINES:
        return paragraphs
    text = _source_text(source)
    found = places.in_source(prose, text, source.kind, offsets)
    if None in found:
        source.options.notify(
            f"{source.label} is encoded or very large, so some line numbers count paragraphs."
        )
    lines = places.lines_and_columns(text, [offset or 0 for offset in found])
    return [
        paragraph if offset is None else line
        for offset, line, paragraph in zip(found, lines, paragraphs, strict=True)
    ]


def _source_text(source: TextSource) -> str:
    """Give as much of the file's own text as may be held, and can be read as one text."""
    text, options = "", replace(source.options, notify=lambda _: None)
    with suppress(CorpusError), reading(source.label), source.open() as file:
        for block in decoded(unpacked(file)[1], source.label, options):
            if len(text := text + block) > _LONGEST_SOURCE:
                break
    return text
