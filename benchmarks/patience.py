"""Count how often the neural model is too late for a key, and what that costs in keys saved.

A front end bounds its wait for the model, and then takes words or phrases from the tables.
"""

import time
from collections import Counter
from contextlib import contextmanager
from statistics import mean
from unittest.mock import patch

from arguments import Parser
from scorer import chips_of, score
from texts import GENERAL, lines_of

from wordpilot.engine import Assistant
from wordpilot.engine.neural.catalog import STANDARD, installed
from wordpilot.engine.neural.source import NeuralSource
from wordpilot.engine.service.settings import NEURAL_PATIENCE_SECONDS

ASKED_FOR = {"predict": "words", "look_ahead": "phrases"}


class Lateness:
    def __init__(self):
        self._asked, self._late = Counter(), Counter()

    def __str__(self):
        return ", ".join(
            f"{self._late[name]} of {self._asked[name]} for {what}"
            for name, what in ASKED_FOR.items()
        )

    @contextmanager
    def counting(self):
        with patch.multiple(NeuralSource, **{name: self._counted(name) for name in ASKED_FOR}):
            yield self

    def _counted(self, name):
        method = getattr(NeuralSource, name)

        def counted(*arguments):
            answer = method(*arguments)
            self._asked[name] += 1
            self._late[name] += not answer
            return answer

        return counted


def saved(assistant, options, pause):
    suggest = chips_of(assistant, phrases=True)

    def after_pause(text):
        time.sleep(pause)
        return suggest(text)

    return mean(score(after_pause, lines_of(path), options.words).saved for path in options.files)


def main():
    parser = Parser(__doc__, GENERAL, words=100)
    parser.add_argument("--pause", type=float, default=0.02, help="seconds between two keys")
    options = parser.parse_args()
    assistant = Assistant.load()
    for patience in (None, NEURAL_PATIENCE_SECONDS):
        assistant.use_neural(installed(STANDARD.name), patience)
        with Lateness().counting() as lateness:
            figure = saved(assistant, options, options.pause if patience else 0)
        wait = f"{1000 * patience:.0f} ms" if patience else "any time"
        print(f"Waiting {wait}: saved {figure:.2f}. Late answers: {lateness}.", flush=True)


if __name__ == "__main__":
    main()
