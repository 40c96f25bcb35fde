"""Everything that the writer can do to what WordPilot has learned."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, starmap
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING

from wordpilot.engine.base.errors import ProfileError
from wordpilot.engine.language.english import ENGLISH
from wordpilot.engine.personal import (
    counts,
    error_rate,
    exchange,
    messages,
    schema,
    sentences,
    sightings,
)
from wordpilot.engine.personal.choices import (
    LONGEST_SNIPPET,
    Choice,
    Choices,
    choose,
    fingerprint,
    may_be_added,
    may_be_short_form,
)
from wordpilot.engine.personal.exclusions import Exclusions
from wordpilot.engine.personal.messages import Message
from wordpilot.engine.personal.sentences import words_in
from wordpilot.engine.personal.store import Store
from wordpilot.engine.personal.store_files import open_store
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.words import LONGEST_WORD, bare, fold, standard

if TYPE_CHECKING:
    from wordpilot.engine.personal.teacher import Teacher

# Any writer has words that make up more of all text than this. "Anna" may be commoner than "kiln".
_RAREST_PLAIN_WORD, _RAREST_PLAIN_CAPITAL = 1e-5, 1e-4
_SECOND_LEFT_OUT = (
    "This export has the learned words of two languages, and only one is in use. "
    "To have the others too, choose both languages and import it again."
)


@dataclass(frozen=True, slots=True)
class OwnWord:
    spelling: str
    uses: float
    choice: Choice | None  # ADDED, NEVER, or None for a word that was only learned


class Profile:
    """May be used from any thread. Every running copy sees a change by its next word."""

    def __init__(self, lexicon: Lexicon, folder: Path | None) -> None:
        self.lexicon = lexicon
        self.store = Store(None) if folder is None else open_store(lexicon, folder)
        # Kept messages belong to no language, so they are all in English's store.
        is_shared = folder is None or lexicon.pack.store == ENGLISH.store
        self.shared = self.store if is_shared else Store(Path(folder or "", ENGLISH.store))
        if self.store.peek(error_rate.is_lacking):
            # Suggestions go on without it, and the next change reports whatever is wrong.
            with suppress(ProfileError):
                self.store.change(lambda database: error_rate.estimate(database, lexicon))

    def learn(self, text: str, instead_of: str = "", uncut: str = "") -> None:
        """Count a finished text's words and sentences, as if `instead_of` had never been learned.

        If the text was cut before a last word that may be half typed, `uncut` has that word too.
        """
        if text != instead_of or uncut:
            self.teacher().learn(text, instead_of, uncut)

    def lexicon_at(self, before: str) -> Lexicon:
        """Give the likelier language at the end of a text."""
        return self.lexicon

    def learn_once(self, parts: Iterable[tuple[Path, str]]) -> Counter[Path]:
        return self.teacher().learn_once(parts)

    def unlearn_misread(self, misread: Iterable[str], right: Iterable[str]) -> None:
        self.teacher().unlearn_misread(misread, right)

    def teacher(self) -> "Teacher":
        # Its patterns are slow to compile, and most starts learn nothing at once.
        from wordpilot.engine.personal.teacher import Teacher

        return Teacher(self.store, self._exclusions())

    def _exclusions(self) -> Exclusions:
        def uses(word: str) -> float:
            return self.store.read(lambda database: counts.uses_of(database, word)) or 0.0

        return Exclusions(self.lexicon, self.choices(), uses)

    def look_again(self) -> None:
        """Have another process's change count at once, even in the middle of a word."""
        self.store.changes += 1

    def take_notices(self) -> list[str]:
        """Give, once, what the user should be told about the store: that it was damaged, say."""
        notices = self.store.notices
        return [notices.pop(0) for _ in range(len(notices))]

    def choices(self) -> Choices:
        return self.store.read(Choices.read) or Choices()

    def words(self) -> list[OwnWord]:
        """List the learned, added and hidden words, in alphabetical order."""
        choices = self.choices()
        found: dict[str, OwnWord] = {}
        learned = self.store.read(lambda database: list(counts.read_words(database))) or []
        for form, uses in sorted(learned, key=lambda entry: entry[1]):
            rarer = found.get(fold(form))
            found[fold(form)] = OwnWord(form, uses + (rarer.uses if rarer else 0), None)
        for choice, entries in ((Choice.ADDED, choices.added), (Choice.NEVER, choices.never)):
            for word, spelling in entries.items():
                found[word] = OwnWord(spelling, found[word].uses if word in found else 0, choice)
        return [found[word] for word in sorted(found)]

    def own_words_first(self) -> list[OwnWord]:
        """List the chosen words, then names and terms by their uses, and the commonest last."""

        def place(entry: OwnWord) -> tuple[bool, float, float]:
            word = fold(entry.spelling)
            rarest = _RAREST_PLAIN_WORD if entry.spelling == word else _RAREST_PLAIN_CAPITAL
            frequency = max(each.frequency(word) for each in self.lexicon.alone)
            return not entry.choice, frequency if frequency > rarest else 0, -entry.uses

        return sorted(self.words(), key=place)

    def add(self, *words: str) -> None:
        """Offer the words as they are written here, even blocked or misspelled ones."""
        spellings = _spellings(words)
        self.store.change(lambda database: _add(database, spellings))

    def keep(self, phrase: str) -> None:
        """Have the proofreader leave a `Finding.phrase` alone. The phrase itself is not stored."""
        self.store.change(lambda database: choose(database, Choice.KEPT, {fingerprint(phrase): ""}))

    def forget(self, *words: str) -> None:
        """Erase all trace of the words, and do not learn them again unless they are added."""
        folded = {fold(word).removesuffix("'s") for word in words}
        # Nobody wants "the" to go unlearned for ever.
        lasting = [word for word in folded if not self.lexicon.is_common(word)]

        def change(database: Connection) -> None:
            choices = Choices.read(database)
            exclusions = Exclusions(self.lexicon, choices, partial(counts.uses_of, database))
            stored = [word for (word,) in database.execute("SELECT word FROM words")]
            is_gone = cache(lambda word: exclusions.falls_under(word, folded.__contains__))
            gone = {*filter(is_gone, stored), *folded}
            _remove(database, gone)
            sentences.remove_if(database, lambda text: any(map(is_gone, words_in(text))))
            choose(database, Choice.ADDED, dict.fromkeys(gone & choices.added.keys()))
            choose(database, Choice.FORGOTTEN, dict.fromkeys(map(fingerprint, lasting), ""))

        self.store.change(change, scrub=True)

    def unlearn(self, misspelling: str) -> None:
        """Withdraw a word that the writer has corrected. No other word goes, and none is barred."""
        word = fold(misspelling)
        if self.lexicon.knows(word) or word in self.choices().added:
            return  # It is right in other places.
        if self.store.read(lambda database: counts.look_up(database, [word])):
            self.store.change(lambda database: _remove(database, [word]), scrub=True)
        else:
            self.store.read(lambda database: sightings.drop(database, [word]))

    def never_suggest(self, *words: str) -> None:
        """Keep the words off the chips, whichever source has them."""
        spellings = _spellings(words)

        def change(database: Connection) -> None:
            choose(database, Choice.ADDED, dict.fromkeys(spellings))
            choose(database, Choice.NEVER, spellings)

        self.store.change(change)

    def suggest_again(self, *words: str) -> None:
        folded = dict.fromkeys(map(fold, words))
        self.store.change(lambda database: choose(database, Choice.NEVER, folded), scrub=True)

    def set_snippet(self, short: str, text: str | None) -> None:
        """Offer `text` when `short` is typed. None removes the snippet."""
        entries = {fold(short.strip()): None} if text is None else _snippets({short: text})
        self.store.change(lambda database: choose(database, Choice.SNIPPET, entries), scrub=True)

    def messages(self) -> list[Message]:
        """List the kept messages by group, then the repeated sentences, the most used first."""
        groups = self.shared.read(messages.read) or {}
        kept = sorted(starmap(Message, groups.items()), key=lambda each: bare(each.group))
        listed = set(map(sentences.wording, groups))
        rows = sorted(self.store.read(sentences.read) or [], key=lambda row: (-row[1], row[2]))
        texts = (text for text, _, _ in rows if sentences.wording(text) not in listed)
        is_hidden = cache(self._exclusions().is_hidden)
        shown = (text for text in texts if not any(map(is_hidden, words_in(text))))
        return kept + [Message(text, is_kept=False) for text in shown]

    def keep_message(self, text: str, group: str = "", instead_of: str = "") -> None:
        """Keep a message in a group, or move it there. It may take an earlier one's place."""

        def change(database: Connection) -> None:
            if instead_of and instead_of != text:
                messages.remove(database, [instead_of])
            messages.keep(database, {text: group})

        self.shared.change(change, scrub=bool(instead_of))

    def remove_messages(self, *texts: str) -> None:
        """Erase kept messages and repeated sentences. Only to keep one brings it back."""
        self.shared.read(lambda database: messages.remove(database, texts))
        self.store.change(lambda database: sentences.forget(database, texts), scrub=True)
        if self.shared is not self.store:
            self.shared.scrub()

    def export(self, path: Path) -> None:
        kept = self.shared.read(messages.read) or {}
        choices = self.choices()
        self.read_learned(
            lambda uses, repeated: exchange.write(path, choices, uses, kept, repeated)
        )

    def read_learned(
        self, take: Callable[[Iterable[tuple[counts.Phrase, float]], dict[str, int]], object]
    ) -> None:
        """Hand over the uses of words and phrases, as they are read, and the repeated sentences."""

        def read(database: Connection) -> bool:
            words = (((form,), uses) for form, uses in counts.read_words(database))
            repeated = {text: uses for text, uses, _ in sentences.read(database)}
            take(chain(words, counts.read_phrases(database)), repeated)
            return True

        if not self.store.read(read):
            take([], {})

    def import_from(self, path: Path, encoding: str | None = None) -> list[str]:
        """Merge in an export, or add a list of words. Give notices of what was skipped or guessed.

        To do it twice changes nothing.
        """
        contents = exchange.read(path, encoding)
        phrases, left_out = contents.by_fit(self.lexicon)
        self.merge(replace(contents, phrases=phrases))
        return contents.notices + [_SECOND_LEFT_OUT] * bool(left_out)

    def merge(self, contents: exchange.Contents) -> None:
        theirs, ours = contents.choices, self.choices()
        added, never = _spellings(theirs.added.values()), _spellings(theirs.never.values())
        snippets = _snippets(theirs.snippets)
        # An old export must not bring back what was forgotten since.
        tokens = {token for phrase in contents.phrases for token in phrase}
        is_forgotten = self._exclusions().is_forgotten
        gone = {token for token in tokens if is_forgotten(fold(token))}
        added = {word: form for word, form in added.items() if form not in gone}
        if contents.is_export:
            # Nor may it undo a later choice.
            decided = {*ours.added, *ours.never}
            added, never = ({w: d[w] for w in d.keys() - decided} for d in (added, never))
        snippets = {short: text for short, text in snippets.items() if short not in ours.snippets}
        phrases = {p: uses for p, uses in contents.phrases.items() if gone.isdisjoint(p)}
        known = self.shared.read(messages.read) or {}
        kept = {text: group for text, group in contents.messages.items() if text not in known}
        if kept:
            self.shared.change(lambda database: messages.keep(database, kept))

        def change(database: Connection) -> None:
            counts.add(database, counts.Phrases.of(phrases), merge=True)
            choose(database, Choice.FORGOTTEN, theirs.forgotten)
            choose(database, Choice.NEVER, never)
            choose(database, Choice.KEPT, theirs.kept)
            choose(database, Choice.SNIPPET, snippets)
            error_rate.estimate(database, self.lexicon)
            _add(database, added)

        self.store.change(change)
        if contents.sentences:
            self.teacher().merge_sentences(contents.sentences)

    def erase(self) -> None:
        """Erase words, sentences, choices, snippets, messages, and any damaged file."""
        self.store.change(schema.erase, scrub=True)
        self.store.remove_damaged_copies()
        if self.shared is not self.store and (kept := self.shared.read(messages.read)):
            self.shared.change(lambda database: messages.remove(database, kept), scrub=True)


