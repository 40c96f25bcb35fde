"""The main window: builds the parts and joins them."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal, Slot
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QMenu

from wordpilot.engine import Assistant
from wordpilot.engine.base.files import home
from wordpilot.engine.documents.shelf import Shelf
from wordpilot.engine.language.choice import Language, Naming, chosen_languages
from wordpilot.gui.controllers.about import AboutText
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.claim import QtClaim
from wordpilot.gui.controllers.corrections import Corrections
from wordpilot.gui.controllers.draft import Draft
from wordpilot.gui.controllers.eraser import Eraser
from wordpilot.gui.controllers.files import Files
from wordpilot.gui.controllers.keyboard import OnScreenKeyboard
from wordpilot.gui.controllers.languages import Languages
from wordpilot.gui.controllers.learner import Learner
from wordpilot.gui.controllers.long_job import LongJob
from wordpilot.gui.controllers.meanings import Meanings
from wordpilot.gui.controllers.neural import Neural
from wordpilot.gui.controllers.private import PrivateMode
from wordpilot.gui.controllers.speech import Speech
from wordpilot.gui.controllers.welcome import Welcome
from wordpilot.gui.controllers.words import Words
from wordpilot.gui.editor.editor import dropped_file
from wordpilot.gui.keys import is_alone
from wordpilot.gui.menus.file import file_menu
from wordpilot.gui.menus.help import help_menu
from wordpilot.gui.menus.neural import suggestions_menu
from wordpilot.gui.menus.speech import speech_menu
from wordpilot.gui.menus.standard import edit_menu, view_menu
from wordpilot.gui.menus.toolbar import Toolbar
from wordpilot.gui.menus.words import words_menu
from wordpilot.gui.page import Page
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.banner import Notice
from wordpilot.gui.widgets.theme import Theme, icon
from wordpilot.gui.worker import Worker


def load_engine(languages: list[Language]) -> Assistant:
    return Assistant.load(profile=home(), language=languages)


class MainWindow(QMainWindow):
    activated = Signal(bool)

    def __init__(
        self,
        load: Callable[[list[Language]], Assistant] = load_engine,
        path: Path | None = None,
        model: Path | None = None,
        encoding: str | None = None,
        language: Naming = None,
    ) -> None:
        """`load` is called on the worker thread. `path` is a file to open, and `model` tables."""
        super().__init__()
        self.setWindowIcon(icon())
        self.setAcceptDrops(True)
        self.setMinimumWidth(420)
        self.notice, self.settings, self.worker = Notice(), Settings(self), Worker(self)
        self.settings.failed.connect(self.notice.warn)
        self.settings.load()
        last = None if model else self.settings.chosen_languages
        chosen = chosen_languages(model, language or last)
        self.worker.use(partial(load, chosen))  # The tables are read while the rest is built.
        self._theme = Theme(self.settings, self)
        self.page = page = Page(self.worker, self.settings, self.notice, self)
        self.editor, self.chips = page.editor, page.chips

        self._draft = Draft(self.editor, Shelf(home() / "drafts", QtClaim), self)
        self.private = PrivateMode(self._draft, page)
        self.files = Files(self._draft, self.private, page)
        self._learner = Learner(self.private, page)
        self._job = LongJob(self.worker, self.private, page.job_bar)
        self._languages = Languages(load, chosen, self._job, page)
        self._words = Words(self.private, self._languages, page)
        self._corrections = Corrections(self._words, self.private, page)
        self._about = AboutText(self._draft, self.private, page)  # It erases before the draft does.
        self._eraser = Eraser(self._draft, self.private, self._languages, page)
        self._neural = Neural(self.worker, self.settings, page.offer)
        self._speech = Speech(page)
        self._meanings = Meanings(self._speech, page)
        OnScreenKeyboard(self._speech, self._words, page)
        self._welcome = Welcome(self._neural, self._theme, page)

        self._add_menus()
        page.room_changed.connect(Toolbar(self.settings, self._theme, self).fit)
        self._connect()
        page.apply_settings()
        self.files.start(path, encoding)
        self.editor.setFocus()

    def _add_menus(self) -> None:
        suggestions = suggestions_menu(self._neural, self._about, self.settings, self)
        if sys.platform != "darwin":
            self._add_elsewhere(suggestions)
        self.menuBar().setAccessibleName("Menus")
        for menu in (
            file_menu(self.files, self.page),
            edit_menu(self.page),
            view_menu(self.settings, self),
            words_menu(self._words, self._corrections, self._meanings, self._eraser, self.page),
            suggestions,
            speech_menu(self._speech, self.page),
            help_menu(self._welcome, self.settings, self),
        ):
            self.menuBar().addMenu(menu)

    def _add_elsewhere(self, menu: QMenu) -> None:
        from wordpilot.gui.controllers.elsewhere import Elsewhere
        from wordpilot.gui.menus.elsewhere import elsewhere_menu

        elsewhere = Elsewhere(self.worker, self)
        self.activated.connect(elsewhere.stand_aside)
        menu.addSeparator()
        menu.addMenu(elsewhere_menu(elsewhere, self.settings, self))

    def _connect(self) -> None:
        footer = self.page.footer
        for controller in self.findChildren(Controller):
            controller.said.connect(footer.say)
            controller.failed.connect(self.notice.warn)
        self.worker.failed.connect(self._show_failure)
        self._neural.changed.connect(self.page.underlines.refresh)
        self._draft.failing.connect(self.notice.stand)
        self._draft.unreadable.connect(self.notice.alert)
        self._draft.attached.connect(footer.show_encoding)
        footer.clearing.connect(self._draft.set_aside)
        footer.clearing.connect(self._about.clear_message)
        self.files.saving.connect(self.editor.writing.learner.learn_all)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Only keys that the focused control ignored come here.
        if event.key() == Qt.Key.Key_Escape:
            self._speech.stop()
            self._meanings.hide()
            self._about.dismiss()
            self._welcome.close()
            self.page.dismiss()
        elif is_alone(event, Qt.Key.Key_F6):
            self.editor.setFocus()
        elif is_alone(event, Qt.Key.Key_F10):
            self.menuBar().setActiveAction(self.menuBar().actions()[0])
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange:
            self.settings.load()  # Some file systems report no changes.
            self.activated.emit(self.isActiveWindow())
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._theme.apply()
        self.page.fit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        dropped_file(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_file(event):
            self.editor.file_dropped.emit(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.files.may_close():
            self.end()
            super().closeEvent(event)
        else:
            event.ignore()

    @Slot()
    def end(self) -> None:
        """Stop all work, without a question."""
        if self._draft.is_closed:
            return
        self.activated.emit(False)
        self.settings.blockSignals(True)
        self._draft.close()
        self._welcome.end()
        self._learner.turn(on=False)
        self._job.stop()
        self._about.stop()
        self.worker.stop()
        self._neural.stop()
        self._speech.close()
        self.page.announcer.stop()

    @Slot(str)
    def _show_failure(self, message: str) -> None:
        self.notice.warn(f"{message} You can still type.")
