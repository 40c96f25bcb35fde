"""Follow the writer from field to field: when suggestions show, and when text may be changed."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from wordpilot.desktop.windows.keys import BEST, Effect, Event, Key, Orders, chord, pick_chords
from wordpilot.desktop.windows.sighting import Sighting
from wordpilot.desktop.windows.tracker import Tracker
from wordpilot.desktop.windows.typed import TypedText
from wordpilot.desktop.windows.writer import Writer
from wordpilot.engine.predict.suggestion import Suggestion
from wordpilot.engine.service.advisor import Advisor
from wordpilot.engine.text.edits import Edit, Surroundings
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
        self.sighting: Sighting | None = None
        self._tracker, self._typed = Tracker(clock), TypedText()
        self._writer: Writer | None = None
        self._is_unsure = False  # since a key that showed nothing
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
        if self._writer:
            self._writer.writing.options = options

    @property
    def chips(self) -> Chips:
        return self._writer.writing.chips if self._writer and not self._is_unsure else Chips()

    @property
    def seconds_to_next_look(self) -> float | None:
        if self._hold or (self.sighting and not self._tracker.is_settled):
            return _EAGER
        if self._clock() - self._moved_at < _MOVE_SECONDS:
            return _AFTER_MOVE
        return _AT_REST if self._writer else None

    def step(self, sighting: Sighting | None, events: Sequence[Event]) -> None:
        """`events` are all those up to the end of the look that gave `sighting`."""
        for event in events:
            self._take(event)
        # After a move, the sighting may be of the field that was left.
        if not any(event.effect in (Effect.MOVE, Effect.CLICK) for event in events):
            self._see(None if self.is_paused else sighting)
        self._act()
        self._offered()

    def click(self, suggestion: Suggestion) -> None:
        self._chosen = suggestion

    def toggle_pause(self) -> None:
        self.is_paused = not self.is_paused
        self.leave()

    def leave(self) -> None:
        self._end_writing()
        self.forget()

    def forget(self) -> None:
        """Drop all that is known of the field, and learn none of it."""
        self._writer = self._chosen = None
        self._tracker = Tracker(self._clock)
        self._typed.forget()

    def _take(self, event: Event) -> None:
        match event.effect:
            case Effect.MOVE | Effect.CLICK:
                self.leave()
                self._typed.move(event)
                self._moved_at = self._clock()
            case Effect.PAUSE:
                self.toggle_pause()
            case Effect.HOLD:
                chips, place = self.chips, self._picks().get(chord(event.key, event.modifiers))
                self._hold, self._is_pick = event, place is not None
                if place is not None:
                    self._chosen = chips.best if place == BEST else chips.places[place]
            case _:
                self._tracker.press(event.effect)
                self._typed.press(event)

    def _see(self, sighting: Sighting | None) -> None:
        earlier, self.sighting = self.sighting, sighting
        if not sighting or (
            earlier and self._tracker.seen and sighting.identity != earlier.identity
        ):
            self.leave()
        if sighting and sighting.text:
            self._typed.forget()
            self._follow(sighting.text)
        elif sighting:
            self._typed.enter(sighting)
            self._tracker.seen = self._tracker.seen or self._typed.text
            self._typed.catch_up(sighting)
            if self._typed.text and not self._tracker.seen:
                self._tracker = Tracker(self._clock)
                self._tracker.seen = self._typed.text
                self._begin_writing(self._typed.text).writing.moved()
            elif self._typed.text:
                self._follow(self._typed.text)
            else:
                self._end_writing()
                self._tracker = Tracker(self._clock)

    def _follow(self, text: Surroundings) -> None:
        tracker = self._tracker
        earlier = tracker.seen
        if (edit := tracker.explain(text)) is None:
            if not self._writer or tracker.is_lost:
                # The program itself may correct a word, or curl a quote, as a key is typed.
                goes_on = self._writer and tracker.is_typing and _same_place(earlier, text)
                self._end_writing()
                tracker.adopt(text)
                if goes_on:
                    self._begin_writing(text).writing.moved()
        elif earlier and edit != Edit(0, ""):
            self._is_unsure = False
            (self._writer or self._begin_writing(earlier)).follow(edit, text)
        if tracker.write_off():
            self._is_unsure, self._chosen = True, None
            if self._writer and self._writer.field.needs_mend:
                self._end_writing()

    def _begin_writing(self, text: Surroundings) -> Writer:
        self._writer = Writer(text, self._advisor, self._options, self._offered)
        return self._writer

    def _end_writing(self) -> None:
        if self._writer:
            self._writer.writing.finish()
        self._writer = self._chosen = None

    def _act(self) -> None:
        hold, writer, sighting = self._hold, self._writer, self.sighting
        if not hold:
            is_due = writer and (writer.field.needs_mend or self._chosen)
            if is_due and sighting and sighting.can_edit:
                self._hook.hold()
            return
        if self._clock() > hold.until - _EDIT_SECONDS:
            self.leave()
        elif writer and sighting and sighting.can_edit and not self._is_unsure:
            if not self._tracker.is_settled:
                return
            self._edit(writer, sighting, is_enter=hold.key == Key.ENTER)
        self._hold = self._chosen = None
        self._offered()
        self._hook.release(hold.until, self._is_pick)

    def _edit(self, writer: Writer, sighting: Sighting, *, is_enter: bool) -> None:
        writing, field = writer.writing, writer.field
        if self._chosen and writing.pick(self._chosen) is not None:
            writing.moved()
        if is_enter:
            writing.type("\n")
        if not field.needs_mend:
            return
        if not (edit := field.mend()):
            self.leave()
            return
        sighting.apply(edit)
        self._typed.apply(edit)
        self._tracker.expect(edit)
        assert self._tracker.seen
        field.program_made(edit, self._tracker.seen)

    def _picks(self) -> dict[int, int]:
        chips, sighting, scheme = self.chips, self.sighting, self.keys.scheme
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
        if self._writer:
            # Enter may take a pick's space away, or end a word that is to be corrected.
            field, options = self._writer.field, self._options
            if field.surroundings.before.endswith(" ") or options.corrects_slips:
                chords.append(chord(Key.ENTER))
        window = self.sighting.window if self.sighting else 0
        self._hook.follow(Orders(window, tuple(chords), self.keys.pause, self.is_paused))
        self._changed()


def _same_place(earlier: Surroundings | None, text: Surroundings) -> bool:
    return bool(earlier and text.before and not text.has_selection and earlier.after == text.after)
