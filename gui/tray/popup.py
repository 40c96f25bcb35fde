"""The list of suggestions at another program's caret. It never takes the focus."""

from itertools import zip_longest

from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QFont, QGuiApplication, QScreen
from PySide6.QtWidgets import QVBoxLayout, QWidget

from wordpilot.desktop.windows.sighting import Box
from wordpilot.engine.service.settings import MOST_CHIPS
from wordpilot.engine.text.context import before_word, typed_word
from wordpilot.engine.writing.offer import Chips
from wordpilot.gui.chips.chip import Chip
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.theme import Theme, set_state

_GAP = 3
_LETTERS = 24
# Programs' text is mostly smaller than the editor's.
_SIZE = 0.8


class Popup(QWidget):
    chosen = Signal(object)  # a Suggestion

    def __init__(self, settings: Settings) -> None:
        kinds = Qt.WindowType
        super().__init__(
            None,
            kinds.Tool
            | kinds.FramelessWindowHint
            | kinds.WindowStaysOnTopHint
            | kinds.WindowDoesNotAcceptFocus,
        )
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowTitle("WordPilot suggestions")
        self.setAccessibleName("Suggestions")
        self._settings = settings
        self._offer, self._anchor = Chips(), QRect()
        self.chips = [Chip(number, self) for number in range(1, MOST_CHIPS + 1)]
        column = QVBoxLayout(self)
        column.setContentsMargins(_GAP, _GAP, _GAP, _GAP)
        column.setSpacing(_GAP)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        for chip in self.chips:
            chip.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            chip.chosen.connect(self.chosen)
            column.addWidget(chip)
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._announce)
        Theme(settings, self)
        settings.follow(self._apply_settings)

    def offer(self, chips: Chips, caret: Box | None) -> None:
        earlier, self._offer = self._offer, chips
        if not (chips.best and caret):
            self.hide()
            # Nothing of the last field's text stays behind.
            chips = self._offer = Chips()
        for chip, suggestion in zip_longest(self.chips, chips.places):
            chip.set_suggestion(suggestion, suggestion is not None and suggestion == chips.best)
            set_state(chip, "best", chip.is_best)
        if chips.best and caret:
            self._place(caret, earlier)
            self.show()
            if chips.places != earlier.places:
                self._pause.start(self._settings.announce_ms)

    def _place(self, caret: Box, earlier: Chips) -> None:
        screen, anchor = _on_screen(caret)
        # It keeps still while a word is typed.
        before = self._offer.made_for.before
        reach = len(typed_word(before) or "") * anchor.height()
        is_near = anchor.y() == self._anchor.y() and abs(anchor.x() - self._anchor.x()) <= reach
        if not (
            is_near and earlier.best and before_word(before) == before_word(earlier.made_for.before)
        ):
            self._anchor = anchor
        room, size, anchor = screen.availableGeometry(), self.sizeHint(), self._anchor
        top = anchor.y() + anchor.height() + _GAP
        if top + size.height() > room.bottom():
            top = max(room.top(), anchor.y() - size.height() - _GAP)
        self.setScreen(screen)
        self.move(max(room.left(), min(anchor.x(), room.right() - size.width())), top)

    @Slot()
    def _apply_settings(self) -> None:
        settings, font = self._settings, QFont(QGuiApplication.font())
        font.setPointSizeF(max(font.pointSizeF(), _SIZE * settings.font_size))
        for index, chip in enumerate(self.chips):
            chip.setVisible(index < settings.chip_count)
            chip.setFont(font)
            metrics = chip.fontMetrics()
            chip.setFixedSize(metrics.averageCharWidth() * _LETTERS + 70, 2 * metrics.height())
            chip.set_key(settings.picks.label(index), settings.chip_count)

    @Slot()
    def _announce(self) -> None:
        if self.isVisible() and self._settings.announces_chips and QAccessible.isActive():
            words = ", ".join(f"{chip.key} {chip.spoken}" for chip in self.chips if chip.word)
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, words))


def _on_screen(box: Box) -> tuple[QScreen, QRect]:
    """Qt keeps each screen's corner where Windows has it, and scales the rest from there."""
    point = QPoint(box.x, box.y)
    for screen in (*QGuiApplication.screens(), QGuiApplication.primaryScreen()):
        area, scale = screen.geometry(), screen.devicePixelRatio()
        if QRect(area.topLeft(), area.size() * scale).contains(point):
            break
    corner = area.topLeft() + (point - area.topLeft()) / scale
    return screen, QRect(
        corner.x(), corner.y(), round(box.width / scale), round(box.height / scale)
    )
