"""The user's choices for the window."""

from collections.abc import Callable
from contextlib import suppress
from inspect import getattr_static

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal, Slot

from wordpilot.engine.service.settings import Setting, SharedSettings
from wordpilot.gui import keys

FONT_SIZES = range(8, 73)
THEMES = {
    "system": "As the system",
    "light": "Light",
    "cream": "Cream",
    "dark": "Dark",
    "contrast": "High contrast",
}
PLACES = {"below": "Under the text", "cursor": "Beside the cursor"}
# Each window goes on with these as it started, or as they were changed in it.
_OWN = {"compact", "language", "languages", "earlier_languages", "neural"}


class Settings(QObject, SharedSettings):
    changed = Signal(str)  # the setting's name
    failed = Signal(str)

    was_welcomed = Setting(False)
    helps = Setting[list[str]]([])  # that are ticked in the welcome
    offers_download = Setting(True)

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
    second_switch = Setting("", keys.SWITCHES)  # moves the highlight; if empty, time does
    switch_rest_ms = Setting(0, range(2001))  # after a press, in which another is ignored
    shows_keyboard = Setting(False)
    keyboard_is_alphabetical = Setting(False)
    announces_chips = Setting(True)
    announce_ms = Setting(800, range(200, 5001))
    speaks_chips = Setting(False)
    speaks_picks = Setting(False)
    speaks_sentences = Setting(False)
    echoes_words = Setting(False)
    voice = Setting("")  # the system's, if empty
    speech_rate = Setting(100, range(50, 251))  # per cent

    learns = Setting(True)
    underlines = Setting(True)

    earlier_languages = Setting[list[str]]([])
    compact = Setting(False)
    shows_toolbar = Setting(True)
    recent_files = Setting[list[str]]([])

    def __init__(self, parent: QObject) -> None:
        """With no owner, the collector could destroy the watcher on any thread, which crashes."""
        # Qt hands the keywords that it does not know to the next base class.
        super().__init__(parent, complain=self._fail)  # type: ignore[call-arg]
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self.load)

    @property
    def picks(self) -> keys.PickKeys:
        return keys.PickKeys(self.pick_keys, self.chip_count, self.tab_picks)

    @Slot()
    def load(self) -> set[str]:
        """From the first call on, other processes' changes come by themselves."""
        if not self._watcher.directories():
            with suppress(OSError):
                # The folder is watched because each change replaces the file.
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._watcher.addPath(str(self.path.parent))
        changed = super().load()
        self.held |= _OWN
        return self._announce(changed)

    def update(self, name: str, choose: Callable[[], object]) -> set[str]:
        return self._announce(super().update(name, choose))

    def follow(self, apply: Callable[[], object]) -> None:
        """Call `apply` now, and after each change."""
        self.changed.connect(apply)
        apply()

    def _announce(self, names: set[str]) -> set[str]:
        for name in sorted(names - {"version"}):
            self.changed.emit(name)
        return names

    def _fail(self, message: str) -> None:
        self.failed.emit(message)


def definition(name: str) -> Setting[int | str]:
    setting: Setting[int | str] = getattr_static(Settings, name)
    return setting
