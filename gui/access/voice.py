"""Speak one thing after another, through the system's own speech program."""

from collections import deque
from typing import NamedTuple

from PySide6.QtCore import QObject, QProcess, Signal, Slot

from wordpilot.gui.access.synthesizers import INSTALL, Manner, installed

_SILENCE_MS = 1000


class _Run(NamedTuple):
    program: str
    arguments: list[str]
    script: bytes = b""  # none, if it only asks for silence
    persists: bool = False  # whether a server speaks on when newer text comes


class Voice(QObject):
    finished = Signal()  # everything has been said to its end
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._runs: deque[_Run] = deque()  # The first is under way.
        self._process: QProcess | None = None

    @property
    def is_speaking(self) -> bool:
        return any(run.script for run in self._runs)

    def say(self, text: str, manner: Manner, *, waits: bool = False) -> None:
        """Speak `text` in place of whatever is being spoken, or after it if it `waits`."""
        if not waits and self._runs and self._runs[0].persists:
            self.stop()
        elif not waits:
            self._cut_off()
        if synthesizer := installed():
            arguments, script = synthesizer.arguments(manner), synthesizer.script(text) or b"\n"
            self._add(_Run(synthesizer.program, arguments, script, manner.is_message))
        else:
            self.failed.emit(f"To hear speech, install {INSTALL}.")

    @Slot()
    def stop(self) -> None:
        if self._cut_off() and (synthesizer := installed()) and synthesizer.silence:
            self._add(_Run(synthesizer.program, list(synthesizer.silence)))

    def close(self) -> None:
        self.stop()
        if self._process and not self._process.waitForFinished(_SILENCE_MS):
            self._end_process()

    def _cut_off(self) -> bool:
        """A call for silence runs to its end, or it might reach the server after the next text."""
        if self._runs and not self._runs[0].script:
            self._runs = deque([self._runs[0]])
            return False
        self._runs.clear()
        return self._end_process()

    def _add(self, run: _Run) -> None:
        self._runs.append(run)
        if self._process is None:
            self._start(run)

    def _start(self, run: _Run) -> None:
        self._process = process = QProcess(self)
        process.setStandardOutputFile(QProcess.nullDevice())  # spd-say repeats the text there.
        process.setStandardErrorFile(QProcess.nullDevice())
        process.finished.connect(self._finish)
        process.start(run.program, run.arguments)
        if process.waitForStarted():
            process.write(run.script)
            process.closeWriteChannel()
        else:
            self._finish(1)

    def _end_process(self) -> bool:
        process, self._process = self._process, None
        if process:
            process.finished.disconnect(self._finish)
            process.kill()
            process.waitForFinished()
            process.deleteLater()
        return process is not None

    @Slot(int)
    def _finish(self, status: int) -> None:
        self._end_process()
        run = self._runs.popleft()
        if status and run.script:
            self._runs.clear()
            self.failed.emit(f"{run.program} could not speak. Check the sound settings.")
        elif self._runs:
            self._start(self._runs[0])
        elif run.script:
            self.finished.emit()
