"""Keep the predictor's process running, and talk to it without ever waiting for it."""

import asyncio
import json
from asyncio import StreamReader, StreamWriter
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple
from functools import partial
from typing import Any, cast

from wordpilot.desktop.command import own_command
from wordpilot.engine import Assistant, Kind, Suggestion
from wordpilot.engine.base.files import home
from wordpilot.engine.service.advisor import Answer, Lesson, Request
from wordpilot.engine.service.service import Service
from wordpilot.engine.service.settings import SharedSettings

HEARTBEAT_SECONDS = 0.5

# Old words stay up this long for a late answer: blanking them at once would flicker on each key.
_PATIENCE_SECONDS = 0.15
# A predictor that is silent for so long, its loading included, is replaced.
_HUNG_SECONDS = 8
_RESTART_SECONDS = (0, 0.5, 2, 10, 60)  # after each failure in a row
_LONGEST_REPLY = 1 << 22  # bytes; snippets can be long
_MOST_UNSENT = 100


class Link:
    """An `Advisor` whose service runs in another process."""

    def __init__(self, head_start: float = 0) -> None:
        """The predictor starts `head_start` seconds after a key, so as not to take its core."""
        self._head_start = head_start
        self._request: Request | None = None
        self._answer: Callable[[Answer], None] = lambda answer: None
        self._lessons: deque[Lesson] = deque(maxlen=_MOST_UNSENT)
        self._has_work = asyncio.Event()
        self._patience: asyncio.TimerHandle | None = None
        self._process: Process | None = None
        self._models: tuple[object, ...] | None = None
        self._failures = 0
        self._problem = ""
        self._own: Service | None = None

    def request(self, request: Request, answer: Callable[[Answer], None]) -> None:
        self._request, self._answer = request, answer
        self._has_work.set()
        if not self._patience:
            self._patience = asyncio.get_running_loop().call_later(
                _PATIENCE_SECONDS, self._give, []
            )

    def learn(self, lesson: Lesson) -> None:
        self._lessons.append(lesson)
        self._has_work.set()

    def follow(self, settings: SharedSettings) -> None:
        """Start the predictor afresh if the user has chosen other models."""
        models = settings.languages, settings.language, settings.neural
        earlier, self._models = self._models, models
        if earlier not in (None, self._models):
            self._failures = 0
            self._kill()
        is_wanted = settings.adds_capitals or settings.corrects_slips
        if self._own and not (is_wanted and earlier == models):
            self._own.stop()
            self._own = None
        if is_wanted and not self._own:
            self._own = Service(deliver=lambda call: call(), loaded=bool, failed=bool)
            self._own.use(
                partial(Assistant.load, profile=home(), language=settings.chosen_languages)
            )

    def own_engine(self) -> Assistant | None:
        """Give an engine in this process, which is loaded only for automatic corrections."""
        return self._own.assistant if self._own else None

    def take_problem(self) -> str:
        problem, self._problem = self._problem, ""
        return problem

    async def run(self, *arguments: str, **spawning: Any) -> None:
        """The command's `arguments` start a predictor. `spawning` is for `subprocess.Popen`."""
        command = [*own_command(), *arguments]
        while True:
            with suppress(OSError, ValueError):
                # Its errors could quote what was typed, so they must not reach the system's log.
                self._process = process = await asyncio.create_subprocess_exec(
                    *command,
                    stdin=PIPE,
                    stdout=PIPE,
                    stderr=DEVNULL,
                    limit=_LONGEST_REPLY,
                    **spawning,
                )
                await self._talk(process)
            self._kill()
            await asyncio.sleep(_RESTART_SECONDS[min(self._failures, len(_RESTART_SECONDS) - 1)])
            self._failures += 1

    async def _talk(self, process: Process) -> None:
        """Raise OSError or ValueError once the process has died or hung."""
        orders, replies = cast(StreamWriter, process.stdin), cast(StreamReader, process.stdout)

        async def beat() -> None:
            while process.returncode is None:
                orders.write(_line({}))
                await asyncio.sleep(HEARTBEAT_SECONDS)
            self._has_work.set()

        heart = asyncio.create_task(beat())
        try:
            while process.returncode is None:
                self._has_work.clear()
                while self._lessons:
                    orders.write(_line({"learn": astuple(self._lessons.popleft())}))
                if request := self._request:
                    orders.write(_line({"suggest": astuple(request)}))
                    async with asyncio.timeout(_HUNG_SECONDS):
                        self._take(request, json.loads(await replies.readline()))
                else:
                    await self._has_work.wait()
                    await asyncio.sleep(self._head_start)
        finally:
            heart.cancel()

    def _take(self, request: Request, reply: dict[str, Any]) -> None:
        self._failures = 0
        self._problem = reply["problem"] or self._problem
        if request is self._request:
            self._request = None
            words = reply["words"]
            self._give([Suggestion(text, Kind(kind), *rest) for text, kind, *rest in words])

    def _give(self, suggestions: list[Suggestion]) -> None:
        if self._patience:
            self._patience.cancel()
            self._patience = None
        self._answer(Answer(suggestions))

    def _kill(self) -> None:
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()


def _line(order: dict[str, object]) -> bytes:
    return json.dumps(order).encode() + b"\n"
