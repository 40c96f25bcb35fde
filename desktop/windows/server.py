"""Join the hook, the field in focus and the predictor, on a thread that may wait for programs."""

import asyncio
import subprocess
import sys
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace

assert sys.platform == "win32"

from wordpilot.desktop.controls import Preferences
from wordpilot.desktop.link import Link
from wordpilot.desktop.windows import switch
from wordpilot.desktop.windows.follower import Follower
from wordpilot.desktop.windows.hook_link import HookLink
from wordpilot.desktop.windows.keys import PAUSE_CODES
from wordpilot.desktop.windows.sighting import Sighting
from wordpilot.desktop.windows.view import View
from wordpilot.engine.base.errors import explain
from wordpilot.engine.predict.suggestion import Suggestion
from wordpilot.engine.service.settings import MOST_CHIPS, SharedSettings

_LAST_LESSON_SECONDS = 0.2


class Server:
    """Any thread may call its public methods."""

    def __init__(self, show: Callable[[View], object], ended: Callable[[], object]) -> None:
        """Both are called on the server's thread."""
        self._show, self._ended = show, ended
        self._view = self._shown = View()
        self._loop = asyncio.new_event_loop()
        self._wake = asyncio.Event()
        self._link, self._hook = Link(), HookLink(self._wake.set)
        self._follower = Follower(self._hook, self._link, self._draw)
        self._settings = SharedSettings(complain=self._complain)
        self._programs_off: Collection[str] = ()
        self._is_stopped = False
        self._thread = threading.Thread(target=self._run, name="server", daemon=True)
        self._thread.start()

    def choose(self, scheme: str, tab: bool, programs_off: Collection[str]) -> None:
        def take_on() -> None:
            self._follower.keys = replace(self._follower.keys, scheme=scheme, tab=tab)
            self._programs_off = programs_off

        self._do(take_on)

    def click(self, suggestion: Suggestion) -> None:
        self._do(lambda: self._follower.click(suggestion))

    def toggle_pause(self) -> None:
        self._do(self._follower.toggle_pause)

    def stop(self) -> None:
        self._is_stopped = True
        self._do(bool)
        self._thread.join(timeout=5)

    def _do(self, work: Callable[[], object]) -> None:
        for each in (work, self._wake.set):
            self._loop.call_soon_threadsafe(each)

    def _run(self) -> None:
        try:
            self._loop.run_until_complete(self._serve())
        finally:
            self._ended()

    async def _serve(self) -> None:
        from wordpilot.desktop.windows.lookout import Lookout  # COM must start on this thread.

        lookout, follower, settings = Lookout(self._meet), self._follower, self._settings
        preferences = Preferences(settings, follower, self._link, MOST_CHIPS)
        hidden = {"creationflags": subprocess.CREATE_NO_WINDOW}
        self._children = asyncio.gather(
            self._hook.run(**hidden), self._link.run("tray", "--predict", **hidden)
        )
        while not self._hook.is_running and not self._is_stopped:
            await asyncio.sleep(0.05)
        switch.become_part(is_ready=True)
        while not self._is_stopped:
            self._wake.clear()
            lookout.programs_off = self._programs_off
            sighting: Sighting | None = None
            # Another program can fail in any way. Its field is then not known to be safe.
            with suppress(Exception):
                sighting = None if follower.is_paused else lookout.look()
            events = await self._hook.events()
            try:
                preferences.follow(follower.watch.forget)
                follower.keys = replace(follower.keys, pause=PAUSE_CODES[settings.pause_key])
                follower.step(sighting, events)
            except Exception as error:
                follower.watch.forget()
                if not isinstance(error, TimeoutError):
                    self._complain(explain(error))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), follower.seconds_to_next_look)
        preferences.follow(follower.watch.forget)
        follower.watch.leave()
        await asyncio.sleep(_LAST_LESSON_SECONDS)

    def _meet(self, program: str) -> None:
        self._view = replace(self._view, program=program)

    def _complain(self, problem: str) -> None:
        self._view = replace(self._view, problem=problem)
        self._draw()

    def _draw(self) -> None:
        follower, caret = self._follower, None
        if follower.chips.best and follower.watch.sighting:
            with suppress(Exception):
                caret = follower.watch.sighting.caret()
        self._view = replace(
            self._view,
            chips=follower.chips,
            caret=caret,
            is_paused=follower.is_paused,
            problem=self._link.take_problem() or self._view.problem,
        )
        if self._view != self._shown:
            self._shown = self._view
            self._show(self._view)
