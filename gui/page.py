"""What the window shows, laid out as the settings ask."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QMainWindow, QVBoxLayout, QWidget

from wordpilot.gui import keys
from wordpilot.gui.access.announcer import Announcer
from wordpilot.gui.access.dwell import Dwell
from wordpilot.gui.access.scanning import Scanner
from wordpilot.gui.chips.row import ChipRow
from wordpilot.gui.chips.suggester import Suggester
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.editor.find import FindBar
from wordpilot.gui.editor.footer import Footer
from wordpilot.gui.editor.spacing import set_line_spacing
from wordpilot.gui.editor.underlines import Underlines
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.banner import PAGE_MARGIN, Banner, Notice
from wordpilot.gui.widgets.theme import system_font
from wordpilot.gui.worker import Worker

_USUAL_SIZE = QSize(880, 640)
_ROOMY_SIZE = QSize(700, 570)
_CRAMPED_WIDTH = 560
_COMPACT_SIZE = QSize(460, 270)
_ONE_ROW = 3
_FEWEST_LINES = 2
_LINE_SLACK = 2  # pixels: Qt rounds a line up, and scrolls away one that only just fits
_LEAST_TEXT_HEIGHT = 56  # pixels, with the margins, however small the screen
# Larger chips would leave no room for the text.
_LARGEST_CHIP_POINTS = 32


class Page(QWidget):
    room_changed = Signal()

    def __init__(
        self, worker: Worker, settings: Settings, notice: Notice, window: QMainWindow
    ) -> None:
        super().__init__()
        window.setCentralWidget(self)
        self.worker, self.settings, self.notice = worker, settings, notice
        self.editor = editor = Editor(worker)
        self.chips = chips = ChipRow(editor)
        self.footer = Footer(editor, settings)
        self.offer, self.private_bar = Banner("banner"), Banner("privateBar")
        self.job_bar = Banner("jobBar")
        self._suggester = Suggester(editor, chips, settings, self)
        self.underlines = Underlines(editor, worker, settings)
        self.announcer = Announcer(editor, chips, settings)
        self.scanner = Scanner(editor, chips, settings)
        for button in (*chips.all_chips, *self.footer.commands):
            Dwell(button, settings)
        self.is_welcoming = False
        self._find: FindBar | None = None
        self._is_compact: bool | None = None
        self._full_size = _USUAL_SIZE.boundedTo(self.screen().availableSize() * 0.92)
        window.resize(self._full_size)  # Or parts that need more room would show, and enlarge it.

        self._column = QVBoxLayout(self)
        # Tab goes through these in the order in which they are added.
        for part in (editor, chips, self.footer):
            self._column.addWidget(part, int(part is editor))
        self._greeting = QVBoxLayout()  # The offer joins the welcome, with no gap.
        self._column.insertLayout(0, self._greeting)
        self._greeting.setSpacing(0)
        for strip, layout, index in (
            (self.private_bar, self._column, 0),
            (notice, self._column, 1),
            (self.offer, self._greeting, 0),
            (self.job_bar, self._column, 3),
        ):
            layout.insertWidget(index, strip)
            strip.said.connect(self.announcer.say)
            strip.answered.connect(editor.setFocus)
        self.footer.said.connect(self.announcer.say)
        self.scanner.prompted.connect(self.announcer.say)
        editor.refused.connect(notice.offer)
        worker.loaded.connect(self.ask_again)
        settings.changed.connect(self._follow_setting)

    @property
    def is_cramped(self) -> bool:
        return self.settings.compact or self.window().width() < _CRAMPED_WIDTH

    @property
    def is_roomy(self) -> bool:
        size = self.window().size().boundedTo(self.screen().availableSize())
        is_filled = self.settings.compact or self.settings.shows_keyboard
        return size.expandedTo(_ROOMY_SIZE) == size and not is_filled

    def fit(self) -> None:
        """Follow the window's size."""
        self.room_changed.emit()
        is_behind_welcome = self.is_welcoming and not self.is_roomy
        self.offer.set_cramped(self.is_cramped or is_behind_welcome)
        self._keep_lines_in_sight()

    @Slot()
    def ask_again(self) -> None:
        """The chips and the underlines may be out of date."""
        self.underlines.refresh()
        self._suggester.start_afresh()

    def find_bar(self) -> FindBar:
        if self._find is None:
            self._find = FindBar(self.editor)
            self._find.said.connect(self.announcer.say)
            self._column.insertWidget(self._column.indexOf(self.editor), self._find)
            self._find.begin(replacing=False)
        return self._find

    def add_above_offer(self, part: QWidget) -> None:
        self._greeting.insertWidget(0, part)

    def add_above_text(self, part: QWidget) -> None:
        self._column.insertWidget(self._column.indexOf(self.editor), part)

    def add_under_chips(self, part: QWidget) -> None:
        self._column.insertWidget(self._column.indexOf(self.footer), part)

    def dismiss(self) -> None:
        self.scanner.stop()
        self.notice.dismiss()
        if self._find:
            self._find.dismiss()

    def apply_settings(self) -> None:
        settings = self.settings
        font = QFont(settings.font or system_font().family(), settings.font_size)
        if font != self.editor.font():
            self.editor.setFont(font)
        self.editor.viewport().setFont(font)  # for the words that invite typing
        set_line_spacing(self.editor, settings.line_spacing / 100)
        self.editor.ensureCursorVisible()
        self.editor.pick_keys = settings.picks
        font.setPointSize(min(settings.font_size, _LARGEST_CHIP_POINTS))
        self.chips.configure(self.editor.pick_keys, font)
        # In the compact window, a second row of floating chips would cover the buttons.
        has_room = not settings.compact or settings.chip_count <= _ONE_ROW
        self.chips.place(self._column, floating=settings.chip_place == "cursor" and has_room)
        self.editor.writing.options = replace(
            self.editor.writing.options,
            adds_capitals=settings.adds_capitals,
            corrects_slips=settings.corrects_slips,
            engine=lambda: self.worker.service.assistant,
        )
        self.footer.refresh()
        if settings.compact != self._is_compact:
            self._set_compact(settings.compact)
        self.fit()
        self.ask_again()

    def _keep_lines_in_sight(self) -> None:
        """The keyboard gives way to the text. Then the window grows, as far as the screen lets."""
        editor, window = self.editor, self.window()
        line = (editor.fontMetrics().lineSpacing() + _LINE_SLACK) * self.settings.line_spacing / 100
        lines = 1 if self.is_welcoming else _FEWEST_LINES
        wanted = lines * (line + editor.document().documentMargin()) + 2 * editor.frameWidth()
        spare = self.screen().availableSize().height() - window.frameSize().height()
        earlier = editor.minimumHeight()
        most = earlier + spare + self.height() - self._column.minimumSize().height()
        least = max(_LEAST_TEXT_HEIGHT, min(round(wanted), most))
        editor.setMinimumHeight(least)
        if spare < 0 and least < earlier:  # A panel has opened, and pushed the window too far.
            size = window.size() + QSize(0, spare)
            QTimer.singleShot(0, self, lambda: self._resize_window(size))

    @Slot(str)
    def _follow_setting(self, name: str) -> None:
        # Saving a file must not take the phrase away, or have the chips read out again.
        if name not in ("private", "recent_files", "erased", "was_welcomed"):
            self.apply_settings()

    def _set_compact(self, on: bool) -> None:
        window = self.window()
        if window.isVisible() and on:
            self._full_size = window.normalGeometry().size()
            window.showNormal()
        self._is_compact = on
        margin = PAGE_MARGIN // 2 if on else PAGE_MARGIN
        self._column.setContentsMargins(margin, margin // 2, margin, margin)
        self._column.setSpacing(6 if on else 10)
        flags = keys.without(window.windowFlags(), Qt.WindowType.WindowStaysOnTopHint)
        if on:
            flags |= Qt.WindowType.WindowStaysOnTopHint
        # QWidget.setWindowFlags would hide the window, and a new one might not get the focus.
        window.overrideWindowFlags(flags)
        if handle := window.windowHandle():
            handle.setFlags(flags)
        self.fit()
        self._resize_window(_COMPACT_SIZE if on else self._full_size)

    def _resize_window(self, size: QSize) -> None:
        """The window's least size must be up to date first."""
        self._column.activate()
        if layout := self.window().layout():
            layout.activate()
        self.window().resize(size)
