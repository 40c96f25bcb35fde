"""The main window: lays out the parts and joins them."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, Signal, Slot
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFont, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QVBoxLayout, QWidget

from wordpilot.engine import Assistant
from wordpilot.engine.base.files import home
from wordpilot.engine.documents.shelf import Shelf
from wordpilot.gui import keys
from wordpilot.gui.access.announcer import Announcer
from wordpilot.gui.access.dwell import Dwell
from wordpilot.gui.access.scanning import Scanner
from wordpilot.gui.chips.row import ChipRow
from wordpilot.gui.chips.suggester import Suggester
from wordpilot.gui.controllers.claim import QtClaim
from wordpilot.gui.controllers.draft import Draft
from wordpilot.gui.controllers.eraser import Eraser
from wordpilot.gui.controllers.files import Files
from wordpilot.gui.controllers.private import PrivateMode
from wordpilot.gui.editor.editor import Editor, dropped_file
from wordpilot.gui.editor.find import FindBar
from wordpilot.gui.editor.footer import Footer
from wordpilot.gui.editor.spacing import set_line_spacing
from wordpilot.gui.keys import PickKeys, is_alone
from wordpilot.gui.menus import standard as menus
from wordpilot.gui.menus.file import FileMenu
from wordpilot.gui.menus.neural import NeuralMenu
from wordpilot.gui.menus.speech import SpeechMenu
from wordpilot.gui.menus.words import WordsMenu
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.banner import PAGE_MARGIN, Banner, Notice
from wordpilot.gui.widgets.theme import Theme, icon
from wordpilot.gui.worker import Worker

_USUAL_SIZE = QSize(860, 600)
_COMPACT_SIZE = QSize(460, 270)
_ROOMY_WIDTH = 560
_ONE_ROW = 3
# Larger chips would leave no room for the text.
_LARGEST_CHIP_POINTS = 32


def load_engine(model: Path | None) -> Assistant:
    return Assistant.load(model, profile=home())


class MainWindow(QMainWindow):
    activated = Signal(bool)

    def __init__(
        self,
        load: Callable[[Path | None], Assistant] = load_engine,
        path: Path | None = None,
        model: Path | None = None,
        encoding: str | None = None,
    ) -> None:
        """`load` is called on the worker thread. `path` is a file to open, and `model` tables."""
        super().__init__()
        self.setWindowIcon(icon())
        self.setAcceptDrops(True)
        self.setMinimumWidth(420)
        self._load = load
        self._theme = Theme(self)
        self._is_compact: bool | None = None
        self._full_size = _USUAL_SIZE.boundedTo(self.screen().availableSize() * 0.92)

        self.notice = Notice()
        self.settings = Settings(self)
        self.settings.failed.connect(self.notice.warn)
        self.settings.load()
        self._theme.choose(self.settings.theme)
        self.worker = Worker(self)
        self.editor = Editor(self.worker)
        self.chips = ChipRow(self.editor)
        self.suggester = Suggester(self.editor, self.chips, self.settings, self)
        self._draft = Draft(self.editor, Shelf(home() / "drafts", QtClaim), self)
        self.files = Files(self.editor, self._draft, self.notice, self.settings, self)
        self.footer = Footer(self.editor, self._draft, self.settings)
        self._offer, self._private_bar = Banner("banner"), Banner("privateBar")
        self.private = PrivateMode(
            self.editor.document(), self._draft, self.settings, self._private_bar
        )
        self._eraser = Eraser(self.editor, self._draft, self.private, self.settings)
        self.announcer = Announcer(self.editor, self.chips, self.settings)
        self._scanner = Scanner(self.editor, self.chips, self.settings)
        for chip in self.chips.all_chips:
            Dwell(chip, self.settings)
        self._job_bar = Banner("jobBar")
        self._words = WordsMenu(
            self.editor,
            self.chips,
            self.worker,
            self.settings,
            self.private,
            self._job_bar,
            model,
            self,
        )
        self._find: FindBar | None = None

        self._lay_out()
        self._add_menus()
        self._connect()
        self._apply_settings()
        self.files.start(path, encoding)
        if path is None and self._draft.is_unsaved:
            self.private.accept_text()
        self.editor.setFocus()
        self._load_language()

    def add_menu(self, menu: QMenu) -> None:
        """Put `menu` in the menu bar, before Help."""
        self.menuBar().insertMenu(self._help.menuAction(), menu)

    def _lay_out(self) -> None:
        centre = QWidget()
        self.setCentralWidget(centre)
        self._page = QVBoxLayout(centre)
        # Tab goes through these in the order in which they are added.
        for part in (self.editor, self.chips, self.footer):
            self._page.addWidget(part, int(part is self.editor))
        for index, strip in enumerate((self._private_bar, self.notice, self._offer, self._job_bar)):
            self._page.insertWidget(index, strip)

    def _add_menus(self) -> None:
        self._help = menus.help_menu(self.editor, self)
        self.menuBar().addMenu(self._help)
        self.menuBar().setAccessibleName("Menus")
        self._neural = NeuralMenu(self._offer, self.settings, self)
        self._speech = SpeechMenu(self.editor, self.chips, self.settings, self)
        self.add_menu(FileMenu(self.files, self._draft, self.private, self.settings, self))
        self.add_menu(menus.edit_menu(self.editor, self.footer, self._find_bar, self))
        self.add_menu(menus.view_menu(self.settings, self))
        self.add_menu(self._words)
        self.add_menu(self._neural)
        self.add_menu(self._speech)
        if sys.platform == "linux":
            from wordpilot.gui.elsewhere_menu import ElsewhereMenu

            elsewhere = ElsewhereMenu(self.settings, self)
            elsewhere.said.connect(self.footer.say)
            elsewhere.failed.connect(self.notice.warn)
            self.activated.connect(elsewhere.stand_aside)
            self._neural.addSeparator()
            self._neural.addMenu(elsewhere)

    def _connect(self) -> None:
        self.settings.changed.connect(self._follow_setting)
        self.worker.loaded.connect(self._neural.attach)
        self.worker.failed.connect(self._show_failure)
        self._draft.failing.connect(self.notice.stand)
        self.files.attached.connect(self.footer.show_encoding)
        self.files.said.connect(self.footer.say)
        self.files.saving.connect(self._words.learner.finish_all)
        self._words.said.connect(self.footer.say)
        self._words.failed.connect(self.notice.warn)
        self._words.changed.connect(self.suggester.start_afresh)
        self._words.languages.chosen.connect(self._load_language)
        self._eraser.erasing.connect(self._drop_unlearned)
        self.private.toggled.connect(self._say_private)
        # The other program waits until the drop is over, so no question may be asked during it.
        self.editor.file_dropped.connect(self.files.open, Qt.ConnectionType.QueuedConnection)
        self._speech.voice.failed.connect(self.notice.warn)
        self._draft.unreadable.connect(self.notice.alert)
        for part in (self.notice, self._offer, self._private_bar, self.footer, self._scanner):
            part.said.connect(self.announcer.say)
        for done in (
            self.notice.dismissed,
            self._neural.dismissed,
            self._private_bar.yes.clicked,
            self._private_bar.no.clicked,
            self._job_bar.no.clicked,
        ):
            done.connect(self.editor.setFocus)

    @Slot()
    def _load_language(self) -> None:
        self.worker.use(partial(self._load, self._words.languages.model))

    @Slot()
    def _drop_unlearned(self) -> None:
        self.editor.writing.drop_unlearned()
        self._job_bar.no.click()  # Files that are being learned would fill the store again.
        languages = self._words.languages
        if languages.model and not languages.model.exists():
            languages.model = None
            self._load_language()

    def _find_bar(self) -> FindBar:
        if self._find is None:
            self._find = FindBar(self.editor)
            self._find.said.connect(self.announcer.say)
            self._page.insertWidget(self._page.indexOf(self.editor), self._find)
            self._find.begin(replacing=False)
        return self._find

    @Slot(str)
    def _follow_setting(self, name: str) -> None:
        # Saving a file must not take the phrase away, or have the chips read out again.
        if name not in ("private", "recent_files", "erased"):
            self._apply_settings()

    def _apply_settings(self) -> None:
        settings = self.settings
        self._theme.choose(settings.theme)
        font = QFont(settings.font or QApplication.font().family(), settings.font_size)
        if font != self.editor.font():
            self.editor.setFont(font)
        set_line_spacing(self.editor, settings.line_spacing / 100)
        self.editor.ensureCursorVisible()
        self.editor.pick_keys = PickKeys(
            settings.pick_keys, settings.chip_count, settings.tab_picks
        )
        font.setPointSize(min(settings.font_size, _LARGEST_CHIP_POINTS))
        self.chips.configure(self.editor.pick_keys, font)
        # In the compact window, a second row of floating chips would cover the buttons.
        has_room = not settings.compact or settings.chip_count <= _ONE_ROW
        self.chips.place(self._page, floating=settings.chip_place == "cursor" and has_room)
        self.footer.refresh()
        if settings.compact != self._is_compact:
            self._set_compact(settings.compact)
        self.suggester.start_afresh()

    def _set_compact(self, on: bool) -> None:
        if self.isVisible() and on:
            self._full_size = self.normalGeometry().size()
            self.showNormal()
        self._is_compact = on
        margin = PAGE_MARGIN // 2 if on else PAGE_MARGIN
        self._page.setContentsMargins(margin, margin // 2, margin, margin)
        self._page.setSpacing(6 if on else 10)
        flags = keys.without(self.windowFlags(), Qt.WindowType.WindowStaysOnTopHint)
        if on:
            flags |= Qt.WindowType.WindowStaysOnTopHint
        # QWidget.setWindowFlags would hide the window, and a new one might not get the focus.
        self.overrideWindowFlags(flags)
        if handle := self.windowHandle():
            handle.setFlags(flags)
        self._offer.set_cramped(on)
        self._page.activate()
        if layout := self.layout():
            layout.activate()
        self.resize(_COMPACT_SIZE if on else self._full_size)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Only keys that the focused control ignored come here.
        if event.key() == Qt.Key.Key_Escape:
            self._scanner.stop()
            self._speech.voice.stop()
            self.notice.dismiss()
            if self._find:
                self._find.dismiss()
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
        self._offer.set_cramped(self.width() < _ROOMY_WIDTH)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        dropped_file(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_file(event):
            self.editor.file_dropped.emit(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.may_close():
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
        self._words.stop()
        self.worker.stop()
        self._neural.stop()
        self._speech.voice.stop()
        self.announcer.stop()

    def keep_text(self) -> bool:
        """Write the draft now, and tell whether the text would outlast the window."""
        if self._draft.is_closed or (self.private.may_store and self._draft.save()):
            return True
        is_in_draft = self.private.is_on and not (
            self.private.holds_private_text or self._draft.is_failing
        )
        return is_in_draft or not self._draft.is_unsaved

    def may_close(self) -> bool:
        if self.private.holds_private_text:
            question = "No draft is kept of private text. Save it to a file?"
        else:
            question = "No draft of your text could be kept. Save it to a file?"
        return self.keep_text() or self.files.may_replace(question)

    @Slot()
    def _say_private(self) -> None:
        if self.private.may_store:
            self.footer.say("Private mode is off.")

    @Slot(str)
    def _show_failure(self, message: str) -> None:
        self.notice.warn(f"{message} You can still type.")
