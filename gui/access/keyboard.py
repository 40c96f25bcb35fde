"""The on-screen keyboard. It types by key events, so all that holds for real keys holds here."""

import unicodedata
from collections.abc import Callable, Mapping
from functools import partial

import regex
from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal, Slot
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QSizePolicy, QStackedLayout, QVBoxLayout, QWidget

from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.text.context import REACH
from wordpilot.engine.text.words import ends_sentence
from wordpilot.gui.access.key import GAP, Key, Panel
from wordpilot.gui.access.layouts import BACKSPACE, ENTER, SHIFT, SPACE, Layout
from wordpilot.gui.access.scanning import Step
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.theme import set_state

Command = Callable[[], object]

_LABELS = {SPACE: "Space", ENTER: "Enter", BACKSPACE: "⌫", SHIFT: "Shift"}
# A voice passes over a mark that stands alone.
_SPOKEN = {BACKSPACE: "Backspace", ".": "Full stop", ",": "Comma", "?": "Question mark"} | {
    "!": "Exclamation mark",
    "'": "Apostrophe",
    "-": "Hyphen",
    ":": "Colon",
    ";": "Semicolon",
    '"': "Quotation mark",
    "(": "Open bracket",
    ")": "Close bracket",
}
_Standard = QKeySequence.StandardKey
_EDITING = {
    "Left": ("←", _Standard.MoveToPreviousChar),
    "Right": ("→", _Standard.MoveToNextChar),
    "Up": ("↑", _Standard.MoveToPreviousLine),
    "Down": ("↓", _Standard.MoveToNextLine),
    "Delete word": ("⌫ word", _Standard.DeleteStartOfWord),
}
# Not the marks of "e.g", "3.5" or an address.
_WORD_AND_MARK = regex.compile(r"(?ri)(?<!\S)(?!www\.)[\p{L}\p{M}'’-]+(?:[,?!]+|(?<=\S\S)\.)\Z")
_KEY_PADDING = 18
_MOST_OF_WINDOW = 0.4


