"""Download, load and remove neural models in the background, one job after another."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor

from PySide6.QtCore import QObject, Signal, SignalInstance

from wordpilot.engine import Assistant
from wordpilot.engine.base.errors import explain
from wordpilot.engine.neural.catalog import MODELS, NeuralModel
from wordpilot.engine.service.settings import NEURAL_PATIENCE_SECONDS


class NeuralJobs(QObject):
    """Starting a job cancels the one before it, which then sends no more signals."""

    progressed = Signal(int)  # bytes downloaded so far
    finished = Signal()
    failed = Signal(str)

    def __init__(self, assistant: Assistant, parent: QObject) -> None:
        super().__init__(parent)
        self._assistant = assistant
        self._thread = ThreadPoolExecutor(1, "neural-jobs")
        self._lock = threading.Lock()
        self._newest = 0

    def use(self, model: NeuralModel | None, *, download: bool = False) -> None:
        def job(number: int) -> None:
            if model and download:
                self._download(model, number)
            self._assistant.use_neural(model, NEURAL_PATIENCE_SECONDS)

        self._start(job)

    def remove_all(self, then_use: NeuralModel | None) -> None:
        def job(number: int) -> None:
            from wordpilot.engine.neural.storage import remove

            self._assistant.use_neural(None)
            for model in MODELS.values():
                remove(model)
            self._assistant.use_neural(then_use, NEURAL_PATIENCE_SECONDS)

        self._start(job)

    def cancel(self) -> None:
        with self._lock:
            self._newest += 1

    def _start(self, job: Callable[[int], None]) -> None:
        self.cancel()
        self._thread.submit(self._run, job, self._newest)

    def _run(self, job: Callable[[int], None], number: int) -> None:
        try:
            if number == self._newest:
                job(number)
        except Exception as error:
            self._send(number, self.failed, explain(error))
        else:
            self._send(number, self.finished)

    def _download(self, model: NeuralModel, number: int) -> None:
        from wordpilot.engine.neural.download import install

        done = 0

        def progress(more: int) -> None:
            nonlocal done
            done += more
            if not self._send(number, self.progressed, done):
                raise CancelledError

        install(model, progress)
        progress(0)

    def _send(self, number: int, signal: SignalInstance, *values: object) -> bool:
        with self._lock:
            if number == self._newest:
                signal.emit(*values)
            return number == self._newest
