"""What the controllers share."""

from PySide6.QtCore import QObject, Signal


class Controller(QObject):
    """The window shows the messages of every controller that it has."""

    said = Signal(str)  # passing news
    failed = Signal(str)
