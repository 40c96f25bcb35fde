"""The user's choices for the window."""

from PySide6.QtCore import QObject, Signal

from wordpilot.gui import keys
from wordpilot.gui.shared_settings import Setting, SharedSettings

FONT_SIZES = range(8, 73)
THEMES = {"system": "As the system", "light": "Light", "dark": "Dark", "contrast": "High contrast"}
PLACES = {"below": "Under the text", "cursor": "Beside the cursor"}


class Settings(QObject, SharedSettings):
    changed = Signal(str)  # the setting's name
    failed = Signal(str)

    offers_download = Setting(True)
    shows_phrases = Setting(True)

    theme = Setting("system", THEMES)
    font = Setting("")  # the system's, if empty
    font_size = Setting(14, FONT_SIZES)
    line_spacing = Setting(100, range(100, 301))  # per cent
    character_limit = Setting(0, range(1_000_000))  # none, if 0

    chip_place = Setting("below", PLACES)
    pick_keys = Setting("function", keys.SCHEMES)
    tab_picks = Setting(True)

    dwells = Setting(False)
    dwell_ms = Setting(1000, range(200, 5001))
    scans = Setting(False)
    scan_ms = Setting(1200, range(200, 10_001))
    switch = Setting("Space", keys.SWITCHES)
    announces_chips = Setting(True)
    announce_ms = Setting(800, range(200, 5001))
    speaks_chips = Setting(False)
    speaks_picks = Setting(False)

    learns = Setting(True)
    underlines = Setting(True)

    compact = Setting(False)
    recent_files = Setting[list[str]]([])

    def __init__(self, parent: QObject | None = None) -> None:
        # Qt hands the keywords that it does not know to the next base class.
        super().__init__(parent, complain=self._fail)  # type: ignore[call-arg]

    def store(self, name: str, text: str) -> None:
        super().store(name, text)
        self.changed.emit(name)

    def _fail(self, message: str) -> None:
        self.failed.emit(message)
