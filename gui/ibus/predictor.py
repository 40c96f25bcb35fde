"""The process that holds the engine, so that no load, lock or fault of its can delay a key.

It reads one JSON order a line, and writes one answer a line.
"""

import json
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from wordpilot.engine import Assistant, Suggestion
from wordpilot.engine.base.errors import NeuralError, explain
from wordpilot.engine.base.files import home
from wordpilot.engine.service.languages import trained_languages
from wordpilot.engine.service.settings import NEURAL_PATIENCE_SECONDS, SharedSettings
from wordpilot.gui.ibus.stand_in import StandIn


def run(connection: int) -> None:
    """`connection` is the descriptor of the server's socket to IBus."""
    stand_in, predictor = StandIn(connection), _Predictor()
    for line in sys.stdin.buffer:
        stand_in.heard.set()
        match json.loads(line) if line.endswith(b"\n") else None:
            case {"suggest": [text, count]}:
                predictor.suggest(text, count)
            case {"learn": text}:
                predictor.learn(text)
    stand_in.take_over()


class _Predictor:
    def __init__(self) -> None:
        self._problems: list[str] = []
        self._settings = SharedSettings(complain=self._problems.append)
        self._answering, self._background = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._assistant: Future[Assistant] = self._answering.submit(self._load)
        self._in_background(lambda assistant: assistant.language.speller)
        self._in_background(
            lambda it: it.use_neural(self._settings.neural_model, NEURAL_PATIENCE_SECONDS)
        )

    def suggest(self, text: str, count: int) -> None:
        self._answering.submit(self._answer, text, count)

    def learn(self, text: str) -> None:
        def unless_private(assistant: Assistant) -> None:
            self._settings.load()  # The text may have waited for the engine to load.
            if not self._settings.private:
                assistant.learn(text)

        self._in_background(unless_private)

    def _load(self) -> Assistant:
        self._settings.load()
        return Assistant.load(trained_languages().get(self._settings.language), profile=home())

    def _in_background(self, task: Callable[[Assistant], object]) -> None:
        def attempt() -> None:
            try:
                task(self._assistant.result())
            except Exception as error:
                self._problems.append(explain(error))

        self._background.submit(attempt)

    def _answer(self, text: str, count: int) -> None:
        suggestions: list[Suggestion] = []
        try:
            assistant = self._assistant.result()
            suggestions = assistant.suggest(text, count)
            self._problems.extend(assistant.profile.take_notices())
        except NeuralError as error:
            self._problems.append(explain(error))
            assistant.use_neural(None)
        except Exception as error:
            # A failed load has been reported once already.
            if not self._assistant.exception():
                self._problems.append(explain(error))
        words = [(each.text, each.kind.value) for each in suggestions]
        problem = self._problems.pop() if self._problems else ""
        sys.stdout.write(json.dumps({"words": words, "problem": problem}) + "\n")
        sys.stdout.flush()
