"""The colours, and the size of the text in menus and dialogs."""

from functools import cache
from importlib.resources import files
from string import Template

from PySide6.QtCore import QDir, QEvent, QObject, QSize, Qt, Signal, Slot
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from wordpilot.gui.settings import Settings, definition

# From Qt 6.10, which macOS 12 and older Linux systems cannot have.
_KNOWS_CONTRAST = hasattr(Qt, "ContrastPreference")

_RESOURCES = files("wordpilot.resources")
_LIGHT = {
    "window": "#f3f4f7",
    "surface": "#ffffff",
    "text": "#1c2230",
    "muted": "#5a6275",
    "border": "#d3d7e0",
    "accent": "#2f5fd0",
    "on_accent": "#ffffff",
    "tint": "#e7eefc",
    "notice": "#fff4d9",
    "private": "#ece3fb",
    "alarm": "#b3261e",
    "help": "#1a6e46",
    "help_tint": "#e8f6ee",
    "edge": "#7b8396",
    "line": "1px",
}
_CREAM = _LIGHT | {
    "window": "#f2ead6",
    "surface": "#fdf8e7",
    "text": "#2e2a22",
    "muted": "#635a46",
    "border": "#d6c9a8",
    "accent": "#28579f",
    "tint": "#ece2c6",
    "notice": "#fbe3b4",
    "private": "#eadff0",
    "help": "#1d6540",
    "help_tint": "#e7f1d9",
    "edge": "#857a60",
}
_DARK = {
    "window": "#191c23",
    "surface": "#232731",
    "text": "#e9ebf0",
    "muted": "#a2aabb",
    "border": "#3b4150",
    "accent": "#8cb0ff",
    "on_accent": "#10141c",
    "tint": "#2b3650",
    "notice": "#423818",
    "private": "#3a2c58",
    "alarm": "#ffa69e",
    "help": "#7fd8a6",
    "help_tint": "#20362e",
    "edge": "#8790a3",
    "line": "1px",
}
_CONTRAST = {
    **dict.fromkeys(("window", "surface", "on_accent", "tint", "notice", "private"), "#000000"),
    **dict.fromkeys(("text", "border", "edge"), "#ffffff"),
    "muted": "#d0d0d0",
    "accent": "#ffff00",
    "alarm": "#ff9c9c",
    "help": "#5cff9d",
    "help_tint": "#000000",
    "line": "2px",
}
COLOURS = {"light": _LIGHT, "cream": _CREAM, "dark": _DARK, "contrast": _CONTRAST}

# Menus and dialogs gain this much for each point that the writer adds to their text.
_GROWTH = 0.75
_COMFORTABLE_POINTS = 11
_USUAL_POINTS = int(definition("font_size").default)
# Pixels across and down for each point: of the screen for dialogs, and of the window for strips.
_DIALOG_ROOM, _STRIP_ROOM = (50, 32), (58, 44)

_Role = QPalette.ColorRole
_TEXT_ROLES = (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText)
_ROLES = {
    "window": (_Role.Window, _Role.AlternateBase),
    "surface": (_Role.Base, _Role.Button, _Role.ToolTipBase),
    "text": _TEXT_ROLES,
    "muted": (_Role.PlaceholderText,),
    "border": (_Role.Mid,),
    "accent": (_Role.Highlight, _Role.Accent, _Role.Link),
    "alarm": (_Role.LinkVisited,),  # for underlines
    "on_accent": (_Role.HighlightedText,),
}


def icon() -> QIcon:
    return QIcon(str(_RESOURCES / "icon.svg"))


@cache
def system_font() -> QFont:
    """The first call comes before any theme has replaced it."""
    return QApplication.font()


def text_scale() -> float:
    """Give how many times larger than the system's the text of dialogs is."""
    return QApplication.font().pointSizeF() / system_font().pointSizeF()


def set_state(widget: QWidget, name: str, on: bool) -> None:
    """Set a property that the style sheet selects by."""
    if bool(widget.property(name)) != on:
        widget.setProperty(name, on)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        # A label measures its padding again only on this event.
        QGuiApplication.sendEvent(widget, QEvent(QEvent.Type.StyleChange))


