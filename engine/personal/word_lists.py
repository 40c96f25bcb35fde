"""Read a list of words: a plain one, or the personal dictionary of another program."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from wordpilot.engine.base.errors import ProfileError, WordPilotError
from wordpilot.engine.base.messages import plural
from wordpilot.engine.corpus.reading import ReadingOptions, read_head
from wordpilot.engine.corpus.sources import TextSource, find_sources
from wordpilot.engine.documents import charset
from wordpilot.engine.personal.choices import (
    LONGEST_SNIPPET,
    Choice,
    Choices,
    may_be_added,
    may_be_short_form,
)
from wordpilot.engine.text.words import fold, standard

_LARGEST = 20_000_000  # characters
_LINES_NAMED, _CHARACTERS_SHOWN = 10, 40
_Lines = Iterable[tuple[int, str]]
_GBOARD = re.compile(r"^# Gboard Dictionary|^[^\t\n]*\t[^\t\n]+\t[a-z]{2,3}[-_][A-Z]{2}$", re.M)
# Aspell's first line, and Chrome's last.
_NOT_WORDS = re.compile(r"personal_ws-\d|checksum_v\d+ ?=")
_HUNSPELL_SIZE = re.compile(r"\s*\d+[ \t]*\n")
_HUNSPELL_NOTES = re.compile(r"(?<!\\)/.*|\t.*| \w\w:.*")  # affix flags, and word forms
_HYPHENATION = re.compile(r"=|\[[^][]*\]")
_HUNSPELL_ENCODING = re.compile(rb"^SET[ \t]+(?:microsoft-)?([\w-]+)", re.MULTILINE)
_ASPELL_ENCODING = re.compile(rb"personal_ws-\S+ \S+ \d+ ([\w-]+)")


@dataclass(frozen=True, slots=True)
class _Entry:
    line: int
    choice: Choice  # ADDED, NEVER or SNIPPET
    word: str  # or a snippet's short form
    text: str = ""  # of a snippet


def read_list(path: Path, options: ReadingOptions) -> Choices:
    """A line that holds no word is named and skipped. Gboard exports its list inside a zip."""
    options = replace(options, encoding=options.encoding or _declared_encoding(path))
    source, *others = find_sources([path], options=options)
    if others:
        raise ProfileError(f"{path} holds several files. Unpack it, and import one list.")
    kinds: dict[str, dict[str, str]] = {choice: {} for choice in Choice}
    skipped: list[str] = []
    more = 0
    for entry in _entries(_text(source), source.name):
        if not (fault := _fault(entry, kinds[Choice.SNIPPET])):
            kinds[entry.choice][fold(entry.word)] = entry.text or entry.word
        elif len(skipped) < _LINES_NAMED:
            skipped.append(
                f"Skipped line {entry.line}: “{entry.word[:_CHARACTERS_SHOWN]}” {fault}."
            )
        else:
            more += 1
    skipped += [f"Skipped {plural(more, 'more line')}."] if more else []
    if not any(kinds.values()):
        raise ProfileError(" ".join([f"{path} has no words in it.", *skipped[:1]]))
    for notice in skipped:
        options.notify(notice)
    return Choices(**kinds)


def _declared_encoding(path: Path) -> str | None:
    """Aspell names it in the list, and Hunspell in the file of affixes beside it."""
    with suppress(WordPilotError):
        declared = _ASPELL_ENCODING.match(read_head(path))
        if path.suffix == ".dic" and (affixes := path.with_suffix(".aff")).is_file():
            declared = _HUNSPELL_ENCODING.search(read_head(affixes))
        return charset.checked(declared[1].decode()) if declared else None
    return None


def _text(source: TextSource) -> str:
    text = ""
    for block, _ in source.blocks():
        if len(text := text + block) > _LARGEST:
            raise ProfileError(f"{source.label} is too long for a list of words.")
    return text


def _fault(entry: _Entry, snippets: dict[str, str]) -> str | None:
    if entry.choice is not Choice.SNIPPET:
        return None if may_be_added(standard(entry.word)) else "is not one word"
    if not may_be_short_form(entry.word):
        return "cannot be a short form"
    if len(entry.text) > LONGEST_SNIPPET:
        return "stands for too long a text"
    is_taken = snippets.get(fold(entry.word), entry.text) != entry.text
    return "already stands for another text" if is_taken else None


def _entries(text: str, name: str) -> Iterator[_Entry]:
    """The entries are as the list has them, so some may be no words."""
    lines = ((n, line) for n, line in enumerate(text.split("\n"), start=1) if line.strip())
    first = text.lstrip()[:20]
    if first.startswith("personal_repl-"):
        raise ProfileError(f"{name} holds Aspell's replacements. Its words are in the .pws file.")
    if first.startswith("OOoUserDict"):
        return _libreoffice(lines)
    lines = ((n, line) for n, line in lines if line.lstrip()[0] != "#")
    if _GBOARD.search(text):
        return _gboard(lines)
    path = PurePath(name.lower())
    is_hunspell = path.suffix == ".dic" or path.name.startswith(".hunspell")
    if _HUNSPELL_SIZE.match(text):
        next(lines)
        is_hunspell = True
    return _hunspell(lines) if is_hunspell else _plain(lines)


def _plain(lines: _Lines) -> Iterator[_Entry]:
    for number, line in lines:
        if not _NOT_WORDS.match(line):
            for word in re.sub(r"#.*|[,;]", " ", line).split():
                yield _listed(number, word.strip('"'))


def _hunspell(lines: _Lines) -> Iterator[_Entry]:
    for number, line in lines:
        # A line that begins with a tab is a comment.
        if word := _HUNSPELL_NOTES.sub("", line).strip():
            yield _listed(number, word)


def _listed(number: int, word: str) -> _Entry:
    """In Hunspell's personal dictionary, which may have any name, a star forbids a word."""
    if word.startswith("*") and len(word) > 1:
        return _Entry(number, Choice.NEVER, word[1:])
    return _Entry(number, Choice.ADDED, word)


def _gboard(lines: _Lines) -> Iterator[_Entry]:
    """The columns are a shortcut, its text, and then a language and a part of speech."""
    for number, line in lines:
        short, text, *_ = (*map(str.strip, line.split("\t")), "")
        if short and text:
            yield _Entry(number, Choice.SNIPPET, short, text)
        else:
            yield _Entry(number, Choice.ADDED, text or short)


def _libreoffice(lines: _Lines) -> Iterator[_Entry]:
    choice, lines = Choice.ADDED, iter(lines)
    for _, line in lines:
        if line.split() == ["type:", "negative"]:
            choice = Choice.NEVER
        if line.startswith("---"):
            break
    for number, line in lines:
        if not line.startswith("#"):
            # After "==" comes what to write in place of a forbidden word.
            yield _Entry(number, choice, _HYPHENATION.sub("", line.partition("==")[0]).strip())
