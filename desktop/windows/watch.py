"""Keep a `Writer` in step with the field in focus, for as long as the keys explain its text."""

from collections.abc import Callable

from wordpilot.desktop.windows.keys import Event
from wordpilot.desktop.windows.sighting import Sighting
from wordpilot.desktop.windows.tracker import Tracker
from wordpilot.desktop.windows.typed import TypedText
from wordpilot.desktop.windows.writer import Writer
from wordpilot.engine.text.edits import Edit, Surroundings


class Watch:
    def __init__(self, begin: Callable[[Surroundings], Writer], clock: Callable[[], float]) -> None:
        self._begin, self._clock = begin, clock
        self._tracker, self._typed = Tracker(clock), TypedText()
        self.sighting: Sighting | None = None
        self.writer: Writer | None = None
        self.is_unsure = False  # from a key that showed nothing until one that does

    @property
    def is_settled(self) -> bool:
        return not self.sighting or self._tracker.is_settled

    def press(self, key: Event) -> None:
        self._tracker.press(key.effect)
        self._typed.press(key)

    def move(self, event: Event) -> None:
        self.leave()
        self._typed.move(event)

    def leave(self) -> None:
        self._start_afresh()
        self._typed.forget()

    def forget(self) -> None:
        """Leave, and learn nothing."""
        self.writer = None
        self.leave()

    def see(self, sighting: Sighting | None) -> None:
        earlier, self.sighting = self.sighting, sighting
        if sighting is None:
            self.leave()
            return
        if earlier and self._tracker.seen and sighting.identity != earlier.identity:
            self.leave()
        if sighting.text:
            self._typed.forget()
            self._see_text(sighting.text)
        else:
            self._see_keys(sighting)

    def mend(self) -> None:
        """Have the program show what the writer is due. No key may be on its way."""
        writer, tracker = self.writer, self._tracker
        if not (writer and self.sighting and writer.field.needs_mend):
            return
        if edit := writer.field.mend():
            self.sighting.apply(edit)
            self._typed.apply(edit)
            writer.field.program_made(edit, tracker.expect(edit))
        else:
            self.leave()

    def _see_text(self, text: Surroundings) -> None:
        tracker, earlier = self._tracker, self._tracker.seen
        edit = tracker.explain(text)
        if edit is None and (tracker.is_lost or not self.writer):
            self._adopt(earlier, text)
        elif earlier and edit and edit != Edit(0, ""):
            self.writer, self.is_unsure = self.writer or self._begin(earlier), False
            self.writer.follow(edit, text)
        if tracker.write_off():
            self.is_unsure = True
            if self.writer and self.writer.field.needs_mend:
                self._finish()

    def _adopt(self, earlier: Surroundings | None, text: Surroundings) -> None:
        """The offers go on if the program has only corrected a word, or curled a quote."""
        is_same_place = earlier and earlier.after == text.after and not text.has_selection
        goes_on = self.writer and self._tracker.is_typing and text.before and is_same_place
        self._finish()
        self._tracker.adopt(text)
        if goes_on:
            self._offer_at(text)

    def _see_keys(self, sighting: Sighting) -> None:
        typed = self._typed
        typed.enter(sighting)
        self._tracker.seen = self._tracker.seen or typed.text
        typed.catch_up(sighting)
        if typed.text and self._tracker.seen:
            self._see_text(typed.text)
            return
        self._start_afresh()
        if typed.text:  # A word whose start was unknown has ended.
            self._tracker.seen = typed.text
            self._offer_at(typed.text)

    def _offer_at(self, text: Surroundings) -> None:
        self.writer, self.is_unsure = self._begin(text), False
        self.writer.writing.moved()

    def _start_afresh(self) -> None:
        self._finish()
        self._tracker = Tracker(self._clock)

    def _finish(self) -> None:
        if self.writer:
            self.writer.writing.finish()
        self.writer = None
