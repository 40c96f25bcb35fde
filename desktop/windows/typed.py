"""Stand in for the text of a field that does not tell it: keep what has been typed there."""

from wordpilot.desktop.windows.keys import Effect, Event, Key, Modifiers, chord
from wordpilot.desktop.windows.sighting import Sighting, around, edited
from wordpilot.engine.text.edits import Edit, Surroundings
from wordpilot.engine.text.words import LONGEST_WORD

_TO_START = (chord(Key.A, Modifiers.CONTROL), chord(Key.HOME), chord(Key.HOME, Modifiers.CONTROL))


class TypedText:
    def __init__(self) -> None:
        # None while the cursor may be inside a word whose other letters are unknown.
        self.text: Surroundings | None = None
        self._rest = ""  # of such a word, as far as it was typed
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
        self.text, self._rest, self._keys = None, "", []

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
            if key.effect is not Effect.BACKSPACE:
                self._type("\n" if key.effect is Effect.ENTER else field.character(key))
            elif self.text and len(self.text.before) > len(self._rest):
                self.apply(Edit(1, ""))
            elif not self._is_at_start:
                self.text, self._rest = None, ""

    def _type(self, character: str) -> None:
        self._is_at_start = self._was_clicked = False
        if not character:
            self.text, self._rest = None, ""
        elif self.text:
            self.apply(Edit(0, character))
        elif character.isspace():
            # With nothing before it, the next word would be taken for the first of a sentence.
            self._rest = (self._rest or ",") + character
            self.text = Surroundings(self._rest)
        else:
            self._rest = (self._rest + character)[-LONGEST_WORD:]
