"""One writer in one field: what is on offer, what a pick or a key does, and what is learned."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from wordpilot.engine.assistant import Assistant
from wordpilot.engine.language.packs import pack_for
from wordpilot.engine.predict.suggestion import Kind, Suggestion
from wordpilot.engine.service.advisor import Advisor, Answer, Request
from wordpilot.engine.text import edits
from wordpilot.engine.text.context import before_word, typed_word
from wordpilot.engine.text.edits import Surroundings
from wordpilot.engine.text.words import characters
from wordpilot.engine.writing.after_pick import AfterPick, ends_in_own_mark
from wordpilot.engine.writing.autocorrect import Autocorrect
from wordpilot.engine.writing.field import Change, Field
from wordpilot.engine.writing.learner import Learner
from wordpilot.engine.writing.offer import Chips, Phrase


@dataclass(frozen=True, slots=True)
class Options:
    count: int = 3
    letters_to_wait: int = 0
    adds_spaces: bool = True
    wants_phrases: bool = False
    learns: bool = False
    adds_capitals: bool = False
    corrects_slips: bool = False
    # Those two need an engine in this process, since no key can wait for an answer.
    engine: Callable[[], Assistant | None] = lambda: None


class Writing:
    """A front end reports each `changed` text and `moved` cursor, and draws when `offered`."""

    def __init__(
        self,
        field: Field,
        advisor: Advisor,
        offered: Callable[[], None] = lambda: None,
        fewest_words: int = 1,
        *,
        is_whole: bool = True,
    ) -> None:
        """A text of under `fewest_words` is not learned. Another program's field is not whole."""
        self.autocorrect = Autocorrect(field, is_whole=is_whole)
        self.chips, self.phrase = Chips(), Phrase()
        self.learner = Learner(field, advisor, fewest_words)
        self.is_answered = False  # whether the chips are those for the text as it stands
        self._field, self._advisor, self._offered = field, advisor, offered
        self._options = Options()
        self._after_pick: tuple[AfterPick, str] | None = None  # with the text that follows it
        self._revision = 0

    @property
    def options(self) -> Options:
        return self._options

    @options.setter
    def options(self, options: Options) -> None:
        if self._options.learns and not options.learns:
            self.finish()
        self._options = options

    def changed(self, change: Change, step: int = 0, *, by_undo: bool = False) -> None:
        """`step` counts the changes that Undo could take back. Redo is `by_undo` too."""
        self.autocorrect.changed(change, by_undo=by_undo)
        if not self._options.learns:
            change = Change(change.start, change.removed, change.added)
        (self.learner.rewind if by_undo else self.learner.follow)(change, step)

    def moved(self) -> None:
        """The text round the cursor is new."""
        around, options = self._field.surroundings, self._options
        if self._after_pick and not self._is_just_after_pick(around):
            self._after_pick = None
        if not self.phrase.rest(around)[0]:
            self.phrase = Phrase()
        self._revision += 1
        self.is_answered = False
        typed = typed_word(around.before, around.after)
        wants_words = typed is not None and len(characters(typed)) >= options.letters_to_wait
        if not wants_words:
            self._show([])
        # A sentence of the writer's own may go on from inside a number.
        phrases = (wants_words or typed is None) and options.wants_phrases and around.is_at_line_end
        request = Request(around.before, options.count, phrases and wants_words, phrases=phrases)
        self._advisor.request(request, partial(self._take_answer, self._revision, wants_words))

    def start_afresh(self) -> None:
        """Ask again, since the options or the engine have changed."""
        self.phrase = Phrase()
        self._offered()
        self.moved()

    def drop_misfits(self) -> None:
        """Call this when an answer is late. To blank the chips at once would flicker."""
        self.chips = self.chips.without_misfits(self._field.surroundings)
        self._offered()

    def type(self, key: str) -> bool:
        """Give True if the key is used up. Otherwise the front end types it as usual."""
        if self._type_after_pick(key):
            return True
        capitals, slips = self._options.adds_capitals, self._options.corrects_slips
        if not ((capitals or slips) and len(key) == 1 and (engine := self._options.engine())):
            return False
        return self.autocorrect.type(key, engine.profile, capitals=capitals, slips=slips)

    def _type_after_pick(self, key: str) -> bool:
        state, self._after_pick = self._after_pick, None
        if state is None or len(key) != 1:
            return False
        after_pick, edit = state[0].then(key)
        is_used = edit is not None and self._field.apply(edit, is_own=True)
        if not after_pick.is_over and (is_used or edit is None):
            self._after_pick = after_pick, state[1]
        return is_used

    def pick(self, suggestion: Suggestion | None) -> int | None:
        """Take a chip, unless it is stale. Give the keys that it saved."""
        if suggestion is None or not self.chips.fits(suggestion, self._field.surroundings):
            return None
        return self.insert(suggestion)

    def insert(self, suggestion: Suggestion) -> int | None:
        field, around, spaced = self._field, self._field.surroundings, self._options.adds_spaces
        shown = self.chips.best  # A grey phrase or a message is in the language of the chips.
        edit = edits.pick(suggestion.text, around, spaced=spaced, replaces=suggestion.replaces)
        if suggestion.kind is Kind.CORRECTION and self._options.learns:
            typed = around.before[len(around.before) - edit.delete_before :]
            word = typed + around.after[: edit.delete_after].rstrip()
            self.learner.expect_correction(word, field.position - field.units(typed))
        if not field.apply(edit, is_own=suggestion.kind is not Kind.SNIPPET):
            return None
        self.learner.end_word()
        now = field.surroundings
        language = suggestion.language or (shown.language if shown else "")
        pack = pack_for(language)
        has_mark = not suggestion.replaces and ends_in_own_mark(suggestion.text, pack.abbreviations)
        after_pick = AfterPick.of(now.before, pack.spaced_marks, has_mark=has_mark)
        self._after_pick = (after_pick, now.after) if spaced else None
        return edits.keys_saved(edit, around)

    def finish(self, *, is_whole: bool = False) -> None:
        """The writer is done with the text. Unless it `is_whole`, it may end in half a word."""
        (self.learner.learn_all if is_whole else self.learner.learn_whole_words)()
        self.drop_unlearned()

    def drop_unlearned(self) -> None:
        self.autocorrect.forget()
        self.learner.forget()

    def _is_just_after_pick(self, around: Surroundings) -> bool:
        assert self._after_pick
        after_pick, after = self._after_pick
        return (
            not around.has_selection
            and around.after == after
            and after_pick.holds_at(around.before)
        )

    def _take_answer(self, revision: int, wants_words: bool, answer: Answer) -> None:
        if revision != self._revision:
            return
        if answer.phrase:
            start = before_word(self._field.surroundings.before) or ""
            self.phrase = Phrase(start, tuple(answer.phrase))
            self._offered()
        else:
            self.is_answered = True
            if answer.suggestions and (language := answer.suggestions[0].language):
                self.learner.language = language
            # A snippet's short form may look like a code, where no word belongs.
            self._show([s for s in answer.suggestions if wants_words or s.replaces])

    def _show(self, suggestions: list[Suggestion]) -> None:
        self.chips = self.chips.then(suggestions, self._field.surroundings, self._options.count)
        self._offered()
