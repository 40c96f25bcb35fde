"""Look at whatever has the focus. Give nothing unless all is known to be well."""

import os
import sys
from collections.abc import Callable, Container
from ctypes.wintypes import POINT
from dataclasses import replace
from functools import lru_cache, partial

assert sys.platform == "win32"

import win32gui

from wordpilot.desktop.windows import (
    api,
    automation,
    edit_controls,
    keyboard,
    programs,
    switch,
    uia,
)
from wordpilot.desktop.windows.keys import Modifiers
from wordpilot.desktop.windows.sighting import Box, Sighting

# A terminal calls its screen a document, and marks no prompt for a password.
_TERMINALS = ("ConsoleWindowClass", "CASCADIA_HOSTING_WINDOW_CLASS")
_FRAME_HOST = "applicationframehost.exe"  # It draws the frames of Store apps.
_IN_MENU_OR_DRAG = 0x2 | 0x4  # GUI_INMOVESIZE, GUI_INMENUMODE
_MASKS = "*•●"


class Lookout:
    def __init__(self, met: Callable[[str], object]) -> None:
        """`met` hears the name of each program that has an ordinary field."""
        self.programs_off: Container[str] = ()
        self._met = met
        self._finder = uia.Finder()
        api.SetThreadDpiAwarenessContext(api.PER_MONITOR_AWARE_V2)

    def look(self) -> Sighting | None:
        """Raise if a program fails to answer."""
        state = api.foreground()
        window, frame = state.hwndFocus, win32gui.GetForegroundWindow()
        if not (window and frame) or state.flags & _IN_MENU_OR_DRAG or switch.window_is_in_use():
            return None
        names, layout = _ordinary_programs(frame, window), keyboard.layout_of(window)
        if not names or any(name in self.programs_off for name in names):
            return None
        if keyboard.composes(layout):
            return None
        if edit_controls.is_one(window):
            sighting = edit_controls.look(window)
        elif control := self._finder.focused(window):
            sighting = automation.look(
                control, window, api.GetDpiForSystem() / 96, keyboard.type_edit
            )
        else:
            return None
        if not sighting or api.focus() != window or _is_masked(sighting):
            return None
        self._met(names[0])
        return replace(
            sighting,
            caret=partial(_caret, sighting.caret),
            character=partial(keyboard.character, layout=layout),
            top_row_types_digits=keyboard.top_row_types_digits(layout),
            # AltGr and the Windows key cannot be lifted and pressed again without side effects.
            can_edit=not keyboard.modifiers() & (Modifiers.ALT_GR | Modifiers.WINDOWS),
        )


@lru_cache(maxsize=1)
def _ordinary_programs(frame: int, window: int) -> list[str]:
    """Name those behind a field, or none if WordPilot must stay out of one."""
    # A web view or a Store app draws its fields from a process of its own.
    processes = list(dict.fromkeys(map(programs.process_of, (frame, window))))
    is_terminal = win32gui.GetClassName(frame) in _TERMINALS
    if is_terminal or os.getpid() in processes or any(map(programs.is_elevated, processes)):
        return []
    return [name for name in map(programs.name, processes) if name != _FRAME_HOST]


def _is_masked(sighting: Sighting) -> bool:
    """An unmarked password field draws its own dots, perhaps for all but the last key."""
    line = sighting.text.before.rpartition("\n")[2] if sighting.text else ""
    # In a longer text, a few such marks may begin a list or a bold word.
    return len(line) > 4 * sighting.is_multiline and not (line[:-1] or line).strip(_MASKS)


def _caret(otherwise: Callable[[], Box]) -> Box:
    """The system's caret is in its program's own pixels, which may be stretched on the screen."""
    state = api.foreground()
    window, caret = state.hwndCaret, state.rcCaret
    if not window or caret.bottom - caret.top < 4:
        return otherwise()
    earlier = api.SetThreadDpiAwarenessContext(api.GetWindowDpiAwarenessContext(window))
    try:
        ends = [win32gui.ClientToScreen(window, (caret.left, y)) for y in (caret.top, caret.bottom)]
    finally:
        api.SetThreadDpiAwarenessContext(earlier)
    top, bottom = (POINT(*end) for end in ends)
    for point in (top, bottom):
        api.LogicalToPhysicalPointForPerMonitorDPI(window, point)
    return Box(top.x, top.y, 0, bottom.y - top.y)
