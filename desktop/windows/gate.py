"""Decide at once whether a key goes on to the program, and keep keys in order round an edit."""

import threading
import time
from collections import deque
from collections.abc import Callable

from wordpilot.desktop.windows.keys import (
    Effect,
    Event,
    Key,
    Modifiers,
    Orders,
    Stroke,
    chord,
    effect_of,
)

# A hold usually lasts a few milliseconds. It lasts this long if the tray's process has hung.
LONGEST_HOLD_SECONDS = 0.8


class Gate:
    """During a hold, keys are swallowed and kept. `next_due` gives them back, to be sent again."""

    def __init__(
        self,
        tell: Callable[[Event], object],
        modifiers: Callable[[], Modifiers],
        focus: Callable[[], int],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """None of these may wait."""
        self._tell, self._modifiers, self._focus, self._clock = tell, modifiers, focus, clock
        self.orders = Orders()
        self.has_news = threading.Event()  # for whoever calls `next_due`
        self._lock = threading.Lock()
        self._hold: Event | None = None
        self._cause: Stroke | None = None  # of the hold
        self._is_hold_wanted = False
        self._is_closed = False  # from the start of a hold until its last key has been sent again
        self._kept: deque[Stroke] = deque()
        self._due: deque[Stroke] = deque()
        self._used_key = 0  # until its release; a key that is held too long must act once

    @property
    def seconds_left(self) -> float | None:
        return max(0, hold.until - self._clock()) if (hold := self._hold) else None

    def swallows(self, stroke: Stroke) -> bool:
        with self._lock:
            if self._is_closed:
                self._kept.append(stroke)
                return True
            return self._uses(stroke)

    def moved(self, event: Event) -> None:
        self.orders = self.orders._replace(chords=())
        self._tell(event)

    def want_hold(self) -> None:
        self._is_hold_wanted = True
        self.has_news.set()

    def release(self, until: float, is_used: bool) -> None:
        """End the hold that was to last `until` then. Its key goes on, unless it `is_used`."""
        with self._lock:
            if self._hold and self._hold.until == until:
                self._end_hold(is_used)
        self.has_news.set()

    def next_due(self) -> Stroke | None:
        """Call this again once the last one has been sent, until it gives None."""
        with self._lock:
            if self.seconds_left == 0:
                self.orders = Orders()
                self._end_hold(is_used=False)
            if self._due:
                return self._due.popleft()
            while self._kept and not self._hold:
                if not self._uses(stroke := self._kept.popleft()):
                    return stroke
            if self._is_hold_wanted and not self._hold:
                self._begin_hold(None, Modifiers.NONE)
            self._is_closed = self._hold is not None
            return None

    def _uses(self, stroke: Stroke) -> bool:
        if stroke.key == self._used_key:
            self._used_key = stroke.key if stroke.is_down else 0
            return stroke.is_down
        if not stroke.is_down:
            return False
        orders, modifiers, self._used_key = self.orders, self._modifiers(), 0
        pressed = chord(stroke.key, modifiers)
        if pressed == orders.pause_key and (orders.is_paused or self._is_in_field()):
            self._used_key = stroke.key
            self._tell(Event(Effect.PAUSE))
            return True
        if pressed in orders.chords and self._is_in_field():
            self._begin_hold(stroke, modifiers)
            return True
        self._pass(stroke, modifiers)
        return False

    def _is_in_field(self) -> bool:
        return 0 != self.orders.window == self._focus()

    def _pass(self, stroke: Stroke, modifiers: Modifiers) -> None:
        if (effect := effect_of(stroke.key, modifiers)) is Effect.MOVE:
            self.moved(Event(effect, stroke.key, 0, modifiers))
        elif effect and not self.orders.is_paused:
            self._tell(Event(effect, stroke.key, stroke.scan, modifiers))

    def _begin_hold(self, cause: Stroke | None, modifiers: Modifiers) -> None:
        until = self._clock() + LONGEST_HOLD_SECONDS
        self._hold = Event(Effect.HOLD, cause.key if cause else 0, 0, modifiers, until)
        self._cause, self._is_closed, self._is_hold_wanted = cause, True, False
        self._tell(self._hold)
        self.has_news.set()

    def _end_hold(self, is_used: bool) -> None:
        assert self._hold
        modifiers, cause, self._hold = Modifiers(self._hold.modifiers), self._cause, None
        if cause and is_used:
            self._used_key = cause.key
            if modifiers & Modifiers.ALT:
                self._due += Stroke(Key.NOTHING), Stroke(Key.NOTHING, is_down=False)
        elif cause:
            self._pass(cause, modifiers)
            self._due.append(cause)
