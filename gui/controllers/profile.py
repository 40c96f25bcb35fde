"""Read and change the learned words, and tell the window what came of it."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.service.service import Result, Service


class ProfileTasks(QObject):
    changed = Signal(str)  # with a message, if there is one
    failed = Signal(str)
    listed_words = Signal(object)
    listed_snippets = Signal(object)

    def __init__(self, service: Service, parent: QObject) -> None:
        super().__init__(parent)
        self._service = service

    @property
    def profile(self) -> Profile | None:
        return assistant.profile if (assistant := self._service.assistant) else None

    def run(
        self, task: Callable[[Profile], Result], then: Callable[[Result], object] | None = None
    ) -> None:
        """`then` is called on the window's thread, if the task worked."""
        self._service.with_profile(task, then, self.failed.emit)

    def change(self, task: Callable[[Profile], object], message: str = "") -> None:
        self.run(task, lambda _: self.changed.emit(message))

    def list_all(self) -> None:
        self.run(Profile.words, self.listed_words.emit)
        self.run(lambda profile: profile.choices().snippets, self.listed_snippets.emit)
