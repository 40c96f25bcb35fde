"""Put another text in the editor: a new one, a file, or a draft. None drops text unasked."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Slot

from wordpilot.engine.base.errors import DocumentError, FormatError
from wordpilot.engine.corpus.opening import open_file, reopen_file
from wordpilot.engine.documents import charset
from wordpilot.engine.documents.draftfile import Snapshot
from wordpilot.engine.documents.textfile import TextFile, read_bytes
from wordpilot.engine.documents.wordfile import saved_as
from wordpilot.gui.controllers.draft import Draft
from wordpilot.gui.controllers.private import PrivateMode
from wordpilot.gui.controllers.saver import HOW_TO_CHOOSE, KINDS, Saver
from wordpilot.gui.controllers.watcher import Watcher
from wordpilot.gui.page import Page
from wordpilot.gui.widgets.paths import choose_input, choose_output
from wordpilot.gui.widgets.question import ask
from wordpilot.gui.widgets.turns import in_turn, turns


class Files(Saver):
    def __init__(self, draft: Draft, private: PrivateMode, page: Page) -> None:
        super().__init__(draft, private, page)
        Watcher(draft).touched.connect(self._check_file)
        draft.attached.connect(self._show_title)
        page.editor.modificationChanged.connect(self._show_title)
        # The other program waits until the drop is over, so no question may be asked during it.
        page.editor.file_dropped.connect(self.open, Qt.ConnectionType.QueuedConnection)

    def start(self, path: Path | None, encoding: str | None = None) -> None:
        """Bring back the last text, or that of `path`, which need not exist yet."""
        path = path and path.absolute()
        snapshot = self.draft.take_over(path)
        if snapshot and not snapshot.is_bookmark:
            self.draft.load(snapshot)
            self._catch_up()
        elif snapshot and not (path and (encoding or not os.path.lexists(path))):
            self._follow_bookmark(snapshot)
        elif path and not os.path.lexists(path):
            self._load(Snapshot(file=saved_as(path, TextFile.new(path, encoding))))
        elif path:
            self.open(path, encoding)
        if path and (file := self.draft.file) and snapshot:
            self._remember(path)
            if encoding and file.encoding != TextFile.new(path, encoding).encoding:
                self._notice.offer(
                    f"Your unsaved changes to {path.name} are in {charset.title(file.encoding)}.",
                    f"Reopen as {charset.title(encoding)}",
                    partial(self._reopen, encoding),
                )
        if path is None and self.draft.is_unsaved:
            self.private.accept_text()
        self.draft.attached.emit(self.draft.file)

    @in_turn
    def new(self) -> None:
        if self.may_replace():
            self._load(Snapshot())

    @in_turn
    def choose_and_open(self) -> None:
        if path := choose_input(self._page, "Open", self.present_path.parent, KINDS):
            self.open(path)

    @Slot(object)
    @in_turn
    def open(self, path: Path, encoding: str | None = None, *, as_text: bool = False) -> None:
        # A text that was saved here opens again, whatever it looks like.
        as_text |= str(path) in self._settings.recent_files
        read = partial(open_file, path, encoding, as_text=as_text)
        anyway = partial(self.open, path, encoding, as_text=True)
        # A file that cannot be opened is refused before any question, but the answer may save it.
        opened = self._read(read, anyway)
        if opened and opened.file and self.draft.is_unsaved:
            if not self.may_replace():
                return
            if opened.file.is_changed():
                opened = self._read(read, anyway)
        if opened:
            self._load(opened)
            self._tell_doubt(opened)
            self._remember(path)

    @in_turn
    def reopen_as(self) -> None:
        from wordpilot.gui.widgets.encodings import choose_encoding

        if not (file := self.draft.file):
            return
        try:
            data = read_bytes(file.path)
        except DocumentError as error:
            self._notice.offer(str(error))
            return
        if encoding := choose_encoding(self._page, file.path.name, data, file.encoding, "Reopen"):
            if encoding == file.encoding:
                self.draft.attach(replace(file, is_guess=False), modified=self.draft.is_unsaved)
                self._notice.withdraw_offers()
                self._check_file()
            else:
                self._reopen(encoding)

    @in_turn
    def _reopen(self, encoding: str) -> None:
        """The text is a misreading, so it is never saved over its file. Only its edits stay."""
        from wordpilot.engine.documents.rereading import carry_edits

        file = self.draft.file
        opened = file and self._read(partial(TextFile.open, file.path, encoding, as_text=True))
        if not (file and opened and opened.file):
            return
        text, is_private = None, self.private.holds_private_text
        if self.draft.is_unsaved:
            if not file.is_changed() and (old := self._read(file.reopen)):
                readings = old.text, file.encoding, opened.text, opened.file.encoding
                text = turns.wait(partial(carry_edits, self._editor.whole_text(), *readings))
            if text is None and not self._may_drop_edits(file.path, encoding):
                return
        self._load(opened if text is None else replace(opened, text=text, modified=True))
        if text is not None and is_private:
            self.private.hold_text()
        self._tell_doubt(opened)

    def _may_drop_edits(self, path: Path, encoding: str) -> bool:
        question = (
            f"Your changes cannot be carried over to {charset.title(encoding)}. "
            "Save a copy of the text as it is here first?"
        )
        choice = ask(self._page, question, "Save a &copy…", "&Don't save")
        if choice != "Save a &copy…":
            return bool(choice)
        copy = choose_output(self._page, "Save a copy", path.with_stem(f"{path.stem} copy"), KINDS)
        if copy and os.path.realpath(copy) == os.path.realpath(path):
            self._notice.offer("The copy needs another name. Nothing was changed.")
            return False
        return bool(copy and self._write(saved_as(copy, None), copy))

    @in_turn
    def recover(self, snapshot: Snapshot) -> bool:
        if not self.may_replace():
            return False
        file, present = snapshot.file, self.draft.file
        if file and present and file.path == present.path:
            file = present  # This window may have saved it since.
        self._load(replace(snapshot, file=file, modified=True))
        self._check_file()
        return True

    def _read(
        self, read: Callable[[], tuple[TextFile, str]], anyway: Callable[[], None] | None = None
    ) -> Snapshot | None:
        try:
            file, text = turns.wait(read)
        except FormatError as error:
            self._notice.offer(str(error), "Open it as text", anyway)
        except DocumentError as error:
            self._notice.offer(str(error))
        else:
            return Snapshot(text, 0, file, modified=not file.digest)
        return None

    def _load(self, snapshot: Snapshot) -> None:
        self.draft.load(snapshot)
        self._notice.withdraw_offers()

    def _tell_doubt(self, opened: Snapshot) -> None:
        if opened.file and (doubt := opened.file.doubt(opened.text)):
            self._notice.offer(f"{doubt} {HOW_TO_CHOOSE}", "Reopen as…", self.reopen_as)
        elif opened.file and not opened.file.digest:
            self._notice.offer(
                "This is the document's text, without its formatting or pictures. "
                f"Save makes {opened.file.path.name}, and leaves the original as it is."
            )

    def _follow_bookmark(self, bookmark: Snapshot) -> None:
        file = bookmark.file
        if file and not (file.digest or os.path.lexists(file.path)):
            self._load(bookmark)  # It has yet to be made.
        elif file and (opened := self._read(partial(reopen_file, file))):
            self._load(replace(opened, cursor=bookmark.cursor, about=bookmark.about))
            if opened.file != file:
                self._tell_doubt(opened)

    def _catch_up(self) -> None:
        """Follow a file that changed while the window was closed, unless that would drop text."""
        file = self.draft.file
        if file and file.is_changed():
            with suppress(DocumentError):
                file, text = file.reopen()
                if not self.draft.is_unsaved or text == self._editor.toPlainText():
                    self.draft.attach(file)
                    self._load(opened := Snapshot(text, self._editor.textCursor().position(), file))
                    self._tell_doubt(opened)
            self._check_file()

    @Slot()
    @in_turn
    def _check_file(self) -> None:
        file = self.draft.file
        if not (file and file.is_changed()):
            return
        self.draft.attach(file, modified=True)
        there = os.path.lexists(file.path)
        message = (
            f"Another program has {'changed' if there else 'moved or removed'} {file.path.name}. "
            "Your text here is as you left it."
        )
        self._notice.withdraw_offers()
        if there:
            self._notice.offer(message, "Load its version", self._reload, lasts=True)
        else:
            self._notice.offer(message, "Save it again", self.save, lasts=True)

    @in_turn
    def _reload(self) -> None:
        question = "Save your own version under another name first?"
        if not (file := self.draft.file):
            return
        choice = ask(self._page, question, "Save &as…", "&Don't save")
        if (choice == "&Don't save" or (choice and self.save_as())) and (
            opened := self._read(partial(reopen_file, file))
        ):
            self._load(opened)
            self._tell_doubt(opened)

    @Slot()
    def _show_title(self) -> None:
        if self.draft.is_loading:
            return
        title = "WordPilot"
        if file := self.draft.file:
            # Qt takes one [*] for its own mark, and two for the text.
            name = file.path.name.replace("[*]", "[*][*]")
            title = f"{name}{' (unsaved)' * self.draft.is_unsaved} – {title}"
        self._page.window().setWindowTitle(title)
