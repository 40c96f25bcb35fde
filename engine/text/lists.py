"""The word lists that come with WordPilot."""

from importlib.resources import files


def bundled_list(package: str, name: str) -> list[str]:
    """Give a file's entries. White space separates them, and # begins a comment."""
    text = files(package).joinpath(name).read_text(encoding="utf-8")
    return [entry for line in text.splitlines() for entry in line.partition("#")[0].split()]
