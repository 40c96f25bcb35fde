"""`wordpilot predict`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from wordpilot.engine import Assistant
from wordpilot.engine.errors import NeuralError
from wordpilot.engine.neural.catalog import installed


def run(options: Namespace) -> int:
    assistant = Assistant.load(model=options.model)
    status = 0
    if options.neural:
        try:
            assistant.use_neural(installed())
        except NeuralError as error:
            print(f"wordpilot: {error} The word tables answer alone.", file=sys.stderr)
            status = 1
    many = options.text == "-"
    for text in _standard_input() if many else [options.text]:
        words = [suggestion.text for suggestion in assistant.suggest(text, options.count)]
        if options.json:
            print(json.dumps(words), flush=True)
        elif many or words:
            print(*words, sep="\t" if many else "\n", flush=True)
    return status


def _standard_input() -> Iterator[str]:
    from wordpilot.engine.corpus.reading import read_lines

    with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
        yield from read_lines(stream, "Standard input")
