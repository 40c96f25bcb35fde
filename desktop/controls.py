"""The settings, the pause and held keys, which are the same on every platform."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from wordpilot.desktop.link import Link
from wordpilot.desktop.program import PICK_KEYS
from wordpilot.engine.service.settings import PAUSE_KEYS, SharedSettings
from wordpilot.engine.writing.writing import Options

# What was typed before one of these settings changed is not learned after it.
_BARRIERS = {"private", "learns_elsewhere", "erased"}
# A held key repeats with no release, or in Qt just after one.
_REPEAT_AFTER_PRESS, _REPEAT_AFTER_RELEASE = 1.5, 0.005


class Writer(Protocol):
    options: Options


class Preferences:
    """Keeps a writer and its link in step with the settings."""

    def __init__(
        self, settings: SharedSettings, writer: Writer, link: Link, most: int = len(PICK_KEYS)
    ) -> None:
        """The list has room for `most` words."""
        self._settings, self._writer, self._link, self._most = settings, writer, link, most
        self._has_looked = False

    def follow(self, forget: Callable[[], None]) -> None:
        """Call this before all that may end in learning. `forget` drops what is known so far."""
        settings = self._settings
        if not (changed := settings.load()) and self._has_looked:
            return
        self._has_looked = True
        if changed & _BARRIERS:
            forget()
        self._link.follow(settings)
        self._writer.options = Options(
            count=min(settings.chip_count, self._most),
            letters_to_wait=settings.letters_to_wait,
            adds_spaces=settings.adds_spaces,
            adds_capitals=settings.adds_capitals,
            corrects_slips=settings.corrects_slips,
            engine=self._link.own_engine,
            wants_phrases=settings.shows_phrases,
            learns=settings.learns_elsewhere and not settings.private,
        )


@dataclass
class Pause:
    is_on: bool = False

    def toggle(self, settings: SharedSettings) -> str:
        """Give what to tell the user."""
        self.is_on = not self.is_on
        key = PAUSE_KEYS[settings.pause_key]
        return f"WordPilot is paused. {key} starts it again." if self.is_on else "WordPilot is on."


class KeyRepeat:
    """A pick or pause key that is held a little too long must act once."""

    def __init__(self) -> None:
        self._key: int | None = None
        self._until = 0.0

    def press(self, key: int, act: Callable[[], bool]) -> bool:
        """Give True if the key is used up: by `act`, or as a repeat of one that was."""
        is_used = (key == self._key and time.monotonic() < self._until) or act()
        self._key, self._until = key if is_used else None, time.monotonic() + _REPEAT_AFTER_PRESS
        return is_used

    def release(self, key: int) -> None:
        if key == self._key:
            self._until = time.monotonic() + _REPEAT_AFTER_RELEASE