def _add(database: Connection, spellings: Mapping[str, str]) -> None:
    words = counts.Phrases.of({(spelling,): 1 for spelling in spellings.values()})
    counts.add(database, words, merge=True)
    choose(database, Choice.NEVER, dict.fromkeys(spellings))
    choose(database, Choice.FORGOTTEN, dict.fromkeys(map(fingerprint, spellings)))
    choose(database, Choice.ADDED, spellings)


def _remove(database: Connection, words: Collection[str]) -> None:
    counts.remove(database, words)
    sightings.drop(database, words)
    sentences.remove_if(database, lambda text: not words_in(text).isdisjoint(words))


def _spellings(words: Iterable[str]) -> dict[str, str]:
    spellings = {fold(word): standard(word) for word in map(str.strip, words)}
    for word in spellings.values():
        if not may_be_added(word):
            raise ProfileError(
                f"“{word[:LONGEST_WORD]}” is not one word. A word is up to {LONGEST_WORD} "
                "letters, and may have digits, apostrophes and hyphens after the first. "
                "Use a snippet for others."
            )
    return spellings


def _snippets(entries: Mapping[str, str]) -> dict[str, str | None]:
    for short, text in entries.items():
        if not may_be_short_form(fold(short.strip())):
            raise ProfileError(f"A short form needs 1 to {LONGEST_WORD} characters, and no spaces.")
        if not text.strip() or len(text) > LONGEST_SNIPPET:
            raise ProfileError(f"The text for “{short}” needs 1 to {LONGEST_SNIPPET:,} characters.")
    return {fold(short.strip()): "\n".join(text.splitlines()) for short, text in entries.items()}
