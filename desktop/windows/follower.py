"""Act on the hook's events: which keys pick, and when the text may be changed."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from wordpilot.desktop.windows.keys import BEST, Effect, Event, Key, Orders, chord, pick_chords
from wordpilot.desktop.windows.sighting import Sighting
from wordpilot.desktop.windows.watch import Watch
from wordpilot.desktop.windows.writer import Writer
from wordpilot.engine.predict.suggestion import Suggestion
from wordpilot.engine.service.advisor import Advisor
from wordpilot.engine.text.edits import Surroundings
from wordpilot.engine.writing.offer import Chips
from wordpilot.engine.writing.writing import Options

# An edit is begun only with this much of its hold left.
_EDIT_SECONDS = 0.2
# Seconds between looks: while a change is on its way, just after a move, and while the list shows.
_EAGER, _AFTER_MOVE, _AT_REST = 0.004, 0.02, 0.2
_MOVE_SECONDS = 0.3


class Hook(Protocol):
    def follow(self, orders: Orders) -> None: ...

    def hold(self) -> None: ...

    def release(self, until: float, is_used: bool) -> None: ...


@dataclass(frozen=True, slots=True)
class Keys:
    """The user's choice of them."""

    scheme: str = "function"
    tab: bool = True
    pause: int = 0


class Follower:
    """Text is changed only while later keys are held back, and all earlier ones have shown."""

    def __init__(
        self,
        hook: Hook,
        advisor: Advisor,
        changed: Callable[[], object],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`changed` is called when `chips` may have."""
        self._hook, self._advisor, self._changed, self._clock = hook, advisor, changed, clock
        self.keys, self._options = Keys(), Options()
        self.is_paused = False
        self.watch = Watch(self._begin, clock)
        self._hold: Event | None = None
        self._is_pick = False  # whether a pick key began the hold
        self._chosen: Suggestion | None = None
        self._moved_at = clock()

    @property
    def options(self) -> Options:
        return self._options

    @options.setter
    def options(self, options: Options) -> None:
        self._options = options
        if writer := self.watch.writer:
            writer.writing.options = options

    @property
    def chips(self) -> Chips:
        writer = self.watch.writer
        return writer.writing.chips if writer and not self.watch.is_unsure else Chips()

    @property
    def seconds_to_next_look(self) -> float | None:
        if self._hold or not self.watch.is_settled:
            return _EAGER
        if self._clock() - self._moved_at < _MOVE_SECONDS:
            return _AFTER_MOVE
        return _AT_REST if self.watch.writer else None

    def step(self, sighting: Sighting | None, events: Sequence[Event]) -> None:
        """`events` are all those up to the end of the look that gave `sighting`."""
        for event in events:
            self._take(event)
        # After a move, the sighting may be of the field that was left.
        if not any(event.effect in (Effect.MOVE, Effect.CLICK) for event in events):
            self.watch.see(None if self.is_paused else sighting)
        if self._hold:
            self._use(self._hold)
        elif self._may_edit() and (self._chosen or self._needs_mend()):
            self._hook.hold()
        self._offered()

    def click(self, suggestion: Suggestion) -> None:
        self._chosen = suggestion if self.chips.best else None

    def toggle_pause(self) -> None:
        self.is_paused = not self.is_paused
        self.watch.leave()

    def _begin(self, text: Surroundings) -> Writer:
        self._chosen = None
        return Writer(text, self._advisor, self._options, self._offered)

    def _take(self, event: Event) -> None:
        match event.effect:
            case Effect.MOVE | Effect.CLICK:
                self.watch.move(event)
                self._moved_at = self._clock()
            case Effect.PAUSE:
                self.toggle_pause()
            case Effect.HOLD:
                chips, place = self.chips, self._picks().get(chord(event.key, event.modifiers))
                self._hold, self._is_pick = event, place is not None
                if place is not None:
                    self._chosen = chips.best if place == BEST else chips.places[place]
            case _:
                self.watch.press(event)

    def _may_edit(self) -> bool:
        watch = self.watch
        return (
            bool(watch.writer and watch.sighting and watch.sighting.can_edit)
            and not watch.is_unsure
        )

    def _needs_mend(self) -> bool:
        return bool(self.watch.writer and self.watch.writer.field.needs_mend)

    def _use(self, hold: Event) -> None:
        if self._clock() > hold.until - _EDIT_SECONDS:
            self.watch.leave()
        elif (writer := self.watch.writer) and self._may_edit():
            if not self.watch.is_settled:
                return
            if self._chosen and writer.writing.pick(self._chosen) is not None:
                writer.writing.moved()
            if hold.key == Key.ENTER:
                writer.writing.type("\n")
            self.watch.mend()
        self._hold = self._chosen = None
        self._offered()  # The keys that were held must meet the new orders.
        self._hook.release(hold.until, self._is_pick)

    def _picks(self) -> dict[int, int]:
        chips, sighting, scheme = self.chips, self.watch.sighting, self.keys.scheme
        if not (chips.best and sighting):
            return {}
        is_usable = scheme != "digits" or sighting.top_row_types_digits
        picks = pick_chords(scheme if is_usable else "alt", len(chips.places))
        # Tab must still move through a form, and indent a line.
        is_in_line = chips.made_for.before.rpartition("\n")[2].strip()
        if self.keys.tab and sighting.is_multiline and is_in_line:
            picks[chord(Key.TAB)] = BEST
        return picks

    def _offered(self) -> None:
        chords = list(self._picks())
        if writer := self.watch.writer:
            # Enter may take a pick's space away, or end a word that is to be corrected.
            field, options = writer.field, self._options
            if field.surroundings.before.endswith(" ") or options.corrects_slips:
                chords.append(chord(Key.ENTER))
        window = self.watch.sighting.window if self.watch.sighting else 0
        self._hook.follow(Orders(window, tuple(chords), self.keys.pause, self.is_paused))
        self._changed()
