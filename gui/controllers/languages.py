"""Switch between languages, train new ones and remove them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QInputDialog

from wordpilot.engine import Assistant, WordPilotError
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.language.choice import (
    Language,
    available_languages,
    chosen_languages,
    find_language,
    title_of,
    trained_languages,
)
from wordpilot.engine.language.english import ENGLISH
from wordpilot.engine.service.languages import language_path, remove_language, train_language
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.long_job import LongJob
from wordpilot.gui.editor.spacing import align_by_direction
from wordpilot.gui.page import Page
from wordpilot.gui.widgets.paths import choose_writing
from wordpilot.gui.widgets.question import ask, tell

_ADVICE = (
    "WordPilot learns a language from text in it. The more the better: "
    "100,000 words, about a novel, make a fair start."
)


class Languages(Controller):
    def __init__(
        self,
        load: Callable[[list[Language]], Assistant],
        chosen: list[Language],
        job: LongJob,
        page: Page,
    ) -> None:
        """The worker is already loading those that are `chosen`."""
        super().__init__(page)
        self._load, self.job, self._page, self._settings = load, job, page, page.settings
        page.worker.loaded.connect(self._follow_direction)
        self.announce = page.announcer.say
        self.chosen = chosen
        page.footer.show_languages(chosen)

    @property
    def title(self) -> str:
        return title_of(self.chosen)

    @property
    def earlier(self) -> list[Language]:
        earlier = available_languages(self._settings.earlier_languages)
        return [] if earlier == self.chosen else earlier

    @property
    def removable(self) -> Language | None:
        trained = trained_languages().values()
        return next((each for each in self.chosen if each.tables in trained), None)

    def load(self) -> None:
        self._page.footer.show_languages(self.chosen)
        self._page.worker.use(partial(self._load, self.chosen))

    def use(self, languages: Sequence[Language]) -> None:
        # What was written so far belongs to the present languages.
        self._page.editor.writing.finish()
        languages = chosen_languages(None, languages)
        if languages != self.chosen:
            self._settings.earlier_languages = _keys(self.chosen)
        self.chosen = languages
        self._settings.languages = _keys(languages) or [ENGLISH.tag]
        self.load()
        self.said.emit(f"Language: {self.title}.")

    def unlist_gone(self) -> None:
        """Leave no name of a removed language in the settings."""
        settings = self._settings
        if settings.language not in ("", *trained_languages()):
            settings.language = ""
        for name in ("languages", "earlier_languages"):
            keys = getattr(settings, name)
            if (left := _keys(available_languages(keys))) != keys:
                setattr(settings, name, left or [ENGLISH.tag])

    def leave_if_gone(self) -> None:
        if (left := self._left()) != self.chosen:
            self.chosen = left
            self.load()

    def _follow_direction(self, assistant: Assistant) -> None:
        if any(each.pack.right_to_left for each in assistant.lexicon.alone):
            align_by_direction(self._page.editor)

    def _left(self) -> list[Language]:
        return chosen_languages(None, [each for each in self.chosen if each.tables.exists()])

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
        if not (language := self.removable):
            return
        question = f"Remove {language.name}, and the words and snippets that belong to it alone?"
        if ask(self._page, question, "&Remove", cautious=True):
            self._page.editor.writing.finish()
            try:
                remove_language(language.tables)
            except WordPilotError as error:
                tell(self._page, str(error))
            else:
                self.use(self._left())
                self.unlist_gone()

    def _use_trained(self, outcome: tuple[Path, list[str]]) -> None:
        model, notices = outcome
        self.use([Language.of_tables(model)])
        self._page.notice.report(f"Made the language {model.stem}.", notices)


def _train(name: str, paths: list[Path], progress: Progress) -> tuple[Path, list[str]]:
    def report(done: int, total: int, stage: str) -> None:
        """The stages after reading are named for those who train in a terminal."""
        progress(done, total, stage if stage.startswith("Reading") else f"Learning {name}")

    notices: list[str] = []
    return train_language(name, paths, report, notices.append), notices


def _keys(languages: Sequence[Language]) -> list[str]:
    """Tables that `--model` names serve for one run."""
    return [each.key for each in languages if find_language(each.key) == each]
