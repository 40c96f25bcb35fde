"""Read and change the learned words off the window's thread, one task after another."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal, Slot

from wordpilot.engine.errors import explain
from wordpilot.engine.personal.profile import Profile

Result = TypeVar("Result")


class ProfileTasks(QObject):
    changed = Signal(str)  # with a message, if there is one
    failed = Signal(str)
    noticed = Signal(str)
    listed_words = Signal(object)
    listed_snippets = Signal(object)
    _ended = Signal(object, object)  # what to call, and with what

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.profile: Profile | None = None
        self._thread = ThreadPoolExecutor(1, "profile")
        self._ended.connect(self._call)

    def run(
        self, task: Callable[[Profile], Result], then: Callable[[Result], object] | None = None
    ) -> None:
        """`then` is called on the window's thread, if the task worked."""
        if self.profile:
            self._thread.submit(self._run, self.profile, task, then)

    def change(self, task: Callable[[Profile], object], message: str = "") -> None:
        self.run(task, lambda _: self.changed.emit(message))

    def list_all(self) -> None:
        self.run(Profile.words, self.listed_words.emit)
        self.run(lambda profile: profile.choices().snippets, self.listed_snippets.emit)

    def wait(self) -> None:
        self._thread.submit(bool).result()

    def _run(
        self, profile: Profile, task: Callable[[Profile], Any], then: Callable[[Any], object] | None
    ) -> None:
        try:
            self._ended.emit(then, task(profile))
        except Exception as error:
            self.failed.emit(explain(error))
        for notice in profile.take_notices():
            self.noticed.emit(notice)

    @Slot(object, object)
    def _call(self, then: Callable[[object], object] | None, result: object) -> None:
        if then:
            then(result)
