"""Switch between languages, train new ones and remove them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QInputDialog

from wordpilot.engine import Assistant, WordPilotError
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.service.languages import (
    language_path,
    remove_language,
    train_language,
    trained_languages,
)
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.long_job import LongJob
from wordpilot.gui.page import Page
from wordpilot.gui.widgets.paths import choose_writing
from wordpilot.gui.widgets.question import ask, tell

_ADVICE = (
    "WordPilot learns a language from text in it. The more the better: "
    "100,000 words, about a novel, make a fair start."
)


class Languages(Controller):
    def __init__(
        self, load: Callable[[Path | None], Assistant], model: Path | None, job: LongJob, page: Page
    ) -> None:
        """`model` overrides the language that was chosen last."""
        super().__init__(page)
        self._load, self.job, self._page, self._settings = load, job, page, page.settings
        self.model = model or trained_languages().get(self._settings.language)

    def load(self) -> None:
        self._page.worker.use(partial(self._load, self.model))

    def use(self, model: Path | None) -> None:
        # What was written so far belongs to the present language.
        self._page.editor.writing.finish()
        self.model = model
        self._settings.language = model.stem if model and model.stem in trained_languages() else ""
        self.load()
        self.said.emit(f"Language: {model.stem if model else 'English'}.")

    def leave_if_gone(self) -> None:
        if self.model and not self.model.exists():
            self.model = None
            self.load()

    def train(self) -> None:
        name, accepted = QInputDialog.getText(self._page, "New language", "&Name of the language:")
        if not accepted:
            return
        try:
            is_taken = language_path(name := name.strip()).exists()
        except WordPilotError as error:
            tell(self._page, str(error))
            return
        question = f"There is a language called {name} already. Replace it?"
        if is_taken and not ask(self._page, question, "&Replace", cautious=True):
            return
        if paths := choose_writing(self._page, _ADVICE):
            self.job.start(partial(_train, name, paths), self._use_trained)

    def remove(self) -> None:
        model = self.model
        question = "Remove this language, and the words and snippets that belong to it alone?"
        if model and ask(self._page, question, "&Remove", cautious=True):
            self._page.editor.writing.finish()
            try:
                remove_language(model)
            except WordPilotError as error:
                tell(self._page, str(error))
            else:
                self.use(None)

    def _use_trained(self, outcome: tuple[Path, list[str]]) -> None:
        model, notices = outcome
        self.use(model)
        self._page.notice.report(f"Made the language {model.stem}.", notices)


def _train(name: str, paths: list[Path], progress: Progress) -> tuple[Path, list[str]]:
    notices: list[str] = []
    return train_language(name, paths, progress, notices.append), notices
