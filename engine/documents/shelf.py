"""The folder of drafts: who holds which, and the short list of texts that were removed."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Protocol
from uuid import uuid4

from wordpilot.engine.base.files import remove_partials
from wordpilot.engine.documents import draftfile
from wordpilot.engine.documents.draftfile import Snapshot

RECENT_COUNT = 20  # of long texts, and as many short ones
_LONG_TEXT, _LONG_PREFIX = 100, "long-"
_TICK_SECONDS = 2  # of the coarsest file system's clock


class Claim(Protocol):
    """A hold on the draft at `path`, which ends with its process."""

    path: Path

    def take(self) -> bool: ...

    def release(self) -> None: ...


class Shelf:
    def __init__(self, folder: Path, claim: Callable[[Path], Claim]) -> None:
        self.folder, self.claim = folder, claim
        self._recent = folder / "recent"

    def new_claim(self) -> Claim:
        return self.claim(self.folder / f"{uuid4().hex}.json")

    def drafts(self) -> list[Path]:
        """Give the windows' drafts, newest first."""
        return _newest_first(self.folder)

    def recoverable(self) -> list[Path]:
        """Give the removed texts and the drafts of closed windows, newest first."""
        closed = [path for path in self.drafts() if self._is_free(path)]
        return sorted(closed + _newest_first(self._recent), key=saved_at, reverse=True)

    def add_recent(self, snapshot: Snapshot) -> None:
        """Whoever talks by typing clears all day long, and that must not push a letter out."""
        is_long = len(snapshot.text) >= _LONG_TEXT
        name = _LONG_PREFIX * is_long + hashlib.sha256(snapshot.text.encode()).hexdigest()[:32]
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = self._recent / f"{name}.json"
        draftfile.write(path, replace(snapshot, modified=True))
        self.mark_newest(path)
        others = (each for each in _newest_first(self._recent) if each != path)
        alike = [each for each in others if each.name.startswith(_LONG_PREFIX) == is_long]
        for old in alike[RECENT_COUNT - 1 :]:
            old.unlink(missing_ok=True)

    def mark_newest(self, path: Path) -> None:
        """Dates give the order, but the clock may have been put back."""
        others = (saved_at(each) for each in _newest_first(path.parent) if each != path)
        if (latest := next(others, 0)) >= saved_at(path):
            with suppress(OSError):
                os.utime(path, (latest + _TICK_SECONDS,) * 2)

    def erase(self, path: Path) -> None:
        if self._is_free(path):
            path.unlink(missing_ok=True)

    def erase_all(self) -> None:
        """Leave only the drafts of open windows."""
        self.sweep()
        for path in self.recoverable():
            self.erase(path)

    def sweep(self) -> None:
        """Delete the half-written files that killed windows left, since they hold text too."""
        with suppress(OSError):
            for partial in self.folder.rglob(".*.json.*.part"):
                path = partial.with_name(f"{partial.name.split('.')[1]}.json")
                if self._is_free(path):
                    remove_partials(path)

    def _is_free(self, path: Path) -> bool:
        claim = self.claim(path)
        free = claim.take()
        claim.release()
        return free


def saved_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def _newest_first(folder: Path) -> list[Path]:
    try:
        return sorted(folder.glob("*.json"), key=saved_at, reverse=True)
    except OSError:
        return []
