"""The Words menu and the chips' menus, and what joins the writer's words to the window."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal, Slot
from PySide6.QtWidgets import QMenu, QWidget

from wordpilot.engine import Assistant, Kind
from wordpilot.engine.personal.earlier_writing import Outcome, learn_files
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.text.words import fold
from wordpilot.gui.chips.chip import Chip
from wordpilot.gui.chips.row import ChipRow
from wordpilot.gui.controllers.learner import Learner
from wordpilot.gui.controllers.long_job import LongJob
from wordpilot.gui.controllers.private import PrivateMode
from wordpilot.gui.controllers.profile import ProfileTasks
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.editor.underlines import Underlines
from wordpilot.gui.menus.corrections import KEEP_KEY, Corrections
from wordpilot.gui.menus.language import LanguageMenu
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.actions import add_command, add_switch, literal
from wordpilot.gui.widgets.banner import Banner
from wordpilot.gui.widgets.paths import choose_writing
from wordpilot.gui.worker import Worker

_CHIPS_WITH_KEYS = 3
_PROBLEMS_SHOWN = 3
_AFTER_START_MS = 100
_ADVICE = (
    "WordPilot learns your names, terms and phrases from what you wrote before: "
    "text, Markdown or Word files. They stay on this computer."
)


class WordsMenu(QMenu):
    changed = Signal()  # the chips are out of date
    said = Signal(str)
    failed = Signal(str)

    def __init__(
        self,
        editor: Editor,
        chips: ChipRow,
        worker: Worker,
        settings: Settings,
        private: PrivateMode,
        banner: Banner,
        model: Path | None,
        window: QWidget,
    ) -> None:
        super().__init__("&Words", window)
        self._editor, self._settings, self._private, self._window = (
            editor,
            settings,
            private,
            window,
        )
        self.learner = Learner(editor, self)
        self._tasks = ProfileTasks(worker.service, self)
        self._job = LongJob(banner)
        self._underlines = Underlines(editor, worker)
        corrections = Corrections(editor, worker, self._may_store)
        self.languages = LanguageMenu(model, settings, self._job, self._may_start, window)

        add_command(self, "myWords", "&My words…", partial(self._show_words, ""), "Ctrl+M")
        add_command(self, "snippets", "&Snippets…", partial(self._show_words, "snippets"))
        self._learn_files = add_command(self, "learnFiles", "Learn from my &files…", self._learn)
        add_switch(self, settings, "learns", "Learn as I &type")
        self.addSeparator()
        add_command(self, "correct", "&Correct a word", corrections.open_nearest, "F7")
        add_command(self, "keepWord", "&Keep the underlined word", corrections.keep_last, KEEP_KEY)
        add_switch(self, settings, "underlines", "&Underline unknown words")
        self.addSeparator()
        for number, chip in enumerate(chips.all_chips, 1):
            chip.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            chip.customContextMenuRequested.connect(lambda _, chip=chip: self._open_chip_menu(chip))
            if number <= _CHIPS_WITH_KEYS:
                label, run = f"Forget or hide word &{number}…", partial(self._open_chip_menu, chip)
                add_command(self, f"chipMenu{number}", label, run, f"Shift+F{number}")
        self.addSeparator()
        self.addMenu(self.languages)

        self.aboutToShow.connect(lambda: self._learn_files.setEnabled(self._may_start()))
        worker.loaded.connect(self._attach)
        settings.changed.connect(self._follow_settings)
        private.may_store_changed.connect(self._follow_settings)
        worker.kept.connect(self._report_kept)
        self.languages.leaving.connect(editor.writing.finish)
        self._tasks.changed.connect(self._show_change)
        corrections.corrected.connect(self._unlearn)
        corrections.add_wanted.connect(self._add)
        for message in (corrections.said, self.languages.said):
            message.connect(self.said)
        for problem in (self._tasks.failed, self._job.failed):
            problem.connect(self.failed)
        self._follow_settings()

    def stop(self) -> None:
        self.learner.turn(on=False)
        self._job.stop()

    def _may_store(self) -> bool:
        return not self._private.is_on

    def _may_start(self) -> bool:
        return self._may_store() and not self._job.is_running

    @Slot(object)
    def _attach(self, assistant: Assistant) -> None:
        language = assistant.language
        self._show_change("")
        # Or the chips for the first misspelled word would wait for it.
        QTimer.singleShot(
            _AFTER_START_MS, self, lambda: self._tasks.run(lambda _: language.speller)
        )

    @Slot()
    def _follow_settings(self) -> None:
        self.learner.turn(on=self._settings.learns and self._private.may_store)
        self._underlines.is_on = self._settings.underlines
        self._underlines.refresh()

    @Slot(str)
    def _show_change(self, message: str) -> None:
        self._underlines.refresh()
        self.changed.emit()
        if message:
            self.said.emit(message)

    @Slot(str)
    def _report_kept(self, word: str) -> None:
        self._underlines.refresh()
        self.said.emit(f"Kept “{word}” as you wrote it.")

    @Slot(str)
    def _add(self, word: str) -> None:
        self._tasks.change(lambda profile: profile.add(word), f"Added “{word}”.")

    @Slot(str)
    def _unlearn(self, misspelling: str) -> None:
        if self._private.may_store:
            self._tasks.change(lambda profile: profile.unlearn(misspelling))

    def _open_chip_menu(self, chip: Chip) -> None:
        if not chip.suggestion:
            return
        word, name = chip.word, literal(chip.word)
        menu = QMenu(self._window)
        menu.setObjectName("chipMenu")
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if chip.suggestion.kind is Kind.SNIPPET:
            add_command(
                menu, "editSnippets", "&Edit snippets…", partial(self._show_words, "snippets")
            )
        else:
            add_command(menu, "forget", f"&Forget “{name}”", partial(self._forget, word))
            never = add_command(
                menu, "never", f"&Never suggest “{name}”", partial(self._hide, word)
            )
            never.setEnabled(self._may_store())
        menu.aboutToHide.connect(self._editor.setFocus)
        menu.setActiveAction(menu.actions()[0])
        menu.popup(chip.mapToGlobal(chip.rect().bottomLeft()))

    def _forget(self, word: str) -> None:
        def forget(profile: Profile) -> str:
            profile.forget(word)
            is_built_in = profile.language.knows(fold(word))
            return (
                f"Forgot your uses of “{word}”. Never suggest hides it."
                if is_built_in
                else f"Forgot “{word}”."
            )

        self._tasks.run(forget, self._tasks.changed.emit)

    def _hide(self, word: str) -> None:
        self._tasks.change(lambda profile: profile.never_suggest(word), f"“{word}” is hidden.")

    def _show_words(self, page: str) -> None:
        from wordpilot.gui.dialogs.words import WordsDialog

        self.learner.finish_sentences()
        WordsDialog(self._tasks, page, may_store=self._may_store(), parent=self._window).open()

    def _learn(self) -> None:
        if paths := choose_writing(self._window, _ADVICE):
            self._job.start(partial(learn_files, self.languages.model, paths), self._report)

    def _report(self, outcome: Outcome) -> None:
        self._tasks.change(Profile.look_again, str(outcome))
        if problems := outcome.notices + outcome.problems:
            more = len(problems) - _PROBLEMS_SHOWN
            rest = [f"{more:,} more could not be read."] if more > 0 else []
            self.failed.emit(" ".join([str(outcome), *problems[:_PROBLEMS_SHOWN], *rest]))
