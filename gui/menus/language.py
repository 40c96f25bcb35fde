"""The Language menu: switch between tables, and train new ones."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from wordpilot.engine import WordPilotError
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.service.languages import (
    language_path,
    remove_language,
    train_language,
    trained_languages,
)
from wordpilot.gui.controllers.long_job import LongJob
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.actions import add_command, literal
from wordpilot.gui.widgets.paths import choose_writing
from wordpilot.gui.widgets.question import ask, tell

_ADVICE = (
    "WordPilot learns a language from text in it. The more the better: "
    "100,000 words, about a novel, make a fair start."
)


class LanguageMenu(QMenu):
    leaving = Signal()  # what was written so far belongs to the present language
    chosen = Signal()
    said = Signal(str)

    def __init__(
        self,
        model: Path | None,
        settings: Settings,
        job: LongJob,
        may_start: Callable[[], bool],
        window: QWidget,
    ) -> None:
        """`model` overrides the language that was chosen last."""
        super().__init__("&Language", window)
        self.setObjectName("languages")
        self._settings, self._job, self._window = settings, job, window
        self._may_start = may_start
        self.model = model or trained_languages().get(settings.language)
        self._group = QActionGroup(self)
        self.aboutToShow.connect(self._fill)

    @Slot()
    def _fill(self) -> None:
        self.clear()
        trained = trained_languages()
        models = {None: "English (built in)"} | {path: name for name, path in trained.items()}
        if self.model:
            models.setdefault(self.model, self.model.name)
        for model, name in models.items():
            action = add_command(self, f"language-{name}", literal(name), partial(self._use, model))
            action.setCheckable(True)
            action.setChecked(model == self.model)
            self._group.addAction(action)
        self.addSeparator()
        new = add_command(self, "newLanguage", "&New language from my files…", self._train)
        new.setEnabled(self._may_start())
        remove = add_command(self, "removeLanguage", "&Remove this language…", self._remove)
        remove.setEnabled(self.model in trained.values())

    def _use(self, model: Path | None) -> None:
        self.leaving.emit()
        self.model = model
        self._settings.language = model.stem if model and model.stem in trained_languages() else ""
        self.chosen.emit()
        self.said.emit(f"Language: {model.stem if model else 'English'}.")

    def _train(self) -> None:
        name, accepted = QInputDialog.getText(
            self._window, "New language", "&Name of the language:"
        )
        if not accepted:
            return
        try:
            is_taken = language_path(name := name.strip()).exists()
        except WordPilotError as error:
            tell(self._window, str(error))
            return
        question = f"There is a language called {name} already. Replace it?"
        if is_taken and not ask(self._window, question, "&Replace", cautious=True):
            return
        if paths := choose_writing(self._window, _ADVICE):
            self._job.start(partial(_trained, name, paths), self._use_trained)

    def _use_trained(self, outcome: tuple[Path, list[str]]) -> None:
        model, notices = outcome
        self._use(model)
        if notices:
            self._job.failed.emit(" ".join(notices[:3]))

    def _remove(self) -> None:
        model = self.model
        question = "Remove this language, and the words and snippets that belong to it alone?"
        if model and ask(self._window, question, "&Remove", cautious=True):
            self.leaving.emit()
            try:
                remove_language(model)
            except WordPilotError as error:
                tell(self._window, str(error))
            else:
                self._use(None)


def _trained(name: str, paths: list[Path], progress: Progress) -> tuple[Path, list[str]]:
    notices: list[str] = []
    return train_language(name, paths, progress, notices.append), notices