class Keyboard(QWidget):
    """Letters, symbols or messages, over a row of commands that is always there."""

    rearranged = Signal()
    messages_wanted = Signal()

    def __init__(
        self,
        editor: Editor,
        settings: Settings,
        layout: Layout,
        pack: Callable[[], LanguagePack],
        commands: Mapping[str, Command],
        messages: Panel,
    ) -> None:
        """`commands` has Speak, Stop, Copy all and Clear."""
        super().__init__()
        self.setObjectName("keyboard")
        self.setAccessibleName("On-screen keyboard")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._editor, self._pack, self._messages = editor, pack, messages
        self._settings, self._owes_space = settings, False
        self._cased: dict[Key, str] = {}
        self._is_upper = self._is_automatic = self._is_locked = False
        self._shift = self._character_key(SHIFT)
        self._letters = Panel(self._rows_of(layout.letters), settings)
        *symbols, typing = self._rows_of((*layout.symbols, SPACE + BACKSPACE + ENTER))
        editing = [*typing, *map(self._editing_key, _EDITING), _command("Copy all", commands)]
        for key in editing:
            key.share = 3 if len(key.word) > 1 else 2
        self._symbols = Panel([*symbols, editing], settings)
        own = {
            "Undo": editor.undo,
            "123": self._turn_to_symbols,
            "Messages": self._turn_to_messages,
            "Redo": editor.redo,
        }
        # By how often a talker needs them, but with Clear away from Speak and Undo.
        names = ("Speak", "Undo", "Messages", "Clear", "Stop", "123", "Redo")
        self._commands = {name: _command(name, {**commands, **own}) for name in names}
        self._commands["Messages"].share = 3
        self._bottom = Panel([list(self._commands.values())], settings)

        self._panels = QStackedLayout()
        for panel in (self._letters, self._symbols, messages):
            self._panels.addWidget(panel)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(GAP)
        column.addLayout(self._panels, len(layout.letters))
        column.addWidget(self._bottom, 1)
        editor.moved.connect(self._follow_cursor)
        editor.picked.connect(self.show_letters)
        editor.resized.connect(self.updateGeometry)
        editor.installEventFilter(self)
        self._follow_font()
        self._follow_cursor()

    def steps(self) -> list[Step]:
        panel = self._panels.currentWidget()
        assert isinstance(panel, Panel)
        rows = []
        for row in (*panel.rows, *self._bottom.rows):
            if keys := [Step([key], key.accessibleName()) for key in row if key.word]:
                rows.append(Step(row, ", ".join(key.name for key in keys), keys))
        return rows

    @Slot()
    def show_letters(self) -> None:
        self._show(self._letters)

    def show_messages(self) -> None:
        self._show(self._messages)

    @property
    def shows_messages(self) -> bool:
        return self._panels.currentWidget() is self._messages

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FontChange:
            self._follow_font()
        return False

    def sizeHint(self) -> QSize:
        wanted = (len(self._letters.rows) + 1) * (self.fontMetrics().height() + _KEY_PADDING + GAP)
        return QSize(0, min(wanted, round(_MOST_OF_WINDOW * self.window().height())))

    def _follow_font(self) -> None:
        """Under a style sheet, a widget's font does not pass to its children."""
        for widget in (self, *self.findChildren(Key)):
            widget.setFont(self._editor.font())

    def _capital(self, letter: str) -> str:
        """ß has no capital of one letter that writers use."""
        return capital if len(capital := self._pack().case.with_capital(letter)) == 1 else letter

    def _rows_of(self, rows: tuple[str, ...]) -> list[list[Key]]:
        return [
            [self._shift if c == SHIFT else self._character_key(c) for c in row] for row in rows
        ]

    def _character_key(self, character: str) -> Key:
        run = self._press_shift if character == SHIFT else partial(self._type, character)
        label, spoken = _LABELS.get(character, character), _SPOKEN.get(character, "")
        key = Key(spoken if character == BACKSPACE else label, label, run, 2)
        key.set_label("◌" * unicodedata.category(character).startswith("M") + label, spoken)
        set_state(key, "command", character in _LABELS)
        if self._capital(character) != character:
            self._cased[key] = character
        return key

    def _editing_key(self, name: str) -> Key:
        label, standard = _EDITING[name]
        keys = QKeySequence(standard)[0]  # type: ignore[index]
        key = _command(name, {name: partial(self._send, keys.key(), "", keys.keyboardModifiers())})
        key.set_label(label, name)
        return key

    def _type(self, character: str) -> None:
        if character == BACKSPACE:
            self._send(Qt.Key.Key_Backspace, character)
            return
        text = self._capital(character) if self._is_upper else character
        if self._owes_space and character.isalpha():
            self._send(Qt.Key.Key_unknown, SPACE)
        around = self._editor.surroundings
        joined = unicodedata.normalize("NFC", around.before[-1:] + text)
        if around.before and len(joined) == 1 and not around.has_selection:
            text = joined
            self._type(BACKSPACE)
        # An event with no key code is never taken for a switch, or for a digit that picks.
        self._send(Qt.Key.Key_unknown, text)
        if character.isspace():
            self.show_letters()
        elif self._settings.adds_spaces and _WORD_AND_MARK.search(self._editor.surroundings.before):
            # As after a pick, the next word needs no Space.
            self._follow_cursor(owes_space=True)

    def _send(
        self,
        key: Qt.Key,
        text: str,
        modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier,
    ) -> None:
        self._editor.setFocus()
        for kind in (QKeyEvent.Type.KeyPress, QKeyEvent.Type.KeyRelease):
            QApplication.sendEvent(self._editor, QKeyEvent(kind, key, modifiers, text))

    def _press_shift(self) -> None:
        """Once for a capital, and again for all capitals. It also calls off an automatic one."""
        was_asked_for = self._is_upper and not (self._is_automatic or self._is_locked)
        self._is_automatic, self._is_locked = False, was_asked_for
        self._set_upper(was_asked_for or not self._is_upper)

    @Slot()
    def _follow_cursor(self, *, owes_space: bool = False) -> None:
        self._owes_space = owes_space
        before = self._editor.surroundings.before[-REACH:].rstrip("¿¡«„“(")
        line = before.rpartition("\n")[2] + SPACE * owes_space
        self._is_automatic = not line.strip() or (
            line[-1].isspace() and ends_sentence(line.split()[-1], self._pack().abbreviations)
        )
        if self._is_upper != (self._is_automatic or self._is_locked):
            self._set_upper(not self._is_upper)

    def _set_upper(self, on: bool) -> None:
        self._is_upper = on
        for key, letter in self._cased.items():
            key.set_label(self._capital(letter) if on else letter)
        self._shift.set_label("CAPS" if self._is_locked else "Shift")
        set_state(self._shift, "on", on)

    def _turn_to_symbols(self) -> None:
        is_there = self._panels.currentWidget() is self._symbols
        self._show(self._letters if is_there else self._symbols)

    def _turn_to_messages(self) -> None:
        if self.shows_messages:
            self.show_letters()
        else:
            self.messages_wanted.emit()

    def _show(self, panel: Panel) -> None:
        if panel is not self._panels.currentWidget():
            self._panels.setCurrentWidget(panel)
            for name, its_panel in (("123", self._symbols), ("Messages", self._messages)):
                self._commands[name].set_label("Letters" if panel is its_panel else name)
            self.rearranged.emit()


def _command(name: str, commands: Mapping[str, Command]) -> Key:
    key = Key(name, name, commands[name], 2)
    set_state(key, "command", True)
    return key
