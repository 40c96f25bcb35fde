"""Learn from the files that the writer wrote before."""

import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import regex

from wordpilot.engine.corpus.stages import portion
from wordpilot.engine.errors import CorpusError
from wordpilot.engine.files import home
from wordpilot.engine.language import Language
from wordpilot.engine.messages import plural
from wordpilot.engine.personal.parts import in_parts
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.progress import Progress
from wordpilot.engine.spelling.dictionary import english_words, looks_english
from wordpilot.engine.text.words import is_word, tokenize

# A line that a mail program or an editor wrapped in mid-sentence.
_WRAPPED = regex.compile(r"(?<=[^\n]{50}[\p{L},]) ?\n *(?=\p{Ll})")
_HYPHENATED = regex.compile(r"(?<=[^\n]{50}\p{Ll})-\n *(?=\p{Ll})")
_LIGATURE = regex.compile("[\ufb00-\ufb06]")
# These are text, but mostly markup.
_MARKUP = (".rtf", ".htm", ".html", ".xml", ".eml", ".mbox", ".tex", ".json")
# A text needs this many words for its language to show.
_SAMPLE, _ENOUGH_WORDS = 20_000, 30
_LEAST_ENGLISH = 0.6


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


def learn_files(model: Path | None, paths: Iterable[Path], progress: Progress) -> Outcome:
    """Learn into WordPilot's folder. Lines that were learned before are passed over."""
    from wordpilot.engine.corpus.prose import documents

    files = documents(paths)
    language = Language.load(model)
    profile = Profile(language, home())
    dictionary = english_words() if language.is_english else None
    problems = []

    def parts() -> Iterator[tuple[Path, str]]:
        for number, path in enumerate(files):
            report = portion(progress, number / len(files), (number + 1) / len(files), "Learning ")
            report(0, 1, path.name)
            try:
                yield from ((path, part) for part in _read(path, dictionary, report))
            except CorpusError as error:
                problems.append(str(error))

    words = profile.learn_once(parts())
    return Outcome(words.total(), len(words), problems, profile.take_notices())


def _read(path: Path, dictionary: Container[str] | None, progress: Progress) -> Iterator[str]:
    """With a `dictionary`, refuse a text whose start is in another language."""
    from wordpilot.engine.corpus.sources import Source

    if path.suffix.lower() in _MARKUP:
        raise CorpusError(f"{path} is mostly markup. Save it as plain text or .docx.")
    source = Source.of_file(path, path.name)
    for number, (part, read) in enumerate(source.blocks(in_parts)):
        text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), part)
        text = _WRAPPED.sub(" ", _HYPHENATED.sub("", text))
        if dictionary and not number and _is_foreign(text[:_SAMPLE], dictionary):
            raise CorpusError(
                f"{path} does not look like English. Choose its language's tables first."
            )
        yield text
        progress(min(read, source.size), source.size, path.name)


def _is_foreign(text: str, dictionary: Container[str]) -> bool:
    words = Counter(filter(is_word, tokenize(text)))
    can_tell = len(words) >= _ENOUGH_WORDS
    return can_tell and not looks_english(words.items(), _LEAST_ENGLISH, dictionary)
