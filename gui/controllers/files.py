"""New, Open, Save and their kin. None of them drops text without asking."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal, Slot
from PySide6.QtWidgets import QWidget

from wordpilot.engine.base.errors import DocumentError, EncodingError, FormatError
from wordpilot.engine.documents import charset
from wordpilot.engine.documents.draftfile import Snapshot
from wordpilot.engine.documents.textfile import TextFile, read_bytes
from wordpilot.gui.controllers.draft import Draft
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.banner import Notice
from wordpilot.gui.widgets.paths import choose_input, choose_output
from wordpilot.gui.widgets.question import ask

# Another program's save may come in several steps.
_SETTLE_MS = 300
_KINDS = "All files (*);;Text files (*.txt *.md)"
_HOW_TO_CHOOSE = "File › Reopen as shows other readings."


class Files(QObject):
    used = Signal(object)  # the Path of a file that was opened or saved
    saving = Signal()
    said = Signal(str)
    attached = Signal(object)  # the TextFile that the text belongs to, or None

    def __init__(
        self, editor: Editor, draft: Draft, notice: Notice, settings: Settings, window: QWidget
    ) -> None:
        super().__init__(window)
        self._editor, self._draft, self._notice, self._window = editor, draft, notice, window
        self._settings = settings
        self._warnings: list[str] = []  # that a save or another text makes untrue
        self._watcher = QFileSystemWatcher(self)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._check_file)
        self._watcher.fileChanged.connect(self._check_soon)
        editor.modificationChanged.connect(self._show_title)
        editor.refused.connect(self._tell_refusal)

    def start(self, path: Path | None, encoding: str | None = None) -> None:
        """Bring back the last text, or that of `path`, which need not exist yet."""
        path = path and path.absolute()
        snapshot = self._draft.take_over(path)
        if snapshot and not snapshot.is_bookmark:
            self._draft.load(snapshot)
            self._catch_up()
        elif snapshot and not (path and (encoding or not os.path.lexists(path))):
            self._follow_bookmark(snapshot)
        elif path and not os.path.lexists(path):
            self._load(Snapshot(file=TextFile.new(path, encoding)))
        elif path:
            self.open(path, encoding)
        if path and (file := self._draft.file) and snapshot:
            self.used.emit(path)
            if encoding and file.encoding != TextFile.new(path, encoding).encoding:
                self._offer(
                    f"Your unsaved changes to {path.name} are in {charset.title(file.encoding)}.",
                    f"Reopen as {charset.title(encoding)}",
                    partial(self.open, path, encoding, as_text=True),
                )
        self._track()

    def new(self) -> None:
        if self.may_replace():
            self._load(Snapshot())

    def choose_and_open(self) -> None:
        if path := choose_input(self._window, "Open", self._present_path().parent, _KINDS):
            self.open(path)

    @Slot(object)
    def open(self, path: Path, encoding: str | None = None, *, as_text: bool = False) -> None:
        # A text that was saved here opens again, whatever it looks like.
        as_text |= str(path) in self._settings.recent_files
        read = partial(TextFile.open, path, encoding, as_text=as_text)
        anyway = partial(self.open, path, encoding, as_text=True)
        # A file that cannot be opened is refused before any question, but the answer may save it.
        asks = self._draft.is_unsaved
        opened = self._read(read, anyway)
        if opened and asks:
            opened = self._read(read, anyway) if self.may_replace() else None
        if opened:
            self._load(opened)
            self._tell_doubt(opened)
            self.used.emit(path)

    def reopen_as(self) -> None:
        from wordpilot.gui.dialogs.encodings import choose_encoding

        if not (file := self._draft.file):
            return
        try:
            data = read_bytes(file.path)
        except DocumentError as error:
            self._offer(str(error))
            return
        if encoding := choose_encoding(self._window, file, data):
            if encoding == file.encoding:
                self._draft.attach(replace(file, is_guess=False), modified=self._draft.is_unsaved)
                self._withdraw()
                self._check_file()
            else:
                self.open(file.path, encoding, as_text=True)

    def recover(self, snapshot: Snapshot) -> bool:
        if not self.may_replace():
            return False
        file, present = snapshot.file, self._draft.file
        if file and present and file.path == present.path:
            file = present  # This window may have saved it since.
        self._load(replace(snapshot, file=file, modified=True))
        self._check_file()
        return True

    def save(self) -> bool:
        file = self._draft.file
        if file is None:
            return self.save_as()
        if os.path.lexists(file.path) and file.is_changed():
            question = (
                f"Another program has changed {file.path.name}. Saving would undo its changes."
            )
            choice = ask(self._window, question, "Save &as…", "&Overwrite")
            if choice != "&Overwrite":
                return bool(choice) and self.save_as()
        return self._write(file, file.path)

    def save_as(self) -> bool:
        path = choose_output(self._window, "Save as", self._present_path(), _KINDS)
        if path is None:
            return False
        return self._write(self._draft.file or TextFile(path), path)

    def may_replace(self, question: str = "") -> bool:
        """Offer to save a text that is in no file, and tell whether it may go."""
        if not self._draft.is_unsaved:
            return True
        file = self._draft.file
        question = (
            question
            or f"Save {f'your changes to {file.path.name}' if file else 'this text'} first?"
        )
        choice = ask(self._window, question, "&Save", "&Don't save")
        return self.save() if choice == "&Save" else bool(choice)

    def _present_path(self) -> Path:
        return self._draft.file.path if self._draft.file else Path.home() / "Untitled.txt"

    def _read(
        self, read: Callable[[], tuple[TextFile, str]], anyway: Callable[[], None] | None = None
    ) -> Snapshot | None:
        try:
            file, text = read()
        except FormatError as error:
            self._offer(str(error), "Open it as text", anyway)
        except DocumentError as error:
            self._offer(str(error))
        else:
            return Snapshot(text, 0, file)
        return None

    def _write(self, file: TextFile, path: Path) -> bool:
        # After a kill, a draft that was older than its file would pass for another version.
        self._draft.save()
        self.saving.emit()
        try:
            saved = self._save_with_consent(file, self._editor.toPlainText(), path)
        except DocumentError as error:
            self._offer(f"{error} Your text is still here.", "Save as…", self.save_as, lasts=True)
            return False
        if saved:
            self._draft.note_saved(saved)
            self._withdraw()
            self._track()
            self.used.emit(path)
            self.said.emit("Saved.")
        return bool(saved)

    def _save_with_consent(self, file: TextFile, text: str, path: Path) -> TextFile | None:
        try:
            if risk := file.risk(text):
                if not ask(self._window, f"{risk} {_HOW_TO_CHOOSE}", "&Save", cautious=True):
                    return None
                file = replace(file, is_guess=False)
            return file.save(text, path)
        except EncodingError as error:
            question = f"{error} UTF-8 has every character, but some old programs misread it."
            if doubt := file.doubt(text):
                question += f"\n\n{doubt} UTF-8 would keep it so for good. {_HOW_TO_CHOOSE}"
            agreed = ask(self._window, question, "Save as &UTF-8", cautious=bool(doubt))
            return file.save(text, path, as_utf8=True) if agreed else None

    def _load(self, snapshot: Snapshot) -> None:
        self._draft.load(snapshot)
        self._withdraw()
        self._track()

    def _tell_doubt(self, opened: Snapshot) -> None:
        if opened.file and (doubt := opened.file.doubt(opened.text)):
            self._offer(f"{doubt} {_HOW_TO_CHOOSE}", "Reopen as…", self.reopen_as)

    def _follow_bookmark(self, bookmark: Snapshot) -> None:
        file = bookmark.file
        if file and not (file.digest or os.path.lexists(file.path)):
            self._load(bookmark)  # It has yet to be made.
        elif file and (opened := self._read(file.reopen)):
            self._load(replace(opened, cursor=bookmark.cursor))
            if opened.file != file:
                self._tell_doubt(opened)

    def _catch_up(self) -> None:
        """Follow a file that changed while the window was closed, unless that would drop text."""
        file = self._draft.file
        if file and file.is_changed():
            with suppress(DocumentError):
                file, text = file.reopen()
                if not self._draft.is_unsaved or text == self._editor.toPlainText():
                    self._draft.attach(file)
                    self._load(opened := Snapshot(text, self._editor.textCursor().position(), file))
                    self._tell_doubt(opened)
            self._check_file()

    def _track(self) -> None:
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        if self._draft.file and os.path.lexists(self._draft.file.path):
            self._watcher.addPath(str(self._draft.file.path))
        self._show_title()
        self.attached.emit(self._draft.file)

    @Slot()
    def _check_soon(self) -> None:
        self._settle.start()

    @Slot()
    def _check_file(self) -> None:
        self._track()  # A file that was replaced is no longer watched.
        file = self._draft.file
        if not (file and file.is_changed()):
            return
        self._draft.attach(file, modified=True)
        there = os.path.lexists(file.path)
        message = (
            f"Another program has {'changed' if there else 'moved or removed'} {file.path.name}. "
            "Your text here is as you left it."
        )
        self._withdraw()
        if there:
            self._offer(message, "Load its version", self._reload, lasts=True)
        else:
            self._offer(message, "Save it again", self.save, lasts=True)

    def _reload(self) -> None:
        question = "Save your own version under another name first?"
        if not (file := self._draft.file):
            return
        choice = ask(self._window, question, "Save &as…", "&Don't save")
        if (choice == "&Don't save" or (choice and self.save_as())) and (
            opened := self._read(file.reopen)
        ):
            self._load(opened)
            self._tell_doubt(opened)

    def _offer(
        self,
        message: str,
        label: str = "",
        remedy: Callable[[], object] | None = None,
        *,
        lasts: bool = False,
    ) -> None:
        self._warnings.append(message)
        self._notice.offer(message, label, remedy, lasts=lasts)

    @Slot(str)
    def _tell_refusal(self, message: str) -> None:
        self._offer(message)

    def _withdraw(self) -> None:
        for message in self._warnings:
            self._notice.withdraw(message)
        self._warnings = []

    @Slot()
    def _show_title(self) -> None:
        title = "WordPilot"
        if file := self._draft.file:
            # Qt takes one [*] for its own mark, and two for the text.
            name = file.path.name.replace("[*]", "[*][*]")
            title = f"{name}{' (unsaved)' * self._draft.is_unsaved} – {title}"
        self._window.setWindowTitle(title)
