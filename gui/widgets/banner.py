"""A strip above the text, with a message and up to two buttons. It blocks nothing."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QProgressBar, QPushButton

from wordpilot.gui.widgets.details import SHOWN, abridged, show_details

PAGE_MARGIN = 16

Remedy = Callable[[], object] | None


class Banner(QFrame):
    said = Signal(str)
    answered = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.message = QLabel()
        self.message.setObjectName(f"{name}Text")
        self.message.setTextFormat(Qt.TextFormat.PlainText)
        self.message.setWordWrap(True)
        # A long path must not widen the window.
        self.message.setMinimumWidth(80)
        self.progress = QProgressBar()
        self.progress.setMaximumWidth(160)
        self.progress.setTextVisible(False)
        self.progress.setAccessibleName("Progress")
        self.yes, self.no = QPushButton(), QPushButton()
        self.yes.setObjectName(f"{name}Yes")
        self.no.setObjectName(f"{name}No")
        self._row = layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 8, 8, 8)
        layout.addWidget(self.message, 1)
        layout.addWidget(self.progress)
        for button in (self.yes, self.no):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setAutoDefault(True)
            button.clicked.connect(self.answered)
            layout.addWidget(button)
        self._can_wait = self._is_cramped = self._wanted = False
        self.hide()

    def setVisible(self, visible: bool) -> None:
        self._wanted = visible
        super().setVisible(visible and not (self._can_wait and self._is_cramped))

    def set_cramped(self, cramped: bool) -> None:
        """In a small window, a message that can wait stays out of sight."""
        self._is_cramped = cramped
        self._fit()
        self.setVisible(self._wanted)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        # A window's least height leaves out the lines that wrapping adds.
        # The banner's own width is out of date when it has just been shown.
        width = self.window().width() - 2 * PAGE_MARGIN
        self.setMinimumHeight(max(0, self.heightForWidth(width)))
        # Qt drops a change of size that is made while a widget is being shown.
        self._row.invalidate()

    def say(
        self,
        message: str,
        *,
        yes: str = "",
        no: str = "",
        busy: bool = False,
        can_wait: bool = False,
    ) -> None:
        self._can_wait = can_wait
        is_news = self.isHidden() or message != self.message.text()
        self.message.setText(message)
        self.progress.setVisible(busy)
        for button, label in ((self.yes, yes), (self.no, no)):
            button.setText(label)
            button.setAccessibleDescription(message)
            button.setVisible(bool(label))
        self.show()
        self._fit()
        if is_news and not busy:
            self.said.emit(message)

    def show_progress(self, done: int, total: int, stage: str) -> None:
        self.progress.setValue(100 * done // total)
        self.say(f"{stage}. You can go on typing.", no="Cancel", busy=True)


class _Message(NamedTuple):
    text: str
    label: str = ""  # of its button
    remedy: Remedy = None
    lasts: bool = False  # whether it comes back after a newer one has covered it
    is_offer: bool = False


class Notice(Banner):
    """Says what went wrong, and may offer a remedy. A message never hides a weightier one.

    From the least: a warning, an alert about the user's text, and the standing message, which
    shows above either for as long as it is true.
    """

    def __init__(self) -> None:
        super().__init__("noticeBar")
        self.message.setObjectName("notice")
        self._standing = ""
        self._waiting: list[_Message] = []  # The last one shows.
        self._warning: _Message | None = None
        self.yes.clicked.connect(self._accept)
        self.no.clicked.connect(self.dismiss)

    @Slot(str)
    def warn(self, message: str, label: str = "", remedy: Remedy = None) -> None:
        """Tell of a fault that puts no text at risk."""
        others = [each for each in self._waiting if each is not self._warning]
        self._warning = _Message(message, label, remedy, lasts=True)
        self._waiting = [self._warning, *others]
        self._show()

    def report(self, outcome: str, notes: list[str]) -> None:
        """Tell what was skipped or guessed, if anything was."""
        if notes:
            label = "Details…" * (len(notes) > SHOWN)
            self.warn(abridged(outcome, notes), label, partial(show_details, self.window(), notes))

    @Slot(str)
    def alert(self, message: str) -> None:
        self._cover(_Message(message))

    def offer(
        self, message: str, label: str = "", remedy: Remedy = None, *, lasts: bool = False
    ) -> None:
        """Alert about the present text or its file, until a save or another text ends that."""
        self._cover(_Message(message, label, remedy, lasts, is_offer=True))

    @Slot(str)
    def stand(self, message: str) -> None:
        """Keep `message` in sight until an empty one ends it."""
        if message != self._standing:
            self._standing = message
            self._show()

    def withdraw_offers(self) -> None:
        self._waiting = [each for each in self._waiting if not each.is_offer]
        self._show()

    @Slot()
    def dismiss(self) -> None:
        self.answered.emit()
        del self._waiting[-1:]
        self._show()

    @Slot()
    def _accept(self) -> None:
        remedy = self._waiting[-1].remedy
        self.dismiss()
        if remedy:
            remedy()

    def _cover(self, new: _Message) -> None:
        covered = [each for each in self._waiting if each.lasts and each.text != new.text]
        self._waiting = [*covered, new]
        self._show()

    def _show(self) -> None:
        top = self._waiting[-1] if self._waiting else _Message("")
        if text := "\n".join(filter(None, (self._standing, top.text))):
            self.say(text, yes=top.label, no="Close" if top.text else "")
        else:
            self.hide()
