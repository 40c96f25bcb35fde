"""Light, dark and high-contrast looks."""

from functools import cache
from importlib.resources import files
from string import Template

from PySide6.QtCore import QDir, QEvent, QObject, Qt, Slot
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from wordpilot.gui.settings import Settings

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
    "edge": "#7b8396",
    "line": "1px",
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
    "edge": "#8790a3",
    "line": "1px",
}
_CONTRAST = {
    **dict.fromkeys(("window", "surface", "on_accent", "tint", "notice", "private"), "#000000"),
    **dict.fromkeys(("text", "border", "edge"), "#ffffff"),
    "muted": "#d0d0d0",
    "accent": "#ffff00",
    "alarm": "#ff9c9c",
    "line": "2px",
}
COLOURS = {"light": _LIGHT, "dark": _DARK, "contrast": _CONTRAST}

_Role = QPalette.ColorRole
_TEXT_ROLES = (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText)
_ROLES = {
    "window": (_Role.Window, _Role.AlternateBase),
    "surface": (_Role.Base, _Role.Button, _Role.ToolTipBase),
    "text": _TEXT_ROLES,
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Accent, _Role.Link),
    "alarm": (_Role.LinkVisited,),  # for underlines
    "on_accent": (_Role.HighlightedText,),
}


def icon() -> QIcon:
    return QIcon(str(_RESOURCES / "icon.svg"))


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

    def __init__(self, settings: Settings, window: QWidget) -> None:
        super().__init__(window)
        self._settings, self._window = settings, window
        self._shown = ""
        # PySide drops the accessibility hints along with its last reference to these.
        self._hints = hints = QGuiApplication.styleHints()
        self._scheme = hints.colorScheme()
        hints.colorSchemeChanged.connect(self._follow_system)
        if _KNOWS_CONTRAST:
            hints.accessibility().contrastPreferenceChanged.connect(self._apply)
        settings.follow(self._apply)

    @Slot(Qt.ColorScheme)
    def _follow_system(self, scheme: Qt.ColorScheme) -> None:
        self._scheme = scheme
        self._apply()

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

    @Slot()
    def _apply(self) -> None:
        system = self._system_theme()
        name = self._settings.theme if self._settings.theme in COLOURS else system
        if name == self._shown:
            return
        self._shown, colours = name, COLOURS[name]
        palette = QPalette(QColor(colours["surface"]), QColor(colours["window"]))
        for colour, roles in _ROLES.items():
            for role in roles:
                palette.setColor(role, colours[colour])
        for role in _TEXT_ROLES:
            palette.setColor(QPalette.ColorGroup.Disabled, role, colours["muted"])
        QApplication.setPalette(palette)
        sheet = Template((_RESOURCES / "style.qss").read_text(encoding="utf-8"))
        QDir.setSearchPaths("icons", [str(_RESOURCES)])
        shade, opposite = ("dark", "light") if name == "light" else ("light", "dark")
        self._window.setStyleSheet(sheet.substitute(colours, shade=shade, opposite=opposite))


@cache
def _started_dark() -> bool:
    """The first call comes before any theme has replaced the system's palette."""
    return QGuiApplication.palette().window().color().lightness() < 128
