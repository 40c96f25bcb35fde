"""The data that comes with WordPilot, and its word lists."""

from importlib.resources import files
from pathlib import Path

MODELS = Path(str(files("wordpilot.models")))
RESOURCES = Path(str(files("wordpilot.resources")))


def read_list(*paths: Path) -> list[str]:
    """Give the files' entries. White space separates them, and # begins a comment."""
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    return [entry for line in lines for entry in line.partition("#")[0].split()]
