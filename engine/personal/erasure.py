"""Erase what was learned in every language, and the leftovers that may hold the user's words."""

from pathlib import Path

from wordpilot.engine.base.errors import ProfileError
from wordpilot.engine.personal import schema
from wordpilot.engine.personal.store import Store

_LEFTOVERS = ("learned*-damaged-*", "*.damaged", ".*.part", "languages/.*.part")


def erase_learned(folder: Path) -> None:
    """A store is emptied, not removed, so that the copies which have it open can go on."""
    for path in list(folder.glob("learned*.sqlite")):
        try:
            Store(path).change(schema.erase, scrub=True)
        except ProfileError:
            # It cannot be opened: it is from a newer WordPilot, say.
            path.unlink(missing_ok=True)
            path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
    for pattern in _LEFTOVERS:
        for path in folder.glob(pattern):
            path.unlink(missing_ok=True)
