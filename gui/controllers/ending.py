"""Keep the text when the system ends the program: by a signal, or at logout."""

import signal
import socket

from PySide6.QtCore import QObject, QSocketNotifier, Slot
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication

from wordpilot.gui.controllers.saver import Saver
from wordpilot.gui.widgets.turns import turns

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


class Ending(QObject):
    def __init__(self, application: QApplication, saver: Saver) -> None:
        super().__init__(application)
        self._saver = saver
        # Python runs a handler only between its own lines, and Qt waits outside them.
        self._heard, self._bell = socket.socketpair()
        self._bell.setblocking(False)
        signal.set_wakeup_fd(self._bell.fileno(), warn_on_full_buffer=False)
        for name in filter(lambda name: hasattr(signal, name), _SIGNALS):
            number = getattr(signal, name)
            if not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):  # by nohup
                signal.signal(number, lambda *_: None)
        notifier = QSocketNotifier(self._heard.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(self._end)
        application.commitDataRequest.connect(self._commit)

    @Slot()
    def _end(self) -> None:
        self._heard.recv(64)
        turns.take(self._keep_and_exit)

    def _keep_and_exit(self) -> None:
        self._saver.keep_text()
        # This also cancels any question that is open: nobody is there to answer it.
        QApplication.exit()

    @Slot(QSessionManager)
    def _commit(self, session: QSessionManager) -> None:
        """The logout may yet be called off, so the window stays."""
        if not self._saver.keep_text() and session.allowsInteraction():
            if self._saver.may_close():
                session.release()
            else:
                session.cancel()
