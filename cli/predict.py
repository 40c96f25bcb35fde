"""`wordpilot predict`."""

import json
import sys
from argparse import Namespace

from wordpilot.engine import Assistant


def run(options: Namespace) -> int:
    assistant = Assistant.load(model=options.model, neural=options.neural)
    many = options.text == "-"
    texts = (line.rstrip("\r\n") for line in sys.stdin) if many else [options.text]
    for text in texts:
        words = [suggestion.text for suggestion in assistant.suggest(text, options.count)]
        if options.json:
            print(json.dumps(words), flush=True)
        elif many or words:
            print(*words, sep="\t" if many else "\n", flush=True)
    return 0
