"""`wordpilot languages`."""

from argparse import Namespace

from wordpilot.cli.tables import print_json, print_table
from wordpilot.engine.language.choice import Language, all_languages, find_language


def run(options: Namespace) -> int:
    rows = [(_given_as(each), each.name, each.own_name) for each in all_languages()]
    if options.json:
        print_json([dict(zip(("tag", "name", "own_name"), row, strict=True)) for row in rows])
    else:
        print_table(("--language", "Name", "Own name"), rows, texts=3)
    return 0


def _given_as(language: Language) -> str:
    """A trained language goes by its name, unless that is also a tag."""
    is_free = not language.tag and find_language(language.name) == language
    return language.name if is_free else language.key
