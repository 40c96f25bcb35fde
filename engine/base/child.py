"""Run a job in another process, where it has its own memory and cannot stall typing.

multiprocessing would import the caller's script again, which would then need a main guard.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import IO, Any, Generic, TypeVar, cast

from wordpilot.engine.base.errors import WordPilotError
from wordpilot.engine.base.heap import seldom_collecting
from wordpilot.engine.base.progress import Progress

Result = TypeVar("Result")

# An installed WordPilot has no Python to start, so its own program answers to these too.
ARGUMENTS = ["-P", "-c", f"from {__name__} import serve; serve()"]
_STOP_SECONDS = 0.5


class Child(Generic[Result]):
    """Starts `job` at once. It and its result must suit pickle."""

    def __init__(self, job: Callable[[Progress], Result]) -> None:
        order = pickle.dumps(job)
        self._process = subprocess.Popen(
            [sys.executable, *ARGUMENTS],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._orders = cast(IO[bytes], self._process.stdin)
        # Writing much into a pipe waits for the child to read it.
        self._sender = ThreadPoolExecutor(1)
        self._sender.submit(self._write, order)

    def send(self, value: object) -> None:
        """Have the job's next call of `receive` give this."""
        self._sender.submit(self._write, pickle.dumps(value))

    def _write(self, order: bytes) -> None:
        self._orders.write(order)
        self._orders.flush()

    def result(self, progress: Progress = lambda *step: None) -> Result:
        """Wait for what the job returns, or raise what it raised."""
        with self._process as process:
            try:
                while process.stdout:
                    try:
                        kind, value = pickle.load(process.stdout)
                    except (EOFError, pickle.UnpicklingError):
                        break
                    if kind == "done":
                        return cast(Result, value)
                    if kind == "failed":
                        raise value
                    progress(*value)
            finally:
                self.stop()
        raise WordPilotError("The work stopped early. It may have run out of memory.")

    def stop(self) -> None:
        """End the job. Any thread may call this, and `result` then raises."""
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_STOP_SECONDS)
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._orders.close()


def receive() -> Any:
    """In a job, wait for what `Child.send` sends."""
    return pickle.load(_received())


@cache
def _received() -> IO[bytes]:
    return open(0, "rb", closefd=False)


def serve() -> None:
    """Be the other end of `Child`."""
    # An exit, unlike the signal, lets the job remove its temporary files.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(BrokenPipeError), os.fdopen(os.dup(1), "wb") as reports, seldom_collecting():
        # Whatever a library prints must stay out of the reports.
        os.dup2(2, 1)

        def send(kind: str, value: object) -> None:
            reports.write(pickle.dumps((kind, value)))
            reports.flush()

        try:
            send("done", receive()(lambda *step: send("progress", step)))
        except Exception as error:
            send("failed", _sendable(error))


def _sendable(error: Exception) -> Exception:
    try:
        copy: Exception = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(type(error).__name__)
    copy.add_note("".join(traceback.format_tb(error.__traceback__)))
    return copy
