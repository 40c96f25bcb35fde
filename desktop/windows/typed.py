"""Stand in for the text of a field that does not tell it: keep what has been typed there."""

from wordpilot.desktop.windows.keys import Effect, Event, Key, Modifiers, chord
from wordpilot.desktop.windows.sighting import Sighting, around, edited
from wordpilot.engine.text.edits import Edit, Surroundings

_TO_START = (chord(Key.A, Modifiers.CONTROL), chord(Key.HOME), chord(Key.HOME, Modifiers.CONTROL))


class TypedText:
    def __init__(self) -> None:
        # None while the cursor may be inside a word whose other letters are unknown.
        self.text: Surroundings | None = None
        self._keys: list[Event] = []
        self._field: object = None
        self._is_at_start = self._was_clicked = False

    def press(self, key: Event) -> None:
        self._keys.append(key)

    def move(self, event: Event) -> None:
        is_click = event.effect is Effect.CLICK
        if is_click or event.key not in (0, Key.DELETE):
            self._is_at_start = chord(event.key, event.modifiers) in _TO_START
            self._was_clicked = is_click

    def forget(self) -> None:
        self.text, self._keys = None, []

    def apply(self, edit: Edit) -> None:
        self.text = self.text and around(edited(self.text, edit).before)

    def enter(self, field: Sighting) -> None:
        """Tab selects all of a field's text, and a new one has none. A click may land anywhere."""
        if field.identity != self._field:
            self._field, self._is_at_start = field.identity, not self._was_clicked
        if self._is_at_start:
            self.text = Surroundings("")

    def catch_up(self, field: Sighting) -> None:
        keys, self._keys = self._keys, []
        for key in keys:
            if key.effect is Effect.BACKSPACE:
                is_known = self._is_at_start or (self.text and self.text.before)
                self.text = self.text if is_known else None
                self.apply(Edit(1, ""))
                continue
            self._is_at_start = self._was_clicked = False
            if key.effect is Effect.ENTER:
                # It may have sent the message, and emptied the field.
                self.text = Surroundings("")
            elif not (character := field.character(key)):
                self.text = None
            elif self.text:
                self.apply(Edit(0, character))
            elif character == " ":
                self.text = Surroundings("")
