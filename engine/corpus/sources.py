"""The texts that a list of files, folders and archives stands for."""

import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import IO, TypeVar

from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.corpus import prose
from wordpilot.engine.corpus.archives import Archives
from wordpilot.engine.corpus.reading import DEFAULTS, ReadingOptions, in_whole_lines, reading
from wordpilot.engine.documents.filekinds import Kind

# Plain text under another ending is most likely code, settings or data.
_WRITING_SUFFIXES = (".txt", ".text", ".doc", ".docx", ".odt", ".rtf", *prose.COMPRESSED_SUFFIXES)
_SUFFIX = re.compile(r"\.[a-z][a-z0-9]{0,7}")  # unlike the end of "Minutes 3.5.2020"

_Value = TypeVar("_Value")
_Cut = Callable[[Iterable[str]], Iterator[str]]


@dataclass(frozen=True)
class TextSource:
    """One text: a file, or a member of an archive."""

    name: str  # its path below the folder or archive that was given
    path: Path
    options: ReadingOptions = field(repr=False)
    archives: Archives = field(repr=False, compare=False)
    member: str | None = None
    size: int = 0  # in bytes, as a file of its own
    kind: Kind | None = None  # None for a pipe, which a look would use up

    @property
    def label(self) -> str:
        return f"{self.path}/{self.member}" if self.member else str(self.path)

    def check_rereadable(self) -> None:
        """A second reading of a pipe would find nothing, or wait for ever."""
        if not self.path.is_file():
            raise CorpusError(f"{self.path} is a pipe, and this reads it twice. Save it as a file.")

    def matches(self, pattern: str) -> bool:
        return fnmatch(self.name, pattern) or fnmatch(PurePosixPath(self.name).name, pattern)

    def blocks(self, cut: _Cut = in_whole_lines) -> Iterator[tuple[str, int]]:
        """Yield whole lines, or as `cut` regroups them, with how much of `size` is read."""
        with reading(self.label), self.open() as file:
            texts = prose.prose_blocks(file, self.label, self.size, self.kind, self.options)
            for block in cut(texts):
                yield block, file.tell() if not file.closed and file.seekable() else self.size

    def open(self) -> IO[bytes]:
        return self.archives.open(self.path, self.member) if self.member else self.path.open("rb")


def find_sources(
    paths: Iterable[Path | str], only: Sequence[str] = (), options: ReadingOptions = DEFAULTS
) -> list[TextSource]:
    """List the texts at `paths`; with `only`, those whose names match one of its patterns.

    A file that was given and cannot be read is refused. One in a folder or archive is skipped.
    """
    finder = _Finder(only, options)
    found: dict[tuple[Path, str | None], TextSource] = {}
    for path in map(Path, paths):
        for source in finder.given(path):
            found.setdefault((source.path.resolve(), source.member), source)
    sources = list(found.values())
    wanted = by_pattern(sources, dict.fromkeys(only, True), not only)
    return [source for source, is_wanted in zip(sources, wanted, strict=True) if is_wanted]


def by_pattern(
    sources: Sequence[TextSource], values: Mapping[str, _Value], default: _Value
) -> list[_Value]:
    """Give each source the value of the last pattern that matches its name."""
    chosen = [default] * len(sources)
    for pattern, value in values.items():
        matches = [number for number, source in enumerate(sources) if source.matches(pattern)]
        if not matches:
            raise CorpusError(f"No file's name matches {pattern}.")
        for number in matches:
            chosen[number] = value
    return chosen


@dataclass
class _Finder:
    only: Sequence[str]
    options: ReadingOptions
    archives: Archives = field(default_factory=Archives)

    def given(self, path: Path) -> list[TextSource]:
        with reading(str(path)):
            if path.is_dir():
                files = sorted(self._files_in(path))
                found = self._found(self._file(f, f.relative_to(path).as_posix()) for f in files)
            elif _is_archive(source := self._identified(self._file(path, path.name))):
                found = self._members(source, "")
            elif not source.kind or source.kind in prose.READABLE or not self._is_wanted(source):
                if source.kind and not source.size and self._is_wanted(source):
                    self.options.notify(f"{path} is empty.")
                return [source]
            else:
                raise CorpusError(f"Cannot read {path}: {prose.why_unread(source.kind)}")
        if not found and not self.only:
            raise CorpusError(f"{path} has no text or documents that can be read.")
        return found

    def _found(self, candidates: Iterable[TextSource]) -> list[TextSource]:
        found = []
        for candidate in candidates:
            try:
                found += self._texts(self._identified(candidate))
            except CorpusError as error:
                self._skip(candidate, str(error).removeprefix(f"Cannot read {candidate.label}: "))
        return found

    def _texts(self, source: TextSource) -> list[TextSource]:
        if _is_archive(source) and not source.member:
            return self._members(source, f"{source.name}/")
        suffix = PurePosixPath(source.name).suffix.lower()
        if source.kind not in prose.READABLE:
            self._skip(source, prose.why_unread(source.kind) if source.kind else "it is no file.")
        elif not source.size:
            self._skip(source, "it is empty.")
        elif (
            source.kind is Kind.TEXT
            and _SUFFIX.fullmatch(suffix)
            and suffix not in _WRITING_SUFFIXES
        ):
            self._skip(source, f"a {suffix} file may not be writing. To read it, give it by name.")
        else:
            return [source]
        return []

    def _members(self, archive: TextSource, prefix: str) -> list[TextSource]:
        with reading(archive.label):
            sizes = self.archives.sizes(archive.path)
        return self._found(
            replace(archive, name=prefix + name.removeprefix("./"), member=name, size=size)
            for name, size in sizes.items()
            if not any(map(_is_hidden, PurePosixPath(name).parts))
        )

    def _files_in(self, folder: Path) -> Iterator[Path]:
        def report(error: OSError) -> None:
            self.options.notify(f"Skipped {error.filename}: {error.strerror}.")

        for parent, folders, files in os.walk(folder, onerror=report):
            folders[:] = (name for name in folders if _is_shown(Path(parent, name)))
            for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
                self.options.notify(f"Skipped {link}: it is a link. To read it, give it by name.")
            yield from filter(_is_shown, (Path(parent, name) for name in files))

    def _file(self, path: Path, name: str) -> TextSource:
        return TextSource(name, path, self.options, self.archives)

    def _identified(self, source: TextSource) -> TextSource:
        with reading(source.label), ExitStack() as cleanup:
            size = source.size if source.member else source.path.stat().st_size
            if not source.path.is_file():
                return source
            file = cleanup.enter_context(source.open())
            kind, _ = prose.identified(file, source.label, self.options, cleanup)
        return replace(source, size=size, kind=kind)

    def _is_wanted(self, source: TextSource) -> bool:
        return not self.only or any(map(source.matches, self.only))

    def _skip(self, source: TextSource, reason: str) -> None:
        if self._is_wanted(source):
            self.options.notify(f"Skipped {source.label}: {reason}")


def _is_archive(source: TextSource) -> bool:
    return source.kind in (Kind.ZIP, Kind.TAR)


def _is_shown(path: Path) -> bool:
    if sys.platform == "win32":  # It hides by a mark, as it does AppData and desktop.ini.
        with suppress(OSError):
            if path.lstat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN:
                return False
    return not _is_hidden(path.name)


def _is_hidden(name: str) -> bool:
    # Word leaves a "~$" file beside each open document, and macOS a folder in each zip.
    return name.startswith((".", "~$", "__MACOSX"))
