"""The process that holds the engine, so that no load, lock or fault of its can delay a key.

It reads one JSON order a line, and writes one answer a line.
"""

import json
import sys
from collections.abc import Callable
from functools import partial

from wordpilot.engine import Assistant
from wordpilot.engine.base.files import home
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.service.advisor import Answer, Lesson, Request
from wordpilot.engine.service.service import Service, teach
from wordpilot.engine.service.settings import SharedSettings


def run(heard: Callable[[], object] = lambda: None) -> None:
    """Return once the front end is gone. `heard` is called at each sign of life from it."""
    problems: list[str] = []
    settings = SharedSettings(complain=problems.append)
    settings.load()
    service = Service(deliver=lambda call: call(), loaded=bool, failed=problems.append)
    service.use(partial(Assistant.load, profile=home(), language=settings.chosen_languages))
    service.use_neural(settings.neural_model)

    def reply(answer: Answer) -> None:
        words = [(it.text, it.kind.value, it.replaces, it.language) for it in answer.suggestions]
        problem = problems.pop() if problems else ""
        print(json.dumps({"words": words, "problem": problem}), flush=True)

    def learn(lesson: Lesson, profile: Profile) -> None:
        settings.load()  # The lesson may have waited for the engine to load.
        if not settings.private:
            teach(lesson, profile)

    for line in sys.stdin.buffer:
        heard()
        match json.loads(line) if line.endswith(b"\n") else None:
            case {"suggest": request}:
                service.request(Request(*request), reply)
            case {"learn": lesson}:
                service.with_profile(partial(learn, Lesson(*lesson)))
