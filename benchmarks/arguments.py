"""The arguments that the benchmarks share."""

import argparse
from pathlib import Path

from texts import debian


class Parser(argparse.ArgumentParser):
    def __init__(self, description, texts=(), *, kind="English text", words=None, neural=False):
        """`texts` name the Debian texts that stand in for `files`. `words` is a default too."""
        super().__init__(
            description=description, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        self._texts, add = texts, self.add_argument
        if texts:
            meaning = f"{kind}, in UTF-8 (default: Debian's {', '.join(texts)})"
            add("files", nargs="*", type=existing, metavar="FILE", help=meaning)
        if words:
            add("--words", type=int, default=words, help="about so many (default: %(default)s)")
        if neural:
            size = {"dest": "neural", "action": "store_const", "default": False}
            add("--neural", const="135M", help="with the downloaded 135M model", **size)
        if neural == "any":
            add("--neural-large", const="360M", help="with the 360M model", **size)

    def parse_args(self, arguments=None):
        options = self.parse_intermixed_args(arguments)
        if self._texts and not options.files:
            options.files = [debian(name) for name in self._texts]
        return options


def existing(name):
    if not (path := Path(name)).exists():
        raise argparse.ArgumentTypeError(f"there is no {name}")
    return path
