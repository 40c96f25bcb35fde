"""The texts that a list of files, folders and zips stands for."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import IO, Self, TypeVar
from zipfile import ZipFile

from wordpilot.engine.corpus.prose import SUFFIXES, documents, is_document, prose_blocks
from wordpilot.engine.corpus.reading import in_whole_lines, reading
from wordpilot.engine.errors import CorpusError

_IN_A_ZIP = (*SUFFIXES, ".gz", ".bz2", ".xz")
_IN_A_FOLDER = (*_IN_A_ZIP, ".zip")
_TARS = (".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
_ENCRYPTED = 1  # a bit of a zip member's flags

_Value = TypeVar("_Value")
_Cut = Callable[[Iterable[str]], Iterator[str]]


@dataclass(frozen=True)
class Source:
    """One text: a file, or a member of a zip."""

    name: str  # its path below the folder or zip that was given
    path: Path
    size: int  # in bytes, as a file of its own
    member: str | None = None

    @classmethod
    def of_file(cls, path: Path, name: str) -> Self:
        with reading(str(path)):
            return cls(name, path, path.stat().st_size)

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
        label = self.label
        with reading(label), ExitStack() as opened:
            file: IO[bytes] = opened.enter_context(self.path.open("rb"))
            if self.member:
                try:
                    file = opened.enter_context(ZipFile(file).open(self.member))
                except NotImplementedError as error:
                    raise CorpusError(f"Cannot read {label}: {error}. Unzip it first.") from error
            for block in cut(prose_blocks(file, label)):
                yield block, file.tell() if not file.closed and file.seekable() else self.size


def find_sources(paths: Iterable[Path | str], only: Sequence[str] = ()) -> list[Source]:
    """List the texts at `paths`; with `only`, those whose names match one of its patterns."""
    found: dict[tuple[Path, str | None], Source] = {}
    for given in map(Path, paths):
        for path in documents([given], _IN_A_FOLDER):
            name = path.name if path == given else path.relative_to(given).as_posix()
            if path.name.lower().endswith(_TARS):
                raise CorpusError(f"{path} is a tar archive. Unpack it, and give the folder.")
            with reading(str(path)):
                inside = (
                    _members(path, "" if path == given else f"{name}/")
                    if path.suffix.lower() == ".zip"
                    else [Source.of_file(path, name)]
                )
            for source in inside:
                found.setdefault((path.resolve(), source.member), source)
    sources = list(found.values())
    wanted = by_pattern(sources, dict.fromkeys(only, True), not only)
    return [source for source, is_wanted in zip(sources, wanted, strict=True) if is_wanted]


def by_pattern(
    sources: Sequence[Source], values: Mapping[str, _Value], default: _Value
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


def _members(path: Path, prefix: str) -> list[Source]:
    with ZipFile(path) as archive:
        members = [
            member
            for member in sorted(archive.infolist(), key=lambda member: member.filename)
            if is_document(PurePosixPath(member.filename), _IN_A_ZIP) and not member.is_dir()
        ]
    if not members:
        raise CorpusError(f"{path} has no {', '.join(_IN_A_ZIP)} files.")
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise CorpusError(f"{path} is locked with a password. Unzip it first.")
    return [Source(prefix + m.filename, path, m.file_size, m.filename) for m in members]
