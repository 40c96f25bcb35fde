"""Which file holds the words that are learned with which tables."""

import os
from contextlib import suppress
from hashlib import blake2s
from pathlib import Path

from wordpilot.engine.base.files import home
from wordpilot.engine.language.choice import tables_folder
from wordpilot.engine.personal.store import Store
from wordpilot.engine.spelling.lexicon import Lexicon


def named_store(folder: Path, name: str) -> Path:
    return folder / f"learned-{name}.sqlite"


def open_store(lexicon: Lexicon, folder: Path) -> Store:
    """A bundled language's goes by its tag, a trained one's by its name, and others by path."""
    if lexicon.pack.store:
        return Store(folder / lexicon.pack.store)
    if lexicon.path and lexicon.path == lexicon.pack.tables:
        return Store(folder / f"learned.{lexicon.pack.tag}.sqlite")
    named, tables = named_store(folder, lexicon.name), lexicon.path
    if tables is None:
        return Store(named)
    place = tables.parent.resolve()
    if place in (tables_folder(each).resolve() for each in (folder, home())):
        return Store(named, tables)
    digest = blake2s(os.fsencode(os.path.normcase(place)), digest_size=4).hexdigest()
    # No trained language has a dot in its name.
    own = named_store(folder, f"{lexicon.name}.{digest}")
    # Such tables' store once went by their name alone. The first of that name to come keeps it.
    trained = (tables_folder(each) / tables.name for each in (folder, home()))
    with suppress(OSError):
        if named.exists() and not own.exists() and not any(map(Path.exists, trained)):
            Store(named).peek(lambda database: None)  # rolls back what a kill left unfinished
            named.rename(own)
    return Store(own)
