"""The languages that the user has trained, kept in WordPilot's folder."""

from collections.abc import Callable, Iterable
from pathlib import Path

import regex

from wordpilot.engine.base.errors import ModelError
from wordpilot.engine.base.files import home
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.language.choice import languages_for_system, tables_folder
from wordpilot.engine.language.english import ENGLISH
from wordpilot.engine.personal.store import Store
from wordpilot.engine.personal.store_files import named_store
from wordpilot.engine.service.settings import SharedSettings

# Unlike re's, this \w takes the vowel signs of scripts such as Devanagari.
_NAME = regex.compile(r"\w[\w ()-]{0,39}")
_TRACES_OF_USE = ("settings.ini", "learned*.sqlite", "drafts/*", "languages/*")


def follow_system(locales: Iterable[str]) -> None:
    """At the very first start, choose the system's language beside English."""
    if not any(any(home().glob(trace)) for trace in _TRACES_OF_USE):
        keys = [language.key for language in languages_for_system(locales)]
        if keys != [ENGLISH.tag]:
            # Whatever is wrong with the folder, the window is about to say so.
            SharedSettings(complain=bool).languages = keys


def language_path(name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise ModelError("Name the language with up to 40 letters, digits, spaces and hyphens.")
    return tables_folder(home()) / f"{name}.msgpack"


def train_language(
    name: str,
    paths: Iterable[Path],
    progress: Progress,
    notify: Callable[[str], None] | None = None,  # hears what was skipped or guessed
) -> Path:
    """The files are likely the user's own, so what is never learned stays out of these too."""
    from wordpilot.engine.corpus.cleaning import Cleaning
    from wordpilot.engine.corpus.options import CorpusOptions
    from wordpilot.engine.corpus.reading import DEFAULTS, ReadingOptions
    from wordpilot.engine.ngram.training import TrainingOptions, train

    path = language_path(name)
    try:
        # The tables hold pieces of the user's own writing.
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ModelError(f"Cannot make {path.parent}: {error.strerror}.") from error
    reading = ReadingOptions(notify=notify) if notify else DEFAULTS
    options = TrainingOptions(CorpusOptions(cleaning=Cleaning(["secrets"]), reading=reading))
    train(paths, options, progress).save(path)
    return path


def remove_language(path: Path) -> None:
    """Delete the tables, and the words learned with them unless those are the English ones."""
    try:
        path.unlink(missing_ok=True)
        Store(named_store(home(), path.stem)).remove()
    except OSError as error:
        raise ModelError(f"Cannot remove {error.filename}: {error.strerror}.") from error
