"""The members of a zip or a tar."""

import stat
import tarfile
import weakref
from contextlib import ExitStack
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from wordpilot.engine.corpus.unpacking import seekable, unpacked
from wordpilot.engine.documents.filekinds import Kind, kind_of

_ENCRYPTED = 1  # a bit of a zip member's flags


class Archives:
    """Keeps the last archive open. To open it again for each member would take quadratic time."""

    def __init__(self) -> None:
        self._path: Path | None = None
        self._archive: ZipFile | dict[str, tuple[tarfile.TarFile, tarfile.TarInfo]] = {}
        self._cleanup = ExitStack()
        weakref.finalize(self, self._cleanup.close)

    def sizes(self, path: Path) -> dict[str, int]:
        """Give each file's size, in the order of their names."""
        self._enter(path)
        if isinstance(self._archive, ZipFile):
            members = (member for member in self._archive.infolist() if not member.is_dir())
            return dict(sorted((member.filename, member.file_size) for member in members))
        return dict(sorted((name, member.size) for name, (_, member) in self._archive.items()))

    def open(self, path: Path, name: str) -> IO[bytes]:
        self._enter(path)
        if not isinstance(self._archive, ZipFile):
            archive, member = self._archive[name]
            file = archive.extractfile(member)
            assert file  # Only a folder or a device has none.
            return file
        info = self._archive.getinfo(name)
        if stat.S_ISLNK(info.external_attr >> 16):  # Its content is only the target's name.
            raise OSError("it is a link")
        if info.flag_bits & _ENCRYPTED:
            raise OSError("it is locked with a password. Unzip it first")
        try:
            return self._archive.open(name)
        except NotImplementedError as error:
            raise OSError(f"{error}. Unzip it first") from error

    def _enter(self, path: Path) -> None:
        if path == self._path:
            return
        self._path = None
        self._cleanup.close()
        head, file = unpacked(self._cleanup.enter_context(path.open("rb")))
        file = seekable(file, self._cleanup)
        if kind_of(head, "") is Kind.TAR:
            tar = self._cleanup.enter_context(tarfile.TarFile(fileobj=file))
            self._archive = {member.name: (tar, member) for member in tar if member.isfile()}
        else:
            self._archive = self._cleanup.enter_context(ZipFile(file))
        self._path = path
