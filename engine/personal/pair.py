"""The learned words of two languages, each in its own store, as one profile."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Concatenate, ParamSpec

from wordpilot.engine.language.choice import Language
from wordpilot.engine.personal import exchange, messages
from wordpilot.engine.personal.choices import Choice, Choices
from wordpilot.engine.personal.counts import Phrase
from wordpilot.engine.personal.messages import Message
from wordpilot.engine.personal.profile import OwnWord, Profile
from wordpilot.engine.personal.sentences import MOST_REPEATED
from wordpilot.engine.spelling.detection import Detector
from wordpilot.engine.spelling.lexicon import Beside, Lexicon
from wordpilot.engine.text.words import fold

_Arguments = ParamSpec("_Arguments")
_Uses = Iterable[tuple[Phrase, float]]
_PARTS_AT_ONCE = 64


def _on_both(
    method: Callable[Concatenate[Profile, _Arguments], None],
) -> Callable[Concatenate[Any, _Arguments], None]:
    def call(self: "ProfilePair", /, *args: _Arguments.args, **options: _Arguments.kwargs) -> None:
        for half in self.halves:
            method(half, *args, **options)

    return call


class ProfilePair(Profile):
    """A sentence is learned by its own language. What the writer decides holds for both."""

    def __init__(self, lexicons: Sequence[Lexicon], folder: Path | None) -> None:
        self.detector = Detector(lexicons[0], lexicons[1])
        self.halves = first, second = [
            Profile(Beside(*both), folder) for both in (lexicons, lexicons[::-1])
        ]
        self.lexicon, self.store = first.lexicon, first.store
        owner = second if second.shared is second.store else first
        self.shared = first.shared = second.shared = owner.shared
        # All tables of English share one store.
        store = first.lexicon.pack.store
        self._has_one_store = bool(folder and store) and store == second.lexicon.pack.store

    add = _on_both(Profile.add)
    keep = _on_both(Profile.keep)
    forget = _on_both(Profile.forget)
    unlearn = _on_both(Profile.unlearn)
    never_suggest = _on_both(Profile.never_suggest)
    suggest_again = _on_both(Profile.suggest_again)
    set_snippet = _on_both(Profile.set_snippet)
    remove_messages = _on_both(Profile.remove_messages)
    look_again = _on_both(Profile.look_again)
    erase = _on_both(Profile.erase)

    def lexicon_at(self, before: str) -> Lexicon:
        return self.halves[self.detector.chance(before) < 0.5].lexicon

    def learn(self, text: str, instead_of: str = "", uncut: str = "") -> None:
        shares = map(self.shares_of, (text, instead_of, uncut))
        for half, *texts in zip(self.halves, *shares, strict=True):
            half.learn(*texts)

    def learn_once(self, parts: Iterable[tuple[Path, str]]) -> Counter[Path]:
        words: Counter[Path] = Counter()
        teachers, rest = [half.teacher() for half in self.halves], iter(parts)
        while some := [(path, self.shares_of(part)) for path, part in islice(rest, _PARTS_AT_ONCE)]:
            for number, teacher in enumerate(teachers):
                words += teacher.learn_once((path, shares[number]) for path, shares in some)
        return words

    def unlearn_misread(self, misread: Iterable[str], right: Iterable[str]) -> None:
        wrong, kept = ([*map(self.shares_of, parts)] for parts in (misread, right))
        for number, half in enumerate(self.halves):
            half.unlearn_misread((it[number] for it in wrong), (it[number] for it in kept))

    def shares_of(self, text: str) -> list[str]:
        """Secrets go first, since the words that announce one may be in the other language."""
        from wordpilot.engine.corpus.withheld import learnable

        parts = self.detector.parts(learnable(text, self.lexicon))
        return ["\n".join(filter(None, part.split("\n"))) for part in parts]

    def take_notices(self) -> list[str]:
        return [notice for half in self.halves for notice in half.take_notices()]

    def choices(self) -> Choices:
        first, second = (vars(half.choices()) for half in self.halves)
        return Choices(**{kind: {**second[kind], **first[kind]} for kind in first})

    def export(self, path: Path) -> None:
        if self._has_one_store:
            return super().export(path)
        choices, kept = self.choices(), self.shared.read(messages.read) or {}

        def write(uses: _Uses, ours: dict[str, int], more: _Uses, theirs: dict[str, int]) -> None:
            repeated = dict((Counter(ours) | Counter(theirs)).most_common(MOST_REPEATED))
            exchange.write(path, choices, uses, kept, repeated, more)

        first, second = self.halves
        return first.read_learned(lambda *ours: second.read_learned(partial(write, *ours)))

    def import_from(self, path: Path, encoding: str | None = None) -> list[str]:
        contents = exchange.read(path, encoding)
        tables = contents.by_fit(*self.lexicon.alone)
        for half, phrases in zip(self.halves, tables, strict=True):
            repeated = contents.sentences.items()
            own = {text: uses for text, uses in repeated if self.lexicon_at(text) is half.lexicon}
            half.merge(replace(contents, phrases=phrases, sentences=own))
        return contents.notices

    def messages(self) -> list[Message]:
        return [*dict.fromkeys(each for half in self.halves for each in half.messages())]

    def words(self) -> list[OwnWord]:
        if self._has_one_store:
            return super().words()
        found: dict[str, OwnWord] = {}
        for word in (word for half in self.halves for word in half.words()):
            if twin := found.get(key := fold(word.spelling)):
                choice = word.choice if word.choice is Choice.NEVER else twin.choice or word.choice
                # To add a word counts as a use of it in each language.
                uses = max(word.uses, twin.uses) if choice else word.uses + twin.uses
                word = OwnWord(twin.spelling, uses, choice)
            found[key] = word
        return [found[key] for key in sorted(found)]


def open_profile(languages: Sequence[Language], folder: Path | None) -> Profile:
    lexicons = [Lexicon.load(language.tables, language.tag) for language in languages]
    return ProfilePair(lexicons, folder) if lexicons[1:] else Profile(lexicons[0], folder)
