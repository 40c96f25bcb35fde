"""Learn from the files that the writer wrote before."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import starmap, zip_longest
from operator import ne
from pathlib import Path
from typing import TYPE_CHECKING

import regex

from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.base.files import home
from wordpilot.engine.base.messages import plural
from wordpilot.engine.base.progress import Progress, portion
from wordpilot.engine.corpus.wrapping import unwrapped
from wordpilot.engine.language.choice import Naming, chosen_languages
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.personal.pair import open_profile
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.text.parts import in_parts
from wordpilot.engine.text.words import is_word, tokenize

if TYPE_CHECKING:
    from wordpilot.engine.corpus.sources import TextSource

_HYPHENATED = regex.compile(r"(?<=[^\n]{50}\p{Ll})-\n *(?=\p{Ll})")
_LIGATURE = regex.compile("[\ufb00-\ufb06]")
_DAMAGED_WORD = regex.compile(r"(?<![\w'’\ufffd])[\w'’]*+\ufffd[\w'’\ufffd]*")
# A text needs this many words for its language to show.
_SAMPLE, _ENOUGH_WORDS = 20_000, 30
_LEAST_KNOWN = 0.6
_REMEDY = "give it to “wordpilot learn” with --encoding, which replaces the misread words"


@dataclass
class Outcome:
    words: int = 0
    files: int = 0
    problems: list[str] = field(default_factory=list)  # one for each file that was not read
    notices: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        if not self.words:
            return "Nothing was learned." if self.problems else "There was nothing new to learn."
        return f"Learned {plural(self.words, 'word')} from {plural(self.files, 'file')}."


def learn_files(
    language: Naming, paths: Iterable[Path], progress: Progress, encoding: str | None = None
) -> Outcome:
    """Learn into WordPilot's folder. Lines that were learned before are passed over."""
    from wordpilot.engine.corpus.reading import ReadingOptions
    from wordpilot.engine.corpus.sources import find_sources

    languages = chosen_languages(None, language)
    outcome, profile = Outcome(), open_profile(languages, home())
    options = ReadingOptions(encoding, outcome.notices.append, refuse_garbled=True, remedy=_REMEDY)
    sources: list[TextSource] = []
    for path in paths:
        with _noting(outcome.problems):
            sources += find_sources([path], options=options)
    pack = profile.lexicon.pack
    # One language's dictionary cannot tell whether a text is in the other.
    known = pack.dictionary.words() if pack.dictionary and len(languages) == 1 else set()

    def parts() -> Iterator[tuple[Path, str]]:
        for number, source in enumerate(sources):
            start, end = number / len(sources), (number + 1) / len(sources)
            report = portion(progress, start, end, "Learning ")
            report(0, 1, source.name)
            with _noting(outcome.problems):
                if encoding:
                    _unlearn_guess(source, profile)
                yield from (
                    (Path(source.label), part) for part in _read(source, pack, known, report)
                )

    words = profile.learn_once(parts())
    outcome.words, outcome.files = words.total(), len(words)
    outcome.notices += profile.take_notices()
    return outcome


@contextmanager
def _noting(problems: list[str]) -> Iterator[None]:
    try:
        yield
    except CorpusError as error:
        problems.append(str(error))


def _unlearn_guess(source: "TextSource", profile: Profile) -> None:
    """An earlier run, with no encoding named, may have guessed another."""

    def parts(encoding: str | None) -> Iterator[str]:
        options = replace(source.options, encoding=encoding, notify=lambda _: None)
        return (_mended(part) for part, _ in replace(source, options=options).blocks(in_parts))

    chosen = source.options.encoding
    with suppress(CorpusError):  # A guess that was refused taught nothing.
        source.check_rereadable()
        if any(starmap(ne, zip_longest(parts(None), parts(chosen)))):
            profile.unlearn_misread(parts(None), parts(chosen))


def _read(
    source: "TextSource", pack: LanguagePack, known: set[str], progress: Progress
) -> Iterator[str]:
    """Refuse a text whose start is in another language. `known` is the pack's dictionary."""
    for number, (part, read) in enumerate(source.blocks(in_parts)):
        text = _mended(part)
        if not number and _is_foreign(text[:_SAMPLE], pack, known):
            raise CorpusError(
                f"{source.label} does not look like {pack.name}. Choose its language first."
            )
        yield text
        progress(min(read, source.size), source.size, source.name)


def _mended(text: str) -> str:
    if "\ufffd" in text:  # The letters beside a lost one are no word.
        text = _DAMAGED_WORD.sub("\ufffd", text)
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unwrapped(_HYPHENATED.sub("", text))


def _is_foreign(text: str, pack: LanguagePack, known: set[str]) -> bool:
    words = Counter(filter(is_word, tokenize(text)))
    if not (pack.dictionary and known) or len(words) < _ENOUGH_WORDS:
        return False
    return not pack.dictionary.covers(words.items(), _LEAST_KNOWN, known)
