"""What is on offer at the cursor, and whether it still holds once the writer has gone on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from wordpilot.engine.predict.suggestion import Suggestion
from wordpilot.engine.text.context import before_word, typed_word
from wordpilot.engine.text.edits import Surroundings
from wordpilot.engine.text.words import bare, fold


@dataclass(frozen=True, slots=True)
class Chips:
    made_for: Surroundings = Surroundings("")  # noqa: RUF009
    ranked: tuple[Suggestion, ...] = ()  # best first
    places: tuple[Suggestion | None, ...] = ()  # one for each chip

    @property
    def best(self) -> Suggestion | None:
        return next(iter(self.ranked), None)

    def then(self, suggestions: Sequence[Suggestion], around: Surroundings, count: int) -> "Chips":
        """Lay out new suggestions, so that a word which stays on offer does not move."""
        stays = len(self.places) == count and _same_word(self.made_for, around)
        waiting = {fold(each.text): each for each in suggestions}
        shown = self.places if stays else [None] * count
        kept = [each and waiting.pop(fold(each.text), None) for each in shown]
        # A word that gains or loses what carries it on stays too.
        for place, earlier in enumerate(shown):
            if earlier and not kept[place]:
                alike = (key for key, it in waiting.items() if fold(it.word) == fold(earlier.word))
                kept[place] = waiting.pop(next(alike, ""), None)
        newcomers = iter(waiting.values())
        places = tuple(each or next(newcomers, None) for each in kept)
        return Chips(around, tuple(each for each in suggestions if each in places), places)

    def fits(self, suggestion: Suggestion, around: Surroundings) -> bool:
        """A chip outlasts more letters of its word, but no move of the cursor."""
        if (around.before, around.after) == (self.made_for.before, self.made_for.after):
            return True
        letters = bare(typed_word(around.before) or "")
        return (
            not suggestion.replaces
            and _same_word(self.made_for, around)
            and bare(suggestion.text).startswith(letters)
        )

    def without_misfits(self, around: Surroundings) -> Self:
        ranked = tuple(each for each in self.ranked if self.fits(each, around))
        places = tuple(each if each in ranked else None for each in self.places)
        return replace(self, ranked=ranked, places=places)


@dataclass(frozen=True, slots=True)
class Phrase:
    """The next few words. They stay on offer while the writer types along them."""

    start: str = ""  # the text before the first
    words: tuple[str, ...] = ()

    def rest(self, around: Surroundings) -> tuple[tuple[str, ...], str]:
        """Give the words to come and their untyped text; nothing once the writer strays."""
        if not (self.words and around.is_at_line_end and around.before.startswith(self.start)):
            return (), ""
        written, text = fold(around.before[len(self.start) :]), " ".join(self.words)
        untyped = text[len(written) :]
        if not untyped or not fold(text).startswith(written):
            return (), ""
        return self.words[written.count(" ") :], untyped


def _same_word(earlier: Surroundings, around: Surroundings) -> bool:
    start = before_word(around.before)
    return (
        start is not None and start == before_word(earlier.before) and around.after == earlier.after
    )
