"""The engine's service, with its answers brought to the window's thread."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal, Slot

from wordpilot.engine import Assistant
from wordpilot.engine.service.advisor import Answer, Lesson, Request
from wordpilot.engine.service.service import Call, Service


class Worker(QObject):
    loaded = Signal(object)  # the Assistant
    failed = Signal(str)
    kept = Signal(str)  # a word that was added because its correction was declined
    _delivered = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.deliver = self._delivered.emit  # has a call made on this thread, from any other
        self.service = Service(self.deliver, self.loaded.emit, self.failed.emit)
        self._delivered.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def use(self, load: Callable[[], Assistant]) -> None:
        self.service.use(load)

    def request(self, request: Request, answer: Callable[[Answer], None]) -> None:
        self.service.request(request, answer)

    def learn(self, lesson: Lesson) -> None:
        self.service.learn(lesson, partial(self._report, lesson))

    def stop(self) -> None:
        self.service.stop()

    def _report(self, lesson: Lesson, is_added: bool) -> None:
        if is_added:
            self.kept.emit(lesson.declined)

    @Slot(object)
    def _call(self, call: Call) -> None:
        call()
