"""Keep the editor's text on disk, so that it is back after a quit or a crash."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from os.path import realpath
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, Signal, Slot

from wordpilot.engine.base.errors import DocumentError
from wordpilot.engine.documents import draftfile
from wordpilot.engine.documents.about import About
from wordpilot.engine.documents.draftfile import Change, Snapshot, Units
from wordpilot.engine.documents.shelf import Shelf
from wordpilot.engine.documents.textfile import TextFile
from wordpilot.gui.editor import document
from wordpilot.gui.editor.bounds import Bounds
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.widgets.turns import turns

_DELAY_MS = 500
_RETRY_MS = 5000
# A longer text is saved by its changes, until they outweigh it.
_SHORT = 20_000
_LINE_COST = 60
# One edit that removes this much, and most of the text, counts as a Clear.
_BIG_LOSS = 100


class Draft(QObject):
    attached = Signal(object)  # the TextFile that the text belongs to, or None
    about_loaded = Signal()
    unreadable = Signal(str)
    failing = Signal(str)  # why no draft can be kept, or nothing once one is
    _attempted = Signal(str)  # from the writer's thread: what failed, or nothing

    def __init__(self, editor: Editor, shelf: Shelf, parent: QObject) -> None:
        super().__init__(parent)
        self.shelf = shelf
        self.file: TextFile | None = None
        self.about = About()
        self._has_bookmark = False  # on disk, with the present file and topic
        self._editor = editor
        self._bounds = Bounds(editor)
        self._claim = shelf.new_claim()
        self._text = Units()  # Qt reports a removal only when the text has gone.
        self._changes: list[Change] = []
        self._room = 0  # for changes on disk, before the whole text is written again
        self._paused = self.is_loading = self.is_closed = False
        self._failure = ""
        # A slow disk must not hold up typing.
        self._writer = ThreadPoolExecutor(1, "draft")
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._submit)
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._submit)
        self._attempted.connect(self._report)
        editor.document().contentsChange.connect(self._follow)
        editor.cursorPositionChanged.connect(self._save_soon)

    @property
    def is_unsaved(self) -> bool:
        """Tell whether the text is in no file of the user's."""
        return self._editor.document().isModified() if self.file else bool(self._text)

    @property
    def is_failing(self) -> bool:
        return bool(self._failure)

    def take_over(self, wanted: Path | None = None) -> Snapshot | None:
        """Claim the newest draft that no window has open: of the file `wanted`, if given."""
        self.shelf.sweep()
        for claim in map(self.shelf.claim, self.shelf.drafts()):
            if not claim.take():
                continue
            try:
                snapshot = draftfile.read(claim.path)
            except DocumentError as error:
                self.unreadable.emit(str(error))
            else:
                file = snapshot.file
                if wanted is None or (file and realpath(file.path) == realpath(wanted)):
                    self._claim = claim
                    return snapshot
                is_copy = (
                    file and not snapshot.modified and not (snapshot.text and file.is_changed())
                )
                if is_copy and not snapshot.about:
                    # Each file that was ever opened would otherwise leave a draft here.
                    with suppress(OSError):
                        claim.path.unlink()
            claim.release()
        return None

    def load(self, snapshot: Snapshot) -> None:
        """Start on another text. An unsaved one goes to the recent drafts."""
        if self.is_unsaved:
            self.set_aside()
        self.is_loading = True
        with self._bounds.loading(snapshot.text):
            self._editor.setPlainText(snapshot.text)
        self.is_loading = False
        self._editor.select(snapshot.cursor, snapshot.cursor)
        # A file has no topic of its own, so to open one leaves the present topic.
        if snapshot.about or not snapshot.file:
            self.about = snapshot.about
            self.about_loaded.emit()
        self.attach(snapshot.file, modified=snapshot.modified)

    def set_about(self, about: About) -> None:
        self.about, self._room, self._has_bookmark = about, 0, False
        self._save_soon()

    def attach(self, file: TextFile | None, *, modified: bool = False) -> None:
        self.file = file
        self._editor.document().setModified(modified)
        self._room, self._has_bookmark = 0, False
        self._save_soon()
        self.attached.emit(file)

    def note_saved(self, file: TextFile, *, modified: bool) -> None:
        self.attach(file, modified=modified)
        if self._paused:
            self._writer.submit(self._attempt, partial(self._retire_stored, file.path)).result()
        else:
            self._submit()

    def drop_earlier(self) -> None:
        """Leave nothing on disk but the text as it is now, and in a pause not even that."""
        if self._paused:
            self._writer.submit(self._attempt, partial(self._write, Snapshot())).result()
        else:
            self.save()

    def set_aside(self) -> None:
        """Add the text to the recent drafts."""
        if not self._paused and (snapshot := self._snapshot()).text.strip():
            self._writer.submit(self._attempt, partial(self._add_recent, snapshot))

    def save(self, *, may_wait: bool = False) -> bool:
        """Write the draft whole and at once, and tell whether the text is now in it."""
        self._room, self._has_bookmark = 0, False
        result = self._submit().result
        saved = turns.wait(result) if may_wait else result()
        # A failure is reported now, or it would cover whatever the caller says next.
        QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)
        return saved

    def pause(self) -> None:
        """Leave the draft on disk as it is."""
        self._paused = True

    def resume(self) -> None:
        if self._paused:
            self._paused, self._room, self._has_bookmark = False, 0, False
            self._writer.submit(self._attempt, partial(self._set_stored_aside, self._text.text()))
            self._save_soon()

    def close(self) -> None:
        self._paused = self.is_closed = True
        self._writer.submit(lambda: self._claim.release()).result()

    @Slot(int, int, int)
    def _follow(self, position: int, removed: int, added: int) -> None:
        # Qt's counts may take in the end of the document, so only the lengths are trusted.
        length = self._editor.document().characterCount() - 1
        end = min(position + added, length)
        loss = self._text.length - length
        if loss >= max(_BIG_LOSS, length) and not self.is_loading:
            self.set_aside()
        text = document.read(self._editor.document(), position, end)
        change = (position, end - position + loss, text)
        if document.qt_length(text) == end - position:
            self._text.apply(change)
        else:
            # Half of an emoji, which some input methods send apart, cannot be read from Qt.
            self._text, self._room = Units(self._editor.toPlainText()), 0
        self._room -= len(text) + _LINE_COST
        if self._room > 0 and not self._paused:
            self._changes.append(change)
        self._save_soon()

    @Slot()
    def _save_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    @Slot(str)
    def _report(self, failure: str) -> None:
        """Say whether writing fails, and keep trying if so."""
        if failure:
            self._retry.start()
        self.failing.emit(failure)

    def _snapshot(self) -> Snapshot:
        cursor = self._editor.textCursor().position()
        modified = self._editor.document().isModified()
        return Snapshot(self._text.text(), cursor, self.file, modified, self.about)

    @Slot()
    def _submit(self) -> Future[bool]:
        if self._editor.is_mid_edit:
            self._timer.start()  # Half of an edit must never pass for the text.
            return self._writer.submit(bool)
        self._timer.stop()
        changes, self._changes = self._changes, []
        if self._paused:
            return self._writer.submit(bool)
        if self.file and not self.is_unsaved:
            return self._writer.submit(self._attempt, self._bookmarking())
        self._has_bookmark = False
        if self._room > 0 and not self._failure:
            self._room -= _LINE_COST
            state = self._editor.textCursor().position(), self._editor.document().isModified()
            return self._writer.submit(self._attempt, partial(self._append, changes, *state))
        length = self._text.length + len(self.about)
        self._room = length if length > _SHORT else 0
        return self._writer.submit(self._attempt, partial(self._write, self._snapshot()))

    def _bookmarking(self) -> Callable[[], None]:
        """A long topic is not written again for each move of the cursor."""
        self._room, cursor = 0, self._editor.textCursor().position()
        if self._has_bookmark and len(self.about) > _SHORT and not self._failure:
            return partial(self._append, [], cursor, False)
        self._has_bookmark = True
        return partial(self._write, Snapshot("", cursor, self.file, about=self.about))

    # The rest runs on the writer's thread.

    def _attempt(self, job: Callable[[], None]) -> bool:
        try:
            job()
        except OSError as error:
            self._failure = (
                f"No draft can be kept in {self.shelf.folder}: {error.strerror}. "
                "Save your text somewhere else."
            )
            self._attempted.emit(self._failure)
            return False
        return True

    def _write(self, snapshot: Snapshot) -> None:
        if snapshot.text or snapshot.file or snapshot.about:
            self.shelf.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._claim.take()
            draftfile.write(self._claim.path, snapshot)
            self.shelf.mark_newest(self._claim.path)
            self._attempted.emit("")
        elif self._claim.path.exists():
            self._claim.path.unlink()
        self._failure = ""

    def _append(self, changes: list[Change], cursor: int, modified: bool) -> None:
        if not self._failure:
            draftfile.append(self._claim.path, changes, cursor, modified)
            self.shelf.mark_newest(self._claim.path)

    def _add_recent(self, snapshot: Snapshot) -> None:
        try:
            self.shelf.add_recent(snapshot)
        except OSError:
            # The draft that is on disk has the only copy. Leave it there, and start another.
            self._claim.release()
            self._claim = self.shelf.new_claim()
            raise

    def _set_stored_aside(self, text: str) -> None:
        with suppress(DocumentError):
            stored = draftfile.read(self._claim.path)
            if stored.text not in ("", text) and (stored.modified or not stored.file):
                self._add_recent(stored)

    def _retire_stored(self, saved: Path) -> None:
        """The draft from before the pause must not come back in place of the saved text."""
        self._set_stored_aside("")
        with suppress(DocumentError):
            stored = draftfile.read(self._claim.path)
            is_same = stored.file and realpath(stored.file.path) == realpath(saved)
            # Nothing of the private text is noted: not its file's name, digest or cursor.
            self._write(replace(stored, text="", modified=False) if is_same else Snapshot())
