"""Welcome a new writer, and set WordPilot up for the help that they ask for."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Slot

from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.neural import Neural
from wordpilot.gui.page import Page
from wordpilot.gui.settings import definition
from wordpilot.gui.widgets.theme import Theme

if TYPE_CHECKING:
    from wordpilot.gui.widgets.welcome import WelcomePanel

_HELPS = {
    "keys": ("Fewer &keys", "Capitals are added, and small slips put right."),
    "spelling": ("Spe&lling", "Roomier text, and words read out as you choose them."),
    "speaking": ("Speak&ing", "Large text, and each sentence spoken as you finish it."),
}
_SETUPS: dict[str, dict[str, int | str]] = {
    "keys": {
        "adds_capitals": True,
        "adds_spaces": True,
        "corrects_slips": True,
        "shows_phrases": True,
    },
    "spelling": {
        "font_size": 16,
        "line_spacing": 140,
        "theme": "cream",
        "underlines": True,
        "speaks_chips": True,
        "speaks_picks": True,
    },
    "speaking": {"font_size": 20, "adds_capitals": True, "speaks_sentences": True},
}
_SPOKEN = {"speaks_chips", "speaks_picks", "speaks_sentences"}
# The first start writes these by itself.
_NOT_CHOSEN = {"version", "languages"}


class Welcome(Controller):
    def __init__(self, neural: Neural, theme: Theme, page: Page) -> None:
        super().__init__(page)
        self._neural, self._theme, self._page, self._settings = neural, theme, page, page.settings
        self._panel: WelcomePanel | None = None
        self._is_open = self._is_asked_for = False
        self._before: dict[str, int | str] = {}  # what a tick replaced
        page.room_changed.connect(self._fit)
        if set(self._settings.on_disk) <= _NOT_CHOSEN:
            self._open()

    def reopen(self) -> None:
        self._is_asked_for = True
        self._neural.offer()
        self._open().boxes["keys"].setFocus()

    @Slot()
    def close(self) -> None:
        if self._panel and self._panel.isVisible():
            if self._panel.isAncestorOf(self._page.focusWidget()):
                self._page.editor.setFocus()
            self.end()
            self._is_open = False
            self._page.fit()

    def end(self) -> None:
        """It has had its one showing, whether or not it was answered."""
        if self._page.is_welcoming and not self._settings.was_welcomed:
            self._settings.was_welcomed = True

    def _open(self) -> "WelcomePanel":
        from wordpilot.gui.widgets.welcome import WelcomePanel

        if self._panel is None:
            self._panel = WelcomePanel(_HELPS, self._page.offer)
            self._page.add_above_offer(self._panel)
            self._panel.done.clicked.connect(self.close)
            for name, box in self._panel.boxes.items():
                box.clicked.connect(partial(self._choose, name))
            self._settings.follow(self._follow_settings)
        self._is_open = True
        self._page.fit()
        return self._panel

    @Slot()
    def _fit(self) -> None:
        """In a small window it waits, unless it is asked for."""
        if self._panel:
            page = self._page
            page.is_welcoming = self._is_open and (self._is_asked_for or not page.is_cramped)
            self._panel.set_brief(not page.is_roomy)
            self._panel.setVisible(page.is_welcoming)

    @Slot()
    def _follow_settings(self) -> None:
        assert self._panel
        for name, box in self._panel.boxes.items():
            box.setChecked(name in self._settings.helps)
        picks = self._settings.picks
        *others, last = map(picks.label, range(min(3, picks.count)))
        names = f"{', '.join(others)} or {last}" if others else last
        self._panel.lesson.setText(
            f"Just start typing. When you see your word below, click it or press its key: {names}."
        )

    def _choose(self, name: str, *_: object) -> None:
        settings = self._settings
        is_wanted = name not in settings.helps
        others = [each for each in _HELPS if each in settings.helps and each != name]
        settings.helps = [*others, name] if is_wanted else others
        if is_wanted:
            self._set_up(name)
        else:
            self._take_back(name, others)

    def _set_up(self, name: str) -> None:
        from wordpilot.gui.access import synthesizers

        setup = dict(_SETUPS[name])
        if self._theme.name != "light":
            setup.pop("theme", None)  # Dark or high contrast may be needed.
        if setup.keys() & _SPOKEN and not synthesizers.installed():
            setup = {key: value for key, value in setup.items() if key not in _SPOKEN}
            self.failed.emit(f"To hear speech, install {synthesizers.INSTALL} and tick this again.")
        for key, value in setup.items():
            present = getattr(self._settings, key)
            self._before.setdefault(key, present)
            # Text that is larger already stays so.
            if present != value and (isinstance(value, str) or present < value):
                setattr(self._settings, key, value)

    def _take_back(self, name: str, others: list[str]) -> None:
        """Leave what the writer has changed since, and what the `others` need."""
        for key, value in _SETUPS[name].items():
            if getattr(self._settings, key) == value:
                needed = [_SETUPS[each][key] for each in others if key in _SETUPS[each]]
                earlier = self._before.get(key, definition(key).default)
                setattr(self._settings, key, max([earlier, *needed]))
