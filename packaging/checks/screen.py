"""A virtual X screen, with a keyboard and a way to see when a window is complete."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from checks.program import CheckError, run

_SETTLE_SECONDS = 4
# The text cursor blinks, so a complete window has two looks in this time.
_BLINK_SECONDS = 1.5
_LOOK_SECONDS = 0.01


@dataclass(frozen=True)
class Screen:
    display: str
    pixels: Path

    def shows(self, title: str = "WordPilot") -> bool:
        try:
            self._xdotool("search", "--onlyvisible", "--name", title)
        except CheckError:
            return False
        return True

    def focus(self, title: str = "WordPilot") -> None:
        search = ["search", "--sync", "--onlyvisible", "--name", title]
        self._xdotool(*search, "windowfocus", "--sync")

    def type(self, text: str) -> None:
        self._xdotool("type", "--delay", "80", text)

    def press(self, keys: str) -> None:
        self._xdotool("key", keys)

    def seconds_to_show(self, launch: Callable[[], AbstractContextManager[object]]) -> float:
        """Time a launch until the screen first looks as it does once the window has settled.

        Chips change only on a key, so the settled window has its first chips.
        """
        time.sleep(1)  # for an earlier window to go
        blank = self._look()
        seen: dict[int, list[float]] = {}
        began = time.perf_counter()
        with launch():
            while (now := time.perf_counter() - began) < _SETTLE_SECONDS + _BLINK_SECONDS:
                seen.setdefault(self._look(), []).append(now + _LOOK_SECONDS)
                time.sleep(_LOOK_SECONDS)
        settled = {look: times[0] for look, times in seen.items() if times[-1] > _SETTLE_SECONDS}
        if blank in settled or len(settled) > 2:
            raise CheckError(f"No window settled within {_SETTLE_SECONDS} s.")
        return min(settled.values())

    def _look(self) -> int:
        return hash(self.pixels.read_bytes())

    def _xdotool(self, *arguments: str) -> None:
        run("env", f"DISPLAY={self.display}", "xdotool", *arguments, seconds=60)


@contextmanager
def virtual_screen() -> Iterator[Screen]:
    with TemporaryDirectory() as folder:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-fbdir", folder]
        command += ["-noreset", "-nolisten", "tcp"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                yield Screen(f":{int(server.stdout.readline())}", Path(folder, "Xvfb_screen0"))
            finally:
                server.terminate()
