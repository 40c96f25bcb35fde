"""Keep the hook's process running, and talk to it."""

import asyncio
import json
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from wordpilot.desktop.command import own_command
from wordpilot.desktop.windows.keys import Effect, Event, Orders

_RESTART_SECONDS, _ASK_SECONDS = 1, 2
# Windows has removed the hooks of a process that is silent for so long.
_HUNG_SECONDS = 5


class HookLink:
    def __init__(self, heard: Callable[[], object]) -> None:
        """`heard` is called at each event."""
        self._heard = heard
        self._process: asyncio.subprocess.Process | None = None
        self._events: list[Event] = []
        self._synced, self._turn = asyncio.Event(), asyncio.Lock()
        self._orders: Orders | None = None
        self.is_running = False

    def follow(self, orders: Orders) -> None:
        if orders != self._orders:
            self._orders = orders
            self._send("follow", orders)

    def hold(self) -> None:
        self._send("hold")

    def release(self, until: float, is_used: bool) -> None:
        self._send("release", until, is_used)

    async def events(self) -> list[Event]:
        """Give all that has happened up to now, since the last call."""
        await self._sync()
        events, self._events = self._events, []
        if events:
            self._orders = None  # The hook drops them by itself at a move, or when a hold runs out.
        return events

    async def run(self, **spawning: Any) -> None:
        await asyncio.gather(self._keep_running(spawning), self._keep_asking())

    async def _keep_asking(self) -> None:
        """A hook that hangs tells of no key, so nothing else would ask it."""
        while True:
            await asyncio.sleep(_ASK_SECONDS)
            await self._sync()

    async def _sync(self) -> None:
        async with self._turn:  # Answers are all alike, so only one question may be open.
            if self.is_running:
                self._synced.clear()
                self._send("sync")
                try:
                    await asyncio.wait_for(self._synced.wait(), _HUNG_SECONDS)
                except TimeoutError:
                    self._kill()

    async def _keep_running(self, spawning: dict[str, Any]) -> None:
        while True:
            with suppress(OSError, ValueError):
                self._process = process = await asyncio.create_subprocess_exec(
                    *own_command(),
                    "tray",
                    "--keys",
                    stdin=PIPE,
                    stdout=PIPE,
                    stderr=DEVNULL,
                    **spawning,
                )
                assert process.stdout
                async for line in process.stdout:
                    self.is_running = True
                    self._take(json.loads(line))
            self._kill()
            await asyncio.sleep(_RESTART_SECONDS)

    def _take(self, event: list[Any] | None) -> None:
        if event is None:
            self._synced.set()
        else:
            self._events.append(Event(Effect(event[0]), *event[1:]))
            self._heard()

    def _send(self, *order: object) -> None:
        if self.is_running and self._process and self._process.stdin:
            self._process.stdin.write(json.dumps(order).encode() + b"\n")

    def _kill(self) -> None:
        self.is_running = False
        self._take([Effect.MOVE])
        self._synced.set()
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()
