"""Private mode: what is written in it reaches the disk only if the user says so."""

from PySide6.QtCore import Signal, Slot

from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.draft import Draft
from wordpilot.gui.page import Page

_ON = "Private mode is on. Drafts and learning are paused."
_ON_HERE = "Private mode is still on in this window, but off elsewhere."
_HELD = "This text has parts from private mode, so drafts and learning are still paused."


class PrivateMode(Controller):
    toggled = Signal(bool)
    may_store_changed = Signal(bool)

    def __init__(self, draft: Draft, page: Page) -> None:
        super().__init__(page)
        self._document, self._draft = page.editor.document(), draft
        self._settings, self._banner = page.settings, page.private_bar
        self.is_on = self._settings.private
        self.holds_private_text = self.holds_private_about = False
        self._could_store = True
        # Undoing to before this step brings private text back.
        self._clean_from = 0
        self._document.contentsChange.connect(self._note_edit)
        self._settings.changed.connect(self._follow_setting)
        self._banner.yes.clicked.connect(self._accept_all)
        self._banner.no.clicked.connect(self._turn_off)
        self._show()

    @property
    def may_store(self) -> bool:
        """False while the mode is on, and after it for as long as the text has parts from it."""
        return not (self.is_on or self.holds_private_text or self.holds_private_about)

    def accept_text(self) -> None:
        """Take the present text as not private: it came from the draft, or the user said so."""
        self.holds_private_text, self._clean_from = False, 0
        self._show()

    def hold_text(self) -> None:
        """The present text was made from one that had private parts."""
        self.holds_private_text = True
        self._show()

    def hold_about(self, *, holds: bool) -> None:
        """What the text is about has parts from private mode, or has them no more."""
        self.hold()
        if holds != self.holds_private_about:
            self.holds_private_about = holds
            self._show()

    def forget_earlier(self) -> None:
        """Undo has been emptied, and so has the draft if it is paused."""
        self._clean_from = 0
        self.holds_private_text = not (self.may_store or self._document.isEmpty())
        self._show()

    def hold(self) -> None:
        """A window in which the mode was asked for or used leaves it only when told to there."""
        if self.is_on:
            self._settings.held.add("private")

    @Slot(str)
    def _follow_setting(self, name: str) -> None:
        if name != "private":
            return
        toggles = self._settings.private != self.is_on
        if toggles:
            self._draft.save()  # What was written before the mode is kept as usual.
            self.is_on = self._settings.private
            self._settings.held.discard("private")
            self._release_if_gone()
        self._show()
        if toggles:
            self.toggled.emit(self.is_on)
            if self.may_store:
                self.said.emit("Private mode is off.")

    @Slot()
    def _note_edit(self) -> None:
        self.hold()
        self.holds_private_text |= (
            self.is_on or self._document.availableUndoSteps() < self._clean_from
        )
        self._release_if_gone()
        if self.may_store != self._could_store:
            self._show()

    def _release_if_gone(self) -> None:
        gone = self._document.isEmpty() and not self._document.isRedoAvailable()
        if self.holds_private_text and gone and not self.is_on:
            self.holds_private_text = False
            self._clean_from = self._document.availableUndoSteps()

    @Slot()
    def _accept_all(self) -> None:
        self.holds_private_about = False
        self.accept_text()

    @Slot()
    def _turn_off(self) -> None:
        self._settings.private = False

    def _show(self) -> None:
        if self.may_store:
            self._draft.resume()
            self._banner.hide()
        else:
            self._draft.pause()
            if self.is_on:
                is_alone = self._settings.on_disk.get("private") == "false"
                self._banner.say(_ON_HERE if is_alone else _ON, no="Turn off (F9)")
            else:
                self._banner.say(_HELD, yes="Keep a draft")
        if self.may_store != self._could_store:
            self._could_store = self.may_store
            self.may_store_changed.emit(self.may_store)
