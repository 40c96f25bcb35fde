"""The "Erase everything" command, and each window's part in it."""

from collections.abc import Callable
from functools import partial
from uuid import uuid4

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QWidget

from wordpilot.engine.base.errors import WordPilotError
from wordpilot.engine.base.files import home
from wordpilot.engine.language.choice import trained_languages
from wordpilot.engine.service.languages import remove_language
from wordpilot.gui.controllers.draft import Draft
from wordpilot.gui.controllers.languages import Languages
from wordpilot.gui.controllers.private import PrivateMode
from wordpilot.gui.page import Page
from wordpilot.gui.widgets.question import ask, tell

_ALL, _BUT_LANGUAGES = "&Erase everything", "All but the &languages"
_PARTS = (
    "the learned words and sentences, added and hidden words, and snippets of every language",
    "the messages that you have kept",
    "what you have typed that is not learned yet, and all that Undo would bring back",
    "the message or files that you are replying to or writing about",
    "the recent drafts, and the drafts of closed windows",
    "the list of recent files",
    "damaged copies of any of these",
)
_STAYS = (
    "Your own files, your settings, and the text in open windows and its draft stay. "
    "This cannot be undone."
)


class Eraser(QObject):
    def __init__(
        self, draft: Draft, private: PrivateMode, languages: Languages, page: Page
    ) -> None:
        super().__init__(page)
        self._editor, self._settings = page.editor, page.settings
        self._draft, self._private, self._languages = draft, private, languages
        page.settings.changed.connect(self._follow_setting)

    def ask_and_erase(self, parent: QWidget) -> bool:
        """Tell whether everything that the user agreed to is gone."""
        from wordpilot.engine.personal.erasure import erase_learned

        trained = trained_languages()
        languages = [f"the languages made from your files: {', '.join(trained)}"] * bool(trained)
        listed = "\n".join(f"•  {part}" for part in (*_PARTS, *languages))
        choices = [_ALL, *[_BUT_LANGUAGES] * bool(trained)]
        choice = ask(parent, f"Erase all of this?\n\n{listed}\n\n{_STAYS}", *choices, cautious=True)
        if not choice:
            return False
        steps: list[Callable[[], None]] = [
            *(partial(remove_language, path) for path in trained.values() if choice == _ALL),
            self._tell_every_copy,
            self._draft.shelf.erase_all,
            partial(erase_learned, home()),
        ]
        problems = []
        for step in steps:
            try:
                step()
            except OSError as error:
                problems.append(f"Cannot erase {error.filename}: {error.strerror}.")
            except WordPilotError as error:
                problems.append(str(error))
        if problems:
            tell(parent, "\n".join(["Not everything is erased.", *problems]))
        return not problems

    def _tell_every_copy(self) -> None:
        self._settings.recent_files = []
        self._languages.unlist_gone()
        self._settings.erased = uuid4().hex

    @Slot(str)
    def _follow_setting(self, name: str) -> None:
        """Every window does this, whichever gave the command."""
        if name != "erased":
            return
        self._editor.writing.drop_unlearned()
        self._languages.job.stop()  # Files that are being learned would fill the store again.
        self._languages.leave_if_gone()
        document = self._editor.document()
        modified = document.isModified()
        document.clearUndoRedoStacks()
        # Or Qt would take a later step with the saved one's number for the saved text.
        document.setModified(not modified)
        document.setModified(modified)
        self._editor.reset.emit()
        self._private.forget_earlier()
        self._draft.drop_earlier()