class Theme(QObject):
    """Styles a window as it is told, and follows the system's colours if that is the choice."""

    changed = Signal()

    def __init__(self, settings: Settings, window: QWidget) -> None:
        super().__init__(window)
        self._settings, self._window = settings, window
        self.name = ""
        self._shown: tuple[object, ...] = ()
        # PySide drops the accessibility hints along with its last reference to these.
        self._hints = hints = QGuiApplication.styleHints()
        self._scheme = hints.colorScheme()
        hints.colorSchemeChanged.connect(self._follow_system)
        if _KNOWS_CONTRAST:
            hints.accessibility().contrastPreferenceChanged.connect(self.apply)
        settings.follow(self.apply)

    def colour(self, name: str) -> str:
        return COLOURS[self.name][name]

    @Slot(Qt.ColorScheme)
    def _follow_system(self, scheme: Qt.ColorScheme) -> None:
        self._scheme = scheme
        self.apply()

    def _system_theme(self) -> str:
        looks_dark = _started_dark()
        if _KNOWS_CONTRAST and (
            self._hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast
        ):
            return "contrast"
        # Some desktops give no scheme, only colours.
        unknown = self._scheme == Qt.ColorScheme.Unknown
        dark = looks_dark if unknown else self._scheme == Qt.ColorScheme.Dark
        return "dark" if dark else "light"

    def _points(self, room: QSize, needs: tuple[int, int]) -> float:
        added = _GROWTH * (self._settings.font_size - _USUAL_POINTS)
        least, most = system_font().pointSizeF(), room.width() // needs[0]
        return max(least, min(round(least + added), most, room.height() // needs[1]))

    @Slot()
    def apply(self) -> None:
        settings, window, system = self._settings, self._window, self._system_theme()
        self.name = name = settings.theme if settings.theme in COLOURS else system
        font = QFont(system_font())
        if settings.font:
            font.setFamily(settings.font)
        font.setPointSizeF(self._points(window.screen().availableSize(), _DIALOG_ROOM))
        strip = self._points(QSize() if settings.compact else window.size(), _STRIP_ROOM)
        if (name, font, strip) == self._shown:
            return
        self._shown, colours = (name, font, strip), COLOURS[name]
        if font != QApplication.font():
            QApplication.setFont(font)
        QApplication.setPalette(_palette(colours))
        sheet = Template((_RESOURCES / "style.qss").read_text(encoding="utf-8"))
        QDir.setSearchPaths("icons", [str(_RESOURCES)])
        is_pale = QColor(colours["window"]).lightness() > 128
        shade, opposite = ("dark", "light") if is_pale else ("light", "dark")
        sizes = _sizes(font.pointSizeF(), strip)
        window.setStyleSheet(sheet.substitute(colours | sizes, shade=shade, opposite=opposite))
        self.changed.emit()


def _sizes(points: float, strip: float) -> dict[str, str]:
    # The welcome must not outgrow the window when one of its own ticks enlarges the text.
    welcome = min(strip, max(system_font().pointSizeF(), _COMFORTABLE_POINTS))
    tick = 2 * max(7, round(0.6 * points))
    fonts = {
        "strip": strip,
        "badge": max(9, 0.8 * strip),
        "welcome": welcome,
        "welcome_heading": 1.3 * welcome,
        "heading": 1.6 * points,
        "reading": max(points, _COMFORTABLE_POINTS),
    }
    lengths = {"tick": f"{tick}px", "tick_radius": f"{tick // 2 + 1}px"}
    return lengths | {name: f"{size:.1f}pt" for name, size in fonts.items()}


def _palette(colours: dict[str, str]) -> QPalette:
    palette = QPalette(QColor(colours["surface"]), QColor(colours["window"]))
    for colour, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, colours[colour])
    for role in _TEXT_ROLES:
        palette.setColor(QPalette.ColorGroup.Disabled, role, colours["muted"])
    return palette


@cache
def _started_dark() -> bool:
    """The first call comes before any theme has replaced the system's palette."""
    return QGuiApplication.palette().window().color().lightness() < 128
