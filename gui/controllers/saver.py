"""Save the text, and let it go only once it is kept or the writer has said so."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from wordpilot.engine.base.errors import DocumentError, EncodingError
from wordpilot.engine.documents.textfile import TextFile
from wordpilot.engine.documents.wordfile import WordFile, saved_as
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.draft import Draft
from wordpilot.gui.controllers.private import PrivateMode
from wordpilot.gui.page import Page
from wordpilot.gui.widgets.paper import uses_a4
from wordpilot.gui.widgets.paths import choose_output
from wordpilot.gui.widgets.question import ask
from wordpilot.gui.widgets.turns import in_turn, turns

KINDS = "All files (*);;Text files (*.txt *.md);;Documents (*.docx *.odt)"
_SAVED_KINDS = "Text files (*.txt *.md);;Word documents (*.docx);;All files (*)"
HOW_TO_CHOOSE = "File › Reopen as shows other readings."
_RECENT_COUNT = 9


class Saver(Controller):
    saving = Signal()

    def __init__(self, draft: Draft, private: PrivateMode, page: Page) -> None:
        super().__init__(page)
        self.draft, self.private, self._page = draft, private, page
        self._editor, self._notice, self._settings = page.editor, page.notice, page.settings

    @in_turn
    def save(self) -> bool:
        file = self.draft.file
        if file is None:
            return bool(self.save_as())
        if os.path.lexists(file.path) and turns.wait(file.is_changed):
            question = (
                f"Another program has changed {file.path.name}. Saving would undo its changes."
            )
            choice = ask(self._page, question, "Save &as…", "&Overwrite")
            if choice != "&Overwrite":
                return bool(choice and self.save_as())
        return self._write(file, file.path)

    @in_turn
    def save_as(self) -> bool:
        path = choose_output(self._page, "Save as", self.present_path, _SAVED_KINDS)
        if path is None:
            return False
        return self._write(saved_as(path, self.draft.file), path)

    def may_replace(self, question: str = "") -> bool:
        """Offer to save a text that is in no file, and tell whether it may go."""
        if not self.draft.is_unsaved:
            return True
        file = self.draft.file
        question = (
            question
            or f"Save {f'your changes to {file.path.name}' if file else 'this text'} first?"
        )
        choice = ask(self._page, question, "&Save", "&Don't save")
        return bool(self.save() if choice == "&Save" else choice)

    def keep_text(self) -> bool:
        """Write the draft now, and tell whether the text would outlast the window."""
        draft, private = self.draft, self.private
        if draft.is_closed or (private.may_store and draft.save()):
            return True
        is_in_draft = private.is_on and not (private.holds_private_text or draft.is_failing)
        return is_in_draft or not draft.is_unsaved

    def may_close(self) -> bool:
        if turns.is_waiting:
            turns.take(self._page.window().close)
            return False
        if self.private.holds_private_text:
            question = "No draft is kept of private text. Save it to a file?"
        else:
            question = "No draft of your text could be kept. Save it to a file?"
        return self.keep_text() or self.may_replace(question)

    @property
    def present_path(self) -> Path:
        return self.draft.file.path if self.draft.file else Path.home() / "Untitled.txt"

    def _write(self, file: TextFile, path: Path) -> bool:
        if isinstance(file, WordFile):
            file = replace(file, on_a4=uses_a4())
        # After a kill, a draft that was older than its file would pass for another version.
        self.draft.save(may_wait=True)
        self.saving.emit()
        revision = self._editor.document().revision()
        try:
            saved = self._save_with_consent(file, self._editor.whole_text(), path)
        except DocumentError as error:
            self._notice.offer(
                f"{error} Your text is still here.", "Save as…", self.save_as, lasts=True
            )
            return False
        if saved:
            # A screen reader, say, may have edited the text meanwhile.
            self.draft.note_saved(saved, modified=self._editor.document().revision() != revision)
            self._notice.withdraw_offers()
            self._remember(path)
            self.said.emit("Saved.")
        return bool(saved)

    def _save_with_consent(self, file: TextFile, text: str, path: Path) -> TextFile | None:
        try:
            if risk := turns.wait(partial(file.risk, text)):
                if not ask(self._page, f"{risk} {HOW_TO_CHOOSE}", "&Save", cautious=True):
                    return None
                file = replace(file, is_guess=False)
            return turns.wait(partial(file.save, text, path))
        except EncodingError as error:
            question = f"{error} UTF-8 has every character, but some old programs misread it."
            if doubt := file.doubt(text):
                question += f"\n\n{doubt} UTF-8 would keep it so for good. {HOW_TO_CHOOSE}"
            agreed = ask(self._page, question, "Save as &UTF-8", cautious=bool(doubt))
            return turns.wait(partial(file.save, text, path, as_utf8=True)) if agreed else None

    def _remember(self, path: Path) -> None:
        def with_path() -> list[str]:
            others = [name for name in self._settings.recent_files if name != str(path)]
            return [str(path), *others][:_RECENT_COUNT]

        if self.private.may_store and self._settings.recent_files[:1] != [str(path)]:
            self._settings.update("recent_files", with_path)
