"""The file that "My words" exports and imports. docs/contributing/formats.md describes it."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from io import BytesIO
from itertools import chain, islice
from math import log
from pathlib import Path
from typing import Any

from wordpilot.engine.base.errors import JSON_FAULTS, ProfileError
from wordpilot.engine.base.output import write_output
from wordpilot.engine.personal.choices import Choice, Choices, may_be_added
from wordpilot.engine.personal.counts import LONGEST_CONTEXT, Phrase
from wordpilot.engine.personal.sentences import LONGEST_SENTENCE, MOST_REPEATED
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.words import LONGEST_WORD, fold

VERSION = 2
_FORMAT = "wordpilot-words"
_NO_FIT = -1e3
_MOST_USES = 1e9
_LARGEST_EXPORT = 300_000_000  # characters, which is several times what a store can come to
_PHRASES_AT_ONCE = 10_000


@dataclass(frozen=True)
class Contents:
    choices: Choices
    phrases: Mapping[Phrase, float]
    is_export: bool = True  # and not a list of words
    notices: list[str] = field(default_factory=list)  # of what was skipped or guessed
    messages: Mapping[str, str] = field(default_factory=dict)  # with their groups
    sentences: Mapping[str, int] = field(default_factory=dict)  # with their uses
    second_phrases: Mapping[Phrase, float] = field(default_factory=dict)  # of a second language

    def by_fit(self, *lexicons: Lexicon) -> list[Mapping[Phrase, float]]:
        """Give each language the phrases that were learned in it. The file names no language."""

        def fit(phrases: Mapping[Phrase, float], lexicon: Lexicon) -> float:
            words = {fold(each[0]): uses for each, uses in phrases.items() if len(each) == 1}
            total = sum(uses * log(lexicon.frequency(word)) for word, uses in words.items())
            return total / sum(words.values()) if any(words.values()) else _NO_FIT

        both = [self.phrases, self.second_phrases]
        return max(both, both[::-1], key=lambda order: sum(map(fit, order, lexicons)))


def write(
    path: Path,
    choices: Choices,
    uses: Iterable[tuple[Phrase, float]],
    messages: Mapping[str, str],
    sentences: Mapping[str, int],
    second_uses: Iterable[tuple[Phrase, float]] | None = None,
) -> None:
    """Only the file's bytes are held. As objects, the phrases would take twenty times as much."""
    content = {"format": _FORMAT, "version": VERSION, **asdict(choices)}
    content |= {"messages": messages, "sentences": sentences, "uses": {}}
    if not choices.kept:
        del content[Choice.KEPT]
    file = BytesIO()
    file.write(json.dumps(content, ensure_ascii=False, indent=1).removesuffix("}\n}").encode())
    _write_uses(file, uses)
    if second_uses is not None:
        file.write(b'\n },\n "second_uses": {')
        _write_uses(file, second_uses)
    file.write(b"\n }\n}")
    write_output(path, file.getvalue(), mode=0o600)


def _write_uses(file: BytesIO, uses: Iterable[tuple[Phrase, float]]) -> None:
    entries = ((" ".join(phrase), float(f"{count:.3g}")) for phrase, count in uses)
    comma = ""
    while some := dict(islice(entries, _PHRASES_AT_ONCE)):
        lines = json.dumps(some, ensure_ascii=False, separators=(",\n  ", ": "))[1:-1]
        file.write(f"{comma}\n  {lines}".encode())
        comma = ","


def read(path: Path, encoding: str | None = None) -> Contents:
    """Read an export, a plain list of words, or another program's personal dictionary."""
    from wordpilot.engine.corpus.reading import ReadingOptions, read_head, read_text
    from wordpilot.engine.documents.filekinds import Kind, kind_of
    from wordpilot.engine.personal.word_lists import read_list

    notices: list[str] = []
    options = ReadingOptions(encoding, notices.append, refuse_garbled=True)
    if kind_of(read_head(path), "") is not Kind.JSON:
        return Contents(read_list(path, options), {}, is_export=False, notices=notices)
    try:
        content = json.loads(read_text(path, _LARGEST_EXPORT, options))
        if content["format"] == _FORMAT and content["version"] > VERSION:
            raise ProfileError(f"{path} is from a newer WordPilot. Update WordPilot.")
        return replace(_contents(content), notices=notices)
    except JSON_FAULTS as error:
        raise ProfileError(f"{path} is not a whole export of WordPilot's words.") from error


def _contents(content: dict[str, Any]) -> Contents:
    content.setdefault(Choice.KEPT, {})
    kinds = {kind.value: content[kind] for kind in Choice}
    first, second = (
        {tuple(phrase.split()): uses for phrase, uses in table.items()}
        for table in (content["uses"], content.get("second_uses", {}))
    )
    phrases = [*first, *second]
    tokens = {token for phrase in phrases for token in phrase}
    texts = [text for entries in kinds.values() for entry in entries.items() for text in entry]
    messages, sentences = content.get("messages", {}), content.get("sentences", {})
    texts += [*messages.keys(), *messages.values(), *sentences.keys()]
    # Raises for anything but text that can be stored.
    "".join([*texts, *tokens]).encode()
    if not (
        content["format"] == _FORMAT
        and all(len(phrase) <= LONGEST_CONTEXT + 1 for phrase in phrases)
        and all(len(token) <= LONGEST_WORD for token in tokens)
        and all(map(may_be_added, {phrase[-1] for phrase in phrases}))
        and all(0 <= uses <= _MOST_USES for uses in chain(first.values(), second.values()))
        and all(isinstance(uses, int) and 0 <= uses <= _MOST_USES for uses in sentences.values())
        and len(sentences) <= MOST_REPEATED
        and all(len(text) <= LONGEST_SENTENCE for text in sentences)
    ):
        raise ValueError("the entries are not words and counts")
    return Contents(
        Choices(**kinds), first, messages=messages, sentences=sentences, second_phrases=second
    )
