"""Share work that needs only the lexicon with a second process, once there is enough of it."""

import signal
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Condition, Thread
from typing import Any, TypeVar

from wordpilot.engine.base.child import Child, receive
from wordpilot.engine.spelling.lexicon import Beside, Lexicon

_Result = TypeVar("_Result")

_SENT_AHEAD = 3  # so that the helper does not wait for this process's threads


@dataclass(eq=False)
class _Errand:
    job: Callable[[Lexicon], Any] | None  # None once it is done
    result: Any = None


class Errands:
    """An errand is run by whichever process is free first. Its result is the same."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._changed = Condition()
        self._waiting: dict[_Errand, None] = {}
        self._sent: deque[_Errand] = deque()
        self._helper: Child[None] | None = None
        self._is_helped = False

    def add(self, job: Callable[[Lexicon], _Result]) -> Callable[[], _Result]:
        """Give a function for the result. The job and its result must suit pickle."""
        with self._changed:
            self._waiting[errand := _Errand(job)] = None
            self._send()
        return partial(self._result, errand)

    def call_helper(self) -> None:
        """It works until `dismiss_helper`. It cannot know tables that are in no file."""
        tables = [(each.path, each.pack.tag) for each in self.lexicon.alone]
        if not self._helper and all(path for path, _ in tables):
            self._helper = Child(partial(_help, tables))
            self._listener = Thread(target=self._listen, args=[self._helper], daemon=True)
            self._listener.start()

    def dismiss_helper(self) -> None:
        if self._helper:
            self._helper.stop()
            self._listener.join()
            self._helper = None

    def _result(self, wanted: _Errand) -> Any:
        while wanted.job:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or not wanted.job)
                if wanted.job is None:
                    break
                # While the helper has this one, there is time for the next.
                errand = wanted if wanted in self._waiting else next(iter(self._waiting))
                del self._waiting[errand]
            if job := errand.job:
                errand.result, errand.job = job(self.lexicon), None
        return wanted.result

    def _send(self) -> None:
        while self._helper and self._is_helped and self._waiting and len(self._sent) < _SENT_AHEAD:
            self._sent.append(errand := next(iter(self._waiting)))
            del self._waiting[errand]
            self._helper.send(errand.job)

    def _listen(self, helper: Child[None]) -> None:
        # Whatever it fails at is done here, where an error can be told.
        with suppress(Exception):
            helper.result(self._take_in)
        with self._changed:
            self._is_helped = False
            self._waiting |= dict.fromkeys(self._sent)
            self._sent.clear()
            self._changed.notify()

    def _take_in(self, *report: Any) -> None:
        """The first report is empty, and says that the helper is ready."""
        with self._changed:
            self._is_helped = True
            for result in report:
                errand = self._sent.popleft()
                errand.result, errand.job = result, None
            self._send()
            self._changed.notify()


def _help(tables: list[tuple[Path | None, str]], report: Callable[..., None]) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # It has nothing to clear away.
    first, *other = (Lexicon.load(*each) for each in tables)
    lexicon = Beside(first, *other) if other else first
    report()
    while True:
        report(receive()(lexicon))
