import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
POSSESSIVE_GROUP = re.compile(r"\)(?:[*+?]|\{[^\s\"]*\})\+")


def test_no_group_is_repeated_possessively_with_the_standard_library():
    """Debian 12's Python 3.11.2 matches those wrongly, or for ever. An atomic group is safe."""
    folders = ("cli", "desktop", "engine", "gui")
    sources = {p: p.read_text("utf-8") for f in folders for p in (ROOT / f).rglob("*.py")}
    standard = {path: code for path, code in sources.items() if "import regex" not in code}
    assert [path.name for path, code in standard.items() if POSSESSIVE_GROUP.search(code)] == []
