"""What the tray's thread and the server's thread tell each other."""

from dataclasses import dataclass, field

from wordpilot.desktop.windows.sighting import Box
from wordpilot.engine.writing.offer import Chips


@dataclass(frozen=True, slots=True)
class View:
    chips: Chips = field(default_factory=Chips)
    caret: Box | None = None
    is_paused: bool = False
    program: str = ""  # the last that had an ordinary field
    problem: str = ""
