"""What the writer is replying to or writing about. The draft holds it, and a panel shows it."""

from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Slot

from wordpilot.engine.documents.about import About, Documents
from wordpilot.engine.topic.topic import TopicError, check_length
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.draft import Draft
from wordpilot.gui.controllers.jobs import Jobs
from wordpilot.gui.controllers.private import PrivateMode
from wordpilot.gui.page import Page
from wordpilot.gui.widgets.paths import choose_documents

if TYPE_CHECKING:
    from wordpilot.gui.controllers.topic_feed import TopicFeed
    from wordpilot.gui.widgets.about_panel import AboutPanel


class AboutText(Controller):
    def __init__(self, draft: Draft, private: PrivateMode, page: Page) -> None:
        super().__init__(page)
        self._draft, self._private, self._page = draft, private, page
        self._document = page.editor.document()
        self._jobs = Jobs(page.worker.deliver, self._fail)
        self._is_used = False
        # What Clear took: the message, whether it was private, and the step that Undo returns to.
        self._cleared: tuple[str, bool, int] | None = None
        draft.about_loaded.connect(self._follow_draft)
        page.settings.changed.connect(self._follow_setting)

    def toggle_focus(self) -> None:
        if self._is_used and self._panel.isAncestorOf(self._page.focusWidget()):
            self.dismiss()
        else:
            self._panel.show()
            self._panel.box.setFocus()

    def dismiss(self) -> None:
        """Go back to the text. The panel stays in sight for as long as it steers anything."""
        if self._is_used and self._panel.isVisible():
            if self._panel.isAncestorOf(self._page.focusWidget()):
                self._page.editor.setFocus()
            self._panel.setVisible(bool(self._draft.about) or self._jobs.is_running)

    @Slot()
    def clear_message(self) -> None:
        """The reply is done with, and so is its message. Documents serve the next text too."""
        if message := (about := self._draft.about).message:
            is_private, step = (
                self._private.holds_private_about,
                self._document.availableUndoSteps(),
            )
            self._set(replace(about, message=""), is_private=False)
            self._cleared = message, is_private, step
            self.dismiss()

    def stop(self) -> None:
        self._jobs.cancel()

    @cached_property
    def _panel(self) -> "AboutPanel":
        from wordpilot.gui.widgets.about_panel import AboutPanel

        self._is_used, panel = True, AboutPanel()
        self._page.add_above_text(panel)
        page = self._page

        def fit() -> None:
            panel.fit(page.editor.font(), is_roomy=page.is_roomy)

        page.room_changed.connect(fit)
        fit()
        panel.edited.connect(self._take_message)
        panel.long_text_pasted.connect(self._take_long_text)
        # The other program waits until the drop is over.
        panel.files_dropped.connect(self._read_files, Qt.ConnectionType.QueuedConnection)
        panel.add.clicked.connect(self._choose_files)
        panel.remove.clicked.connect(self._remove)
        self._page.editor.textChanged.connect(self._follow_undo)
        self._page.editor.reset.connect(self._forget_cleared)
        return panel

    @cached_property
    def _feed(self) -> "TopicFeed":
        from wordpilot.gui.controllers.topic_feed import TopicFeed

        feed = TopicFeed(self._page.worker, self)
        feed.done.connect(self._page.ask_again)
        feed.done.connect(self._show)
        return feed

    def _set(self, about: About, *, is_private: bool, is_typed: bool = False) -> bool:
        try:
            check_length(len(about.text()))
        except TopicError as error:
            self._fail(str(error))
            return False
        # The draft must be paused before it hears of a private text.
        if is_private or self._private.is_on:
            self._private.hold_about(holds=True)
        self._draft.set_about(about)
        if not about:
            self._private.hold_about(holds=False)
        self._feed.use(about, after_pause=is_typed)
        self._show()
        return True

    @Slot()
    def _show(self) -> None:
        about = self._draft.about
        is_reading = self._jobs.is_running or (self._feed.is_reading and bool(about.documents))
        self._panel.show_about(about, is_reading=is_reading)
        if about:
            self._panel.show()

    def _fail(self, message: str) -> None:
        self.failed.emit(message)
        self._show()

    @Slot(str)
    def _take_message(self, message: str) -> None:
        self._set(replace(self._draft.about, message=message), is_private=False, is_typed=True)

    @Slot(str)
    def _take_long_text(self, text: str) -> None:
        self._add(False, ((("the pasted text", text),), []))

    @Slot()
    def _choose_files(self) -> None:
        if paths := choose_documents(self._page, "Choose what you are writing about"):
            self._read_files(paths)

    @Slot(object)
    def _read_files(self, paths: list[Path]) -> None:
        from wordpilot.engine.topic.files import read_documents

        add = partial(self._add, self._private.is_on)
        self._jobs.start(partial(read_documents, paths), add, in_child=True)
        self._show()

    def _add(self, is_private: bool, read: tuple[Documents, list[str]]) -> None:
        about, (documents, notices) = self._draft.about, read
        names = ", ".join(name for name, _ in documents)
        self._page.notice.report(f"Read {names}." if names else "Nothing was added.", notices)
        joined = tuple(dict.fromkeys(about.documents + documents))
        if documents and self._set(replace(about, documents=joined), is_private=is_private):
            self.said.emit(f"Suggestions will follow {names}.")
        self._show()

    @Slot()
    def _remove(self) -> None:
        self._jobs.cancel()
        self._cleared = None
        self._set(About(), is_private=False)
        self._panel.box.clear()  # and its Undo
        self.dismiss()

    @Slot()
    def _follow_draft(self) -> None:
        if self._is_used or self._draft.about:
            self._feed.use(self._draft.about)
            if not self._draft.about:
                self._jobs.cancel()
                self._private.hold_about(holds=False)
            self._show()
            self.dismiss()

    @Slot()
    def _follow_undo(self) -> None:
        if self._cleared and not self._document.isEmpty():
            message, is_private, step = self._cleared
            if self._document.availableUndoSteps() == step and not self._draft.about.message:
                self._cleared = None
                self._set(replace(self._draft.about, message=message), is_private=is_private)

    @Slot()
    def _forget_cleared(self) -> None:
        self._cleared = None

    @Slot(str)
    def _follow_setting(self, name: str) -> None:
        if name == "erased" and self._is_used:
            self._remove()
