"""Turn what IBus tells an engine into calls on a session."""

import asyncio
from math import inf
from typing import Any

from wordpilot.desktop.bearings import Caret, Landing
from wordpilot.desktop.controls import KeyRepeat, Pause, Preferences
from wordpilot.desktop.ibus import own_window, values
from wordpilot.desktop.ibus.browser import Browser
from wordpilot.desktop.ibus.desktops import Desktop
from wordpilot.desktop.ibus.keyboard import Key, Keyboard, is_modifier, may_switch_windows
from wordpilot.desktop.ibus.output import Emit, Output
from wordpilot.desktop.ibus.secrecy import Secrecy
from wordpilot.desktop.link import Link
from wordpilot.desktop.program import PICK_KEYS
from wordpilot.desktop.session import Session
from wordpilot.engine.service.settings import SharedSettings
from wordpilot.engine.text.edits import Edit, Surroundings

_SHIFT, _CONTROL = 1 << 0, 1 << 2
_SHORTCUT = _CONTROL | 1 << 3 | 1 << 6 | 1 << 26 | 1 << 27 | 1 << 28  # Alt, Super, Hyper, Meta
_RELEASE = 1 << 30
_LANDINGS: dict[int, Landing | None] = {
    Key.HOME: Landing.AT_THE_START,
    Key.ESCAPE: None,
    Key.DELETE: None,
}
_ENTERS = (Key.ENTER, Key.KEYPAD_ENTER)
_NEWS = ("SetCursorLocation", "SetSurroundingText", "SetCapabilities")
_LEAVING = ("FocusOut", "Disable", "Destroy")
# A browser that is behind leaves just after its Alt key, and then keeps the word by itself.
_LEAVING_SECONDS = 0.03


