"""Make dictionary.txt from Debian's scowl package.

Usage: python tools/make_dictionary.py /usr/share/dict/scowl models/dictionary.txt
"""

import sys
from pathlib import Path

from wordpilot.engine.text.words import WORD, fold

_VARIETIES = ("english", "american", "british", "british_z", "variant_1", "british_variant_1")
# SCOWL's sizes, commonest words first. Each has the fewest letters that a word of it may have:
# a short, very rare word is likelier to be a slip.
_SIZES = {10: 1, 20: 1, 35: 1, 40: 1, 50: 1, 55: 1, 60: 1, 70: 9}


def main(scowl: Path, output: Path) -> None:
    seen: set[str] = set()
    lines = []
    for size, shortest in _SIZES.items():
        paths = [path for name in _VARIETIES for path in scowl.glob(f"{name}-*.{size}")]
        words = {word for path in paths for word in path.read_text(encoding="utf-8").split()}
        # Lower case first, so that it wins over a name spelled alike.
        new = {
            fold(word): word
            for word in sorted(words)
            if WORD.fullmatch(word) and len(word) >= shortest
        }
        kept = [new[word] for word in sorted(new) if word not in seen and not word.endswith("'s")]
        seen.update(new)
        lines.append(" ".join(kept))
    output.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
