"""Light and dark looks that follow the system."""

from importlib.resources import files
from string import Template

from PySide6.QtCore import QObject, Qt, Slot
from PySide6.QtGui import QGuiApplication, QIcon
from PySide6.QtWidgets import QWidget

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
}


def icon() -> QIcon:
    return QIcon(str(_RESOURCES / "icon.svg"))


class Theme(QObject):
    """Styles a window now, and again whenever the system's colours change."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        hints = QGuiApplication.styleHints()
        hints.colorSchemeChanged.connect(self._apply)
        self._apply(hints.colorScheme())

    @Slot(Qt.ColorScheme)
    def _apply(self, scheme: Qt.ColorScheme) -> None:
        # Some desktops give no scheme, only colours.
        looks_dark = QGuiApplication.palette().window().color().lightness() < 128
        dark = looks_dark if scheme == Qt.ColorScheme.Unknown else scheme == Qt.ColorScheme.Dark
        sheet = Template((_RESOURCES / "style.qss").read_text(encoding="utf-8"))
        self._window.setStyleSheet(sheet.substitute(_DARK if dark else _LIGHT))