class InputMethod:
    def __init__(
        self, emit: Emit, link: Link, keyboard: Keyboard, pause: Pause, desktop: Desktop
    ) -> None:
        self._emit, self._link, self._keyboard, self._pause = emit, link, keyboard, pause
        # Before 1.5.27, Chromium seems to offer reports that it never gives.
        self._secrecy = Secrecy(link, keys_to_await_report=inf if desktop.ibus >= (1, 5, 27) else 4)
        self._browser = Browser()
        self._output = Output(emit, self._browser, self._secrecy.note, desktop.is_gnome)
        self._session = Session(self._output, self._secrecy)
        self._settings = SharedSettings(complain=self._output.tell)
        self._preferences = Preferences(self._settings, self._session, link)
        self._repeat = KeyRepeat()
        self._last_method = ""

    @property
    def has_deleted(self) -> bool:
        return self._output.has_deleted

    def call(self, method: str, arguments: tuple[Any, ...]) -> bool:
        """Act on one of IBus's calls. For a key, give True if it is used up."""
        browser, held = self._browser, self._output.held
        earlier, self._last_method = self._last_method, method
        follows_report = earlier == "SetSurroundingText"
        if method == "Reset" and browser.explains_reset(held, follows_report=follows_report):
            if held:
                self._output.hold(held)  # IBus has dropped the copy that it keeps for a crash.
            return False
        if method == "Reset" or method in _LEAVING:
            self._session.let_go()  # before a new setting could release the same text again
        # These may come between a click and its reset, when the word must not be released again.
        if not (held and method in _NEWS):
            self._preferences.follow(self.forget)
        match method, arguments:
            case "ProcessKeyEvent", (symbol, _, state) if state & _RELEASE:
                self._repeat.release(symbol)
            case "ProcessKeyEvent", (symbol, _, state):
                return self._press(symbol, state)
            case "SetSurroundingText", (text, cursor, _) if browser.is_firefox:
                browser.report(values.first_field(text), cursor)
            case "SetSurroundingText", (text, cursor, anchor):
                self._report(values.first_field(text), cursor, anchor)
            case "SetCursorLocation", rectangle:
                browser.caret = Caret(*rectangle)
                self._session.caret_moved(browser.caret, resets_at_clicks=browser.resets_at_clicks)
            case "SetCapabilities", (capabilities,):
                browser.capabilities = capabilities
                self._expect_reports()
            case "Reset", _:
                is_click = held or browser.resets_at_clicks
                (self._session.leave if is_click else self._session.reset)()
            case "CandidateClicked", (index, _, _):
                self._session.pick(index)
            case "Set", (_, "ContentType", (_, content_type)):
                self._secrecy.mark(*content_type)
                # GNOME clears the type just before the focus leaves.
                (self.forget if self._secrecy.is_marked else self._leave)()
            case "FocusIn" | "Enable", name:
                if name:
                    browser.enter(*name)
                    self._expect_reports()
                if not browser.is_firefox:
                    self._emit("RequireSurroundingText", "", ())
            case _ if method in _LEAVING:
                self._keyboard.give_up()
                # Chromium leaves with each reset, even at a click in the same field.
                stays = earlier == "Reset" and browser.is_chromium
                self._session.leave(None if stays else Landing.IN_A_FIELD)
                self._secrecy.enter_field()
        return False

    def is_behind(self, symbol: int, state: int) -> bool:
        """Tell whether a key could do its work better after the program's next report."""
        is_pick = 0 <= symbol - Key.F1 < len(PICK_KEYS)
        if state & _RELEASE:
            # In a field that may yet be secret, the next words wait for the pick to show.
            return is_pick and not self._secrecy.is_open and self._session.awaits_pick
        # Backspace may take a correction back.
        text = None if is_pick else "\b" if symbol == Key.BACKSPACE else self._text(symbol)
        return not state & _SHORTCUT and self._session.is_behind(text)

    def forget(self, landing: Landing | None = None) -> None:
        self._session.forget(landing)
        self._secrecy.start_afresh()

    def _leave(self, landing: Landing | None = None) -> None:
        self._session.leave(landing)
        self._secrecy.start_afresh()

    def _release_word(self) -> None:
        """IBus drops pre-edit if the next program claims the focus before the browser leaves."""
        if self._output.held.strip():
            self._leave()

    def _expect_reports(self) -> None:
        self._secrecy.expect_reports(self._browser.gives_text)
        if not self._browser.gives_text:
            self._session.end_reports()

    def _report(self, text: str, cursor: int, anchor: int) -> None:
        readings = _readings(text, cursor)
        if self._secrecy.is_mask(readings):
            self._session.forget()
        else:
            self._session.report(*(readings if cursor == anchor else []))
        self._secrecy.report(readings)

    def _press(self, symbol: int, state: int) -> bool:
        if is_modifier(symbol):
            if may_switch_windows(symbol) and self._output.held:
                asyncio.get_running_loop().call_later(_LEAVING_SECONDS, self._release_word)
            return False
        is_prose = not self._secrecy.is_marked and not own_window.is_in_use()
        is_alone = not state & (_SHORTCUT | _SHIFT)
        if self._repeat.press(symbol, lambda: is_prose and is_alone and self._command(symbol)):
            return True
        follows = is_prose and not self._pause.is_on
        if not follows:
            self.forget(Landing.ANYWHERE)
        used = self._type(symbol, state, follows)
        if not used:
            self._output.pass_key()
        if not self._session.is_showing:
            self._output.tell(
                self._link.take_problem() if follows and self._secrecy.is_open else ""
            )
        return used

    def _command(self, symbol: int) -> bool:
        pause_key = self._settings.pause_key
        if symbol != self._keyboard.symbol_named(pause_key):
            is_pick = 0 <= symbol - Key.F1 < len(PICK_KEYS) and not self._keyboard.is_composing
            return is_pick and self._session.pick(symbol - Key.F1)
        self._leave()
        self._output.tell(self._pause.toggle(self._settings))
        return True

    def _type(self, symbol: int, state: int, follows: bool) -> bool:
        keyboard, session = self._keyboard, self._session
        if symbol in (_ENTERS if state & _SHORTCUT else (Key.TAB,)):
            session.end_text()
        elif Key.HOME <= symbol <= Key.END:  # with the arrows and the page keys between them
            session.move_away()
        if state & _SHORTCUT:
            keyboard.give_up()
            letter = keyboard.character(symbol).lower() if state & _SHORTCUT == _CONTROL else ""
            if letter == "v":
                session.paste()
            is_start = letter == "a" or symbol == Key.HOME
            self._leave(Landing.AT_THE_START if is_start else Landing.ANYWHERE)
            return False
        if (composed := keyboard.compose(symbol)) is not None:
            self._insert(composed, follows)
            return True
        text = self._text(symbol)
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
        self._leave(_LANDINGS.get(symbol, Landing.ANYWHERE))
        return False

    def _text(self, symbol: int) -> str:
        return "\n" if symbol in _ENTERS else self._keyboard.character(symbol)

    def _follow(self, text: str) -> bool:
        self._secrecy.note(Edit(0, text))
        is_used = self._session.type(text)
        if text == "\n":  # A form may move on to its password.
            self._secrecy.start_afresh()
        return is_used

    def _insert(self, text: str, follows: bool) -> None:
        if text and not (follows and self._follow(text)):
            self._output.send(Edit(0, text))


def _readings(text: str, cursor: int) -> list[Surroundings]:
    """IBus counts to the cursor in characters, but Qt sends UTF-16 units."""
    cuts = {cursor}
    units = text.encode("utf-16-le")
    if 2 * cursor <= len(units):
        cuts.add(len(units[: 2 * cursor].decode("utf-16-le", "ignore")))
    return [Surroundings(text[:cut], text[cut:]) for cut in cuts if cut <= len(text)]
