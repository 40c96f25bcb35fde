"""Results on the terminal."""

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from unicodedata import category


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]], texts: int = 1) -> None:
    """The first `texts` columns are set to the left, and the rest to the right."""
    from tabulate import tabulate

    cells = [list(map(printable, row)) for row in rows]
    sides = ["left"] * texts + ["right"] * (len(headings) - texts)
    print(
        tabulate(cells, headings, colalign=sides, disable_numparse=True, preserve_whitespace=True)
    )


def print_json(result: object) -> None:
    print(json.dumps(result, default=asdict))


def print_notice(message: str) -> None:
    from tqdm import tqdm  # It keeps any progress bar below the message.

    tqdm.write(f"wordpilot: {printable(message)}", file=sys.stderr)


def printable(text: str) -> str:
    """Keep a file's name or text from giving the terminal commands."""
    return "".join("\ufffd" if category(each) in ("Cc", "Cs") else each for each in text)
