"""The SQLite file that holds what was learned: locking, upgrading, and damage.

Each change is one transaction on a connection of its own, so any thread or process may make one.
"""

import glob
import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path, PurePath
from sqlite3 import Connection
from typing import TypeVar
from urllib.parse import quote
from weakref import WeakSet, finalize

from wordpilot.engine.base.errors import ProfileError
from wordpilot.engine.personal import schema

Result = TypeVar("Result")

# A key cannot wait for another copy's change; a change can.
_PEEK_SECONDS = 0.02
_LONGEST_PEEK_SECONDS = 1
_WAIT_SECONDS = 60
_CACHE_KB = 64_000
# SQLite checks its own structure. Damage to the values in it shows when they are used.
_FAULTS = (sqlite3.Error, ValueError, TypeError, LookupError, AttributeError, ArithmeticError)
_DAMAGE_CODES = (None, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_STORES: "WeakSet[Store]" = WeakSet()


class Store:
    def __init__(self, path: Path | None, tables: Path | None = None) -> None:
        """Without a `path` it is held in memory. With `tables`, it lasts only while they do."""
        self._path = path
        self._tables = tables
        self._lock = threading.RLock()
        self._peeking = threading.RLock()
        self._peeker: Connection | None = None
        self._peeked: int | None = None
        self._told: set[str] = set()
        self.notices: list[str] = []  # for the user; front ends take them out
        self.changes = 0
        _STORES.add(self)

    @property
    def is_open(self) -> bool:
        return self._peeker is not None

    def peek(self, query: Callable[[Connection], Result], *, again: bool = False) -> Result | None:
        """Read for a prediction, from one thread. Give None if there is nothing to read now.

        To peek `again` reads the same file as last time, with no look for one in its place.
        """
        if self._path:
            with self._peeking:
                return self._peek(query, again)
        # In memory there is one connection, which another thread may be using for a change.
        if not self._lock.acquire(timeout=_PEEK_SECONDS):
            return None
        try:
            return self._peek(query, again)
        finally:
            self._lock.release()

    def _peek(self, query: Callable[[Connection], Result], again: bool) -> Result | None:
        try:
            if self._path and not again and (file := self._file()) != self._peeked:
                self._reopen(file)
            return query(self._peeker) if self._peeker else None
        except ProfileError as error:
            self._tell(str(error))
        except (OSError, *_FAULTS) as error:
            if _code(error) == sqlite3.SQLITE_BUSY or self._explain(error) in self._told:
                return None
            if not self._set_aside_if_damaged():
                self._tell(self._explain(error))
        return None

    def read(self, query: Callable[[Connection], Result]) -> Result | None:
        """Read, waiting for other copies if need be. Give None if nothing was ever stored."""
        is_empty = not self._path.exists() if self._path else not self._peeker
        return None if is_empty else self.change(query)

    def change(
        self, change: Callable[[Connection], Result], *, scrub: bool = False
    ) -> Result | None:
        """Make all of a change or none. With `scrub`, leave no trace of what it deletes.

        A change for a language that has been removed is dropped.
        """
        with self._lock:
            while True:
                try:
                    return self._change(change, scrub)
                except (OSError, *_FAULTS) as error:
                    if self._is_removed():
                        return None
                    if not self._set_aside_if_damaged():
                        raise ProfileError(self._explain(error)) from error

    def scrub(self) -> None:
        self.change(lambda database: None, scrub=True)

    def remove(self) -> None:
        """Delete the file, and any damaged copies of it."""
        if not self._path:
            return
        # Windows cannot delete a file that is open.
        for store in [store for store in _STORES if store._path == self._path]:
            with store._peeking:
                store._reopen(None)
        try:
            self._path.unlink(missing_ok=True)
        except PermissionError:
            # Another process has it open, so it can only be emptied.
            self.change(schema.erase, scrub=True)
        self.remove_damaged_copies()

    def _is_removed(self) -> bool:
        return self._tables is not None and not self._tables.exists()

    def remove_damaged_copies(self) -> None:
        if path := self._path:
            try:
                for copy in path.parent.glob(f"{glob.escape(path.stem)}-damaged-*"):
                    copy.unlink()
            except OSError as error:
                raise ProfileError(self._explain(error)) from error

    def _change(self, change: Callable[[Connection], Result], scrub: bool) -> Result | None:
        if self._path is None:
            if not self._peeker:
                self._peeker = self._connect_for_life(0)
                schema.upgrade(self._peeker, 0)
            return self._transact(self._peeker, change)
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # To open and close a file that is there would drop this process's locks on it.
        with suppress(FileExistsError):
            self._path.touch(0o600, exist_ok=False)
        # Tables are removed before their store, so whichever process comes last deletes it.
        if self._is_removed():
            if not self._path.stat().st_size:
                self._path.unlink()
            return None
        with closing(self._connect(_WAIT_SECONDS)) as database:
            # Readers are then locked out only while the change is committed.
            database.execute("PRAGMA cache_spill = OFF")
            database.execute(f"PRAGMA cache_size = -{_CACHE_KB}")
            database.execute("PRAGMA secure_delete = ON")
            result = self._transact(database, change)
            if scrub:
                # Copies of a row may linger where a page was split.
                database.execute("VACUUM")
            return result

    def _transact(self, database: Connection, change: Callable[[Connection], Result]) -> Result:
        before = database.total_changes
        with database:
            database.execute("BEGIN IMMEDIATE")
            schema.upgrade(database, self._version(database))
            result = change(database)
        self.changes += database.total_changes > before
        return result

    def _reopen(self, file: int | None) -> None:
        if self._peeker:
            self._peeker.close()
        self._peeker = self._peeked = None
        if file is not None:
            with closing(self._connect(_PEEK_SECONDS)) as database:
                is_old = self._version(database) < schema.VERSION
            if is_old:
                self.change(lambda database: None)
            self._peeker, self._peeked = self._connect_for_life(_PEEK_SECONDS), file

    def _connect_for_life(self, patience: float) -> Connection:
        """With `__del__`, the collector could come to the open connection before its store."""
        database = self._connect(patience)
        finalize(self, database.close).atexit = False  # Another thread may still be reading.
        return database

    def _connect(self, patience: float) -> Connection:
        name = f"{file_uri(self._path.absolute())}?mode=rw" if self._path else "file::memory:"
        return sqlite3.connect(
            name, timeout=patience, isolation_level=None, check_same_thread=False, uri=True
        )

    def _version(self, database: Connection) -> int:
        version: int = database.execute("PRAGMA user_version").fetchone()[0]
        if version > schema.VERSION:
            raise ProfileError(
                f"The learned words in {self._path} are from a newer WordPilot. Update WordPilot."
            )
        return version

    def _file(self) -> int | None:
        """Identify the file, which another copy may set aside and start again."""
        try:
            return self._path.stat().st_ino if self._path else None
        except FileNotFoundError:
            return None

    def _set_aside_if_damaged(self) -> bool:
        """A failure alone is no proof: its cause may be the change, the disk or another copy."""
        if not (self._path and self._is_damaged()):
            return False
        kept = self._path.with_stem(f"{self._path.stem}-damaged-{datetime.now():%Y%m%d-%H%M%S-%f}")
        # The wait is limited because a peek may itself be waiting to make a change.
        if not self._peeking.acquire(timeout=_LONGEST_PEEK_SECONDS):
            return False
        try:
            self._reopen(None)  # Windows cannot rename a file that is open.
            self._path.rename(kept)
        except OSError:
            return False
        finally:
            self._peeking.release()
        self._tell(
            f"The learned words were damaged, so learning starts afresh. They are in {kept}."
        )
        return True

    def _is_damaged(self) -> bool:
        try:
            with closing(self._connect(_PEEK_SECONDS)) as database:
                database.execute("BEGIN")
                schema.check(database)
        except _FAULTS as error:
            return _code(error) in _DAMAGE_CODES
        return False

    def _explain(self, error: Exception) -> str:
        # Only the system's and SQLite's own messages are sure not to quote the writer's words.
        reason = getattr(error, "strerror", None) or (
            error if _code(error) else type(error).__name__
        )
        return f"Cannot use the learned words{f' in {self._path}' if self._path else ''}: {reason}."

    def _tell(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self.notices.append(notice)


def file_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, which is where `as_uri` puts a Windows share's server."""
    name = path.as_posix()
    return f"file://{'' if name.startswith('/') else '/'}{quote(os.fsencode(name), safe='/:')}"


def _code(error: Exception) -> int | None:
    code = getattr(error, "sqlite_errorcode", None)
    return None if code is None else code & 0xFF
