"""Turn what IBus tells an engine into calls on a session, and the session's edits into signals."""

import time
from collections.abc import Callable, Sequence
from math import inf
from typing import Any

from wordpilot.desktop.controls import KeyRepeat, Pause, Preferences
from wordpilot.desktop.ibus import own_window, values
from wordpilot.desktop.ibus.keyboard import Key, Keyboard, is_modifier
from wordpilot.desktop.ibus.secrecy import Secrecy
from wordpilot.desktop.link import Link
from wordpilot.desktop.program import PICK_KEYS, Choice
from wordpilot.desktop.session import Caret, Session
from wordpilot.engine.service.settings import SharedSettings
from wordpilot.engine.text.edits import Edit, Surroundings

Emit = Callable[[str, str, tuple[object, ...]], None]  # a signal's name, signature and values

_SHIFT, _CONTROL = 1 << 0, 1 << 2
_SHORTCUT = _CONTROL | 1 << 3 | 1 << 6 | 1 << 26 | 1 << 27 | 1 << 28  # Alt, Super, Hyper, Meta
_RELEASE = 1 << 30
_GIVES_TEXT = 1 << 5
_HEAD_START_SECONDS = 0.04


class InputMethod:
    def __init__(
        self, emit: Emit, link: Link, keyboard: Keyboard, pause: Pause, ibus: tuple[int, ...]
    ) -> None:
        """`ibus` is its version."""
        self._emit, self._link, self._keyboard, self._pause = emit, link, keyboard, pause
        # Before 1.5.27, Chromium seems to offer reports that it never gives.
        self._secrecy = Secrecy(link, keys_to_await_report=inf if ibus >= (1, 5, 27) else 4)
        self._session = Session(self, self._secrecy)
        self._settings = SharedSettings(complain=self._tell)
        self._preferences = Preferences(self._settings, self._session, link)
        self._told = ""
        self._passed_at = 0.0
        self._repeat = KeyRepeat()

    def call(self, method: str, arguments: tuple[Any, ...]) -> bool:
        """Act on one of IBus's calls. For a key, give True if it is used up."""
        self._preferences.follow(self.forget)
        match method, arguments:
            case "ProcessKeyEvent", (symbol, _, state) if state & _RELEASE:
                self._repeat.release(symbol)
            case "ProcessKeyEvent", (symbol, _, state):
                return self._press(symbol, state)
            case "SetSurroundingText", (text, cursor, anchor):
                self._report(values.first_field(text), cursor, anchor)
            case "SetCursorLocation", rectangle:
                self._session.caret_moved(Caret(*rectangle))
            case "SetCapabilities", (capabilities,):
                self._secrecy.expect_reports(bool(capabilities & _GIVES_TEXT))
                if not capabilities & _GIVES_TEXT:
                    self._session.end_reports()
            case "Reset", _:
                self._session.reset()
            case "CandidateClicked", (index, _, _):
                self._session.pick(index)
            case "Set", (_, "ContentType", (_, content_type)):
                self._secrecy.mark(*content_type)
                # GNOME clears the type just before the focus leaves.
                (self.forget if self._secrecy.is_marked else self._leave)()
            case "FocusIn" | "Enable", _:
                self._emit("RequireSurroundingText", "", ())
            case "FocusOut" | "Disable" | "Destroy", _:
                self._keyboard.give_up()
                self._session.leave()
                self._secrecy.enter_field()
        return False

    def forget(self) -> None:
        self._session.forget()
        self._secrecy.start_afresh()

    def apply(self, edit: Edit) -> None:
        self._secrecy.note(edit)
        self._send(edit)

    def show(self, choices: Sequence[Choice]) -> None:
        labels = [key if it.caption else "" for it, key in zip(choices, PICK_KEYS, strict=False)]
        table = values.lookup_table([it.caption for it in choices], labels)
        self._emit("UpdateLookupTable", "vb", (table, bool(choices)))
        self._tell("")

    def _leave(self) -> None:
        self._session.leave()
        self._secrecy.start_afresh()

    def _report(self, text: str, cursor: int, anchor: int) -> None:
        readings = _readings(text, cursor)
        if self._secrecy.is_mask(readings):
            self._session.forget()
        else:
            self._session.report(*(readings if cursor == anchor else []))
        self._secrecy.report(readings)

    def _send(self, edit: Edit) -> None:
        # A program queues the keys that it gets back, but makes an edit at once.
        time.sleep(max(0, self._passed_at + _HEAD_START_SECONDS - time.monotonic()))
        if count := edit.delete_before + edit.delete_after:
            self._emit("DeleteSurroundingText", "iu", (-edit.delete_before, count))
        if edit.insert:
            self._emit("CommitText", "v", (values.text(edit.insert),))

    def _tell(self, message: str) -> None:
        if message != self._told:
            self._told = message
            self._emit("UpdateAuxiliaryText", "vb", (values.text(message), bool(message)))

    def _press(self, symbol: int, state: int) -> bool:
        if is_modifier(symbol):
            return False
        is_prose = not self._secrecy.is_marked and not own_window.is_in_use()
        is_alone = not state & (_SHORTCUT | _SHIFT)
        if self._repeat.press(symbol, lambda: is_prose and is_alone and self._command(symbol)):
            return True
        follows = is_prose and not self._pause.is_on
        if not follows:
            self.forget()
        used = self._type(symbol, state, follows)
        if not used:
            self._passed_at = time.monotonic()
        if not self._session.is_showing:
            self._tell(self._link.take_problem() if follows and self._secrecy.is_open else "")
        return used

    def _command(self, symbol: int) -> bool:
        pause_key = self._settings.pause_key
        if symbol != self._keyboard.symbol_named(pause_key):
            is_pick = 0 <= symbol - Key.F1 < len(PICK_KEYS) and not self._keyboard.is_composing
            return is_pick and self._session.pick(symbol - Key.F1)
        self._leave()
        self._tell(self._pause.toggle(self._settings))
        return True

    def _type(self, symbol: int, state: int, follows: bool) -> bool:
        keyboard, session = self._keyboard, self._session
        if state & _SHORTCUT:
            keyboard.give_up()
            is_paste = state & _SHORTCUT == _CONTROL and keyboard.character(symbol) in ("v", "V")
            if is_paste:
                session.paste()
            self._leave()
            return False
        if (composed := keyboard.compose(symbol)) is not None:
            self._insert(composed, follows)
            return True
        is_enter = symbol in (Key.ENTER, Key.KEYPAD_ENTER)
        text = "\n" if is_enter else keyboard.character(symbol)
        if keyboard.is_composing:
            accent = keyboard.give_up()
            if symbol in (Key.BACKSPACE, Key.ESCAPE):
                return True
            self._insert(accent, follows)
            return self._type(symbol, state, follows)
        if follows and text:
            return self._follow(text)
        if follows and symbol == Key.BACKSPACE and not state & _SHIFT:
            self._secrecy.note(Edit(1, ""))
            return session.backspace()
        self._leave()
        return False

    def _follow(self, text: str) -> bool:
        self._secrecy.note(Edit(0, text))
        is_used = self._session.type(text)
        if text == "\n":  # A form may move on to its password.
            self._secrecy.start_afresh()
        return is_used

    def _insert(self, text: str, follows: bool) -> None:
        if text and not (follows and self._follow(text)):
            self._send(Edit(0, text))


def _readings(text: str, cursor: int) -> list[Surroundings]:
    """IBus counts to the cursor in characters, but Qt sends UTF-16 units."""
    cuts = {cursor}
    units = text.encode("utf-16-le")
    if 2 * cursor <= len(units):
        cuts.add(len(units[: 2 * cursor].decode("utf-16-le", "ignore")))
    return [Surroundings(text[:cut], text[cut:]) for cut in cuts if cut <= len(text)]
