"""Read and change the learned words, and tell the window what came of it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from wordpilot.engine.personal.earlier_writing import Outcome, learn_files
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.service.service import Result
from wordpilot.engine.text.words import fold
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.languages import Languages
from wordpilot.gui.controllers.private import PrivateMode
from wordpilot.gui.page import Page
from wordpilot.gui.widgets.paths import choose_writing

_ADVICE = (
    "WordPilot learns your names, terms and phrases from what you wrote before: "
    "text, Markdown or Word files. They stay on this computer."
)


class Words(Controller):
    changed = Signal(str)  # with a message, if there is one
    imported = Signal(str, list)  # the outcome, and notes of what was skipped
    listed_words = Signal(object)
    listed_snippets = Signal(object)
    listed_messages = Signal(object)
    kept_message = Signal()

    def __init__(self, private: PrivateMode, languages: Languages, page: Page) -> None:
        super().__init__(page)
        self._private, self.languages, self._page = private, languages, page
        self._service = page.worker.service
        self.changed.connect(self._show_change)
        page.worker.kept.connect(self._report_kept)

    @property
    def profile(self) -> Profile | None:
        return assistant.profile if (assistant := self._service.assistant) else None

    @property
    def may_add(self) -> bool:
        return not self._private.is_on

    @property
    def may_store_text(self) -> bool:
        return self._private.may_store

    def run(self, task: Callable[[Profile], Result], then: Callable[[Result], object]) -> None:
        """`then` is called on the window's thread, if the task worked."""
        self._service.with_profile(task, then, self.failed.emit)

    def change(self, task: Callable[[Profile], object], message: str = "") -> None:
        self.run(task, lambda _: self.changed.emit(message))

    def list_all(self) -> None:
        self.run(lambda profile: profile.own_words_first(), self.listed_words.emit)
        self.run(lambda profile: profile.choices().snippets, self.listed_snippets.emit)

    def list_messages(self) -> None:
        self.run(lambda profile: profile.messages(), self.listed_messages.emit)

    def keep_message(self, text: str, group: str, instead_of: str) -> None:
        def report(_: None) -> None:
            self.kept_message.emit()
            self.changed.emit("Kept the message.")

        if self.may_add:  # Another window may have turned private mode on since.
            self.run(lambda profile: profile.keep_message(text, group, instead_of), report)
        else:
            self.failed.emit("Private mode is on, so nothing can be added.")

    def add(self, word: str) -> None:
        self.change(lambda profile: profile.add(word), f"Added “{word}”.")

    def hide(self, word: str) -> None:
        self.change(lambda profile: profile.never_suggest(word), f"“{word}” is hidden.")

    def unlearn(self, misspelling: str) -> None:
        if self._private.may_store:
            self.change(lambda profile: profile.unlearn(misspelling))

    def forget(self, word: str) -> None:
        def forget(profile: Profile) -> str:
            profile.forget(word)
            if profile.lexicon.knows(fold(word)):
                return f"Forgot your uses of “{word}”. Never suggest hides it."
            return f"Forgot “{word}”."

        self.run(forget, self.changed.emit)

    def import_from(self, path: Path, encoding: str | None) -> None:
        def report(notes: list[str]) -> None:
            self.changed.emit(done := f"Imported {path.name}.")
            self.imported.emit(done, notes)

        self.run(lambda profile: profile.import_from(path, encoding), report)

    def learn_files(self) -> None:
        if paths := choose_writing(self._page, _ADVICE):
            job = partial(learn_files, self.languages.chosen, paths)
            self.languages.job.start(job, self._report_files)

    def _show_change(self, message: str) -> None:
        self._page.ask_again()
        if message:
            self.said.emit(message)

    def _report_kept(self, word: str) -> None:
        self._page.underlines.refresh()
        self.said.emit(f"Kept “{word}” as you wrote it.")

    def _report_files(self, outcome: Outcome) -> None:
        self.change(lambda profile: profile.look_again(), str(outcome))
        self._page.notice.report(str(outcome), outcome.notices + outcome.problems)
