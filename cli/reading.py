"""How the commands read files."""

from argparse import Namespace
from functools import cache

from wordpilot.cli.tables import print_notice
from wordpilot.engine.corpus.reading import ReadingOptions


def reading_options(options: Namespace) -> ReadingOptions:
    # Some commands read a file several times, and each notice is printed once.
    return ReadingOptions(options.encoding, cache(print_notice))
