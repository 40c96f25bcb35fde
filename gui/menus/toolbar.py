"""The toolbar: the commands that are used most, each of which is in a menu too."""

from functools import partial
from importlib.resources import files

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QAction, QIcon, QKeyEvent, QPixmap
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QToolBar, QToolButton, QWidget

from wordpilot.gui import keys
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.actions import plain_label
from wordpilot.gui.widgets.theme import Theme

# Each command's name and short label. resources/toolbar.svg has their pictures in this order.
_BUTTONS = {
    "open": "Open",
    "save": "Save",
    "undo": "Undo",
    "checkWriting": "Check",
    "readAloud": "Read aloud",
    "messages": "Messages",
    "aboutText": "Reply",
    "shows_keyboard": "Keyboard",
    "settings": "Settings",
    "guide": "Help",
}
_BEGINS_GROUP = ("checkWriting", "messages")
_FIRST_AT_FAR_END = "settings"
# Their pictures are known to everyone, so they are the first to lose their labels.
_FAMILIAR = ("open", "save", "undo", "settings", "guide")
# A lower window needs all of its room for the text.
_LEAST_HEIGHT = 420
_MARGIN = 8


class Toolbar(QToolBar):
    def __init__(self, settings: Settings, theme: Theme, window: QMainWindow) -> None:
        super().__init__("Toolbar", window, movable=False)
        self.setObjectName("toolbar")
        self.setAccessibleName("Toolbar")
        self.toggleViewAction().setVisible(False)  # The View menu has the switch, which is kept.
        self._settings, self._theme = settings, theme
        self._buttons: dict[str, QToolButton] = {}
        self._widths: list[tuple[int, tuple[str, ...]]] = []  # with these buttons unlabelled
        self._unlabelled: tuple[str, ...] | None = None
        self._actions = {each.objectName(): each for each in window.findChildren(QAction)}
        self.hide()
        window.addToolBar(self)
        theme.changed.connect(self._restyle)

    @Slot()
    def fit(self) -> None:
        """Show as many labels as there is room for."""
        settings, room = self._settings, self.window().size()
        is_wanted = settings.shows_toolbar and not settings.compact
        is_shown = is_wanted and room.height() >= _LEAST_HEIGHT
        self.setVisible(is_shown)
        if is_shown:
            if not self._widths:
                self._prepare()
            fitting = (names for width, names in self._widths if width <= room.width())
            self._unlabel(next(fitting, tuple(_BUTTONS)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        button = self.focusWidget()
        if isinstance(button, QToolButton) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():
                button.click()
        else:
            super().keyPressEvent(event)

    @Slot()
    def _restyle(self) -> None:
        self._widths = []
        self.fit()

    def _prepare(self) -> None:
        if not self._buttons:
            self._add_margin()
            for name in _BUTTONS:
                self._add(name)
            self._add_margin()
        drawing = (files("wordpilot.resources") / "toolbar.svg").read_text(encoding="utf-8")
        pictures = QPixmap()
        pictures.loadFromData(drawing.replace("currentColor", self._theme.colour("text")).encode())
        side = pictures.height()
        for place, name in enumerate(_BUTTONS):
            self._actions[name].setIcon(QIcon(pictures.copy(place * side, 0, side, side)))
        self.ensurePolished()
        self.setIconSize(QSize(1, 1) * max(20, self.fontMetrics().height()))
        for names in ((), _FAMILIAR, (*_FAMILIAR, "aboutText", "shows_keyboard")):
            self._unlabel(names)
            if row := self.layout():
                row.invalidate()  # Buttons that are not shown yet tell it nothing.
            self._widths.append((self.sizeHint().width(), names))

    def _add_margin(self) -> None:
        """A toolbar's own margin is the same on every side."""
        self.addWidget(margin := QWidget())
        margin.setFixedWidth(_MARGIN)

    def _add(self, name: str) -> None:
        action = self._actions[name]
        if name in _BEGINS_GROUP:
            self.addSeparator()
        elif name == _FIRST_AT_FAR_END:
            self.addWidget(gap := QWidget())
            gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        action.setIconVisibleInMenu(False)
        self.addAction(action)
        button = self.widgetForAction(action)
        assert isinstance(button, QToolButton)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._buttons[name] = button
        self._describe(name)
        if name == "readAloud":
            action.changed.connect(partial(self._describe, name))

    def _describe(self, name: str) -> None:
        action = self._actions[name]
        label = plain_label(action)
        action.setIconText("Pause" if label.startswith("Pause") else _BUTTONS[name])
        action.setToolTip(f"{label} ({keys.name(action.shortcut())})")
        self._buttons[name].setAccessibleName(label)

    def _unlabel(self, names: tuple[str, ...]) -> None:
        if names != self._unlabelled:
            self._unlabelled, styles = names, Qt.ToolButtonStyle
            for name, button in self._buttons.items():
                button.setToolButtonStyle(
                    styles.ToolButtonIconOnly if name in names else styles.ToolButtonTextBesideIcon
                )
