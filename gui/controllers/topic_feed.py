"""Have the engine read a topic between keys."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from wordpilot.engine import Assistant
from wordpilot.engine.documents.about import About
from wordpilot.gui.worker import Worker

_PAUSE_MS = 200


class TopicFeed(QObject):
    """Each short step is asked for from the window's own queue, so a key always goes first."""

    done = Signal()

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self.is_reading = False
        self._service, self._about = worker.service, About()
        self._steps: Iterator[bool] | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)
        worker.loaded.connect(self._start)

    def use(self, about: About, *, after_pause: bool = False) -> None:
        self._about, self._steps, self.is_reading = about, None, bool(about)
        if after_pause and about:
            self._pause.start()
        else:
            self._start()

    @Slot()
    def _start(self) -> None:
        self._pause.stop()
        if assistant := self._service.assistant:
            self._steps = _reading(self._about, assistant)
            self._go_on(self._steps, goes_on=True)

    def _go_on(self, steps: Iterator[bool], goes_on: bool) -> None:
        if steps is not self._steps:
            return
        if goes_on:
            self._service.ask(lambda _: next(steps, False), partial(self._go_on, steps))
        else:
            self._steps, self.is_reading = None, False
            self.done.emit()


def _reading(about: About, assistant: Assistant) -> Iterator[bool]:
    from wordpilot.engine.topic.reader import TopicReader

    topic = None
    if about:
        reader = TopicReader(about.text(), assistant.lexicon.pack.abbreviations)
        steps = reader.steps()
        while not (topic := next(steps)):
            yield True
        yield True
    assistant.use_topic(topic)
