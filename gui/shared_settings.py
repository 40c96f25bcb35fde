"""The settings file, and the choices in it that the window and the input method share. No Qt."""

import json
from collections.abc import Callable, Container
from configparser import ConfigParser, Error
from io import StringIO
from typing import Generic, TypeVar

from wordpilot.engine.files import home, remove_partials, write_whole
from wordpilot.engine.neural.catalog import MODELS, NeuralModel

VERSION = 1
OFF = "off"
MOST_CHIPS = 9
# A key waits this long for the neural model before the n-grams answer alone.
NEURAL_PATIENCE_SECONDS = 0.035
PAUSE_KEYS = {"F9": "F9", "F12": "F12", "Pause": "Pause", "Scroll_Lock": "Scroll Lock"}

_SECTION = "General"
_Value = TypeVar("_Value")


class Setting(Generic[_Value]):
    """One choice. Reading it gives the default unless a valid value is stored."""

    def __init__(self, default: _Value, allowed: Container[_Value] | None = None) -> None:
        self.default, self.allowed = default, allowed

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, settings: "SharedSettings", owner: type) -> _Value:
        try:
            text = settings.stored[self._name]
            value = text if isinstance(self.default, str) else json.loads(text)
        except (KeyError, ValueError):
            return self.default
        valid = type(value) is type(self.default) and (not self.allowed or value in self.allowed)
        return value if valid else self.default  # type: ignore[return-value]

    def __set__(self, settings: "SharedSettings", value: _Value) -> None:
        settings.store(self._name, value if isinstance(value, str) else json.dumps(value))


class SharedSettings:
    neural = Setting("")  # a neural model's name, OFF, or "" for whichever has been downloaded
    language = Setting("")  # the name of a trained one, or "" for the bundled English
    chip_count = Setting(3, range(1, MOST_CHIPS + 1))
    adds_spaces = Setting(True)
    letters_to_wait = Setting(0, range(6))
    private = Setting(False)

    learns_elsewhere = Setting(False)
    pause_key = Setting("F9", PAUSE_KEYS)
    # IBus's engine for plain typing. Choosing it does not change the keyboard layout.
    earlier_ibus_engine = Setting("xkb:us::eng")

    def __init__(self, complain: Callable[[str], object]) -> None:
        self._complain = complain
        self._path = home() / "settings.ini"
        self.stored: dict[str, str] = {}

    @property
    def neural_model(self) -> NeuralModel | None:
        name = self.neural
        present = [model for model in MODELS.values() if model.is_installed and name != OFF]
        return MODELS[name] if MODELS.get(name) in present else next(reversed(present), None)

    def load(self) -> None:
        try:
            self.stored = dict(self._read()[_SECTION])
        except OSError as error:
            self._complain(f"The settings in {self._path} cannot be read: {error.strerror}.")

    def store(self, name: str, text: str) -> None:
        """Change one setting on disk, and leave what another window has stored."""
        self.stored[name] = text
        try:
            parser, content = self._read(), StringIO()
            parser[_SECTION].update({"version": str(VERSION), name: text})
            parser.write(content, space_around_delimiters=False)
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            remove_partials(self._path)
            write_whole(self._path, content.getvalue().encode(), mode=0o600)
        except OSError as error:
            self._complain(f"Your settings cannot be kept in {self._path}: {error.strerror}.")

    def _read(self) -> ConfigParser:
        parser = ConfigParser(interpolation=None, strict=False)
        parser.add_section(_SECTION)
        try:
            parser.read_string(self._path.read_text(encoding="utf-8-sig"))
        except FileNotFoundError:
            pass
        except (Error, UnicodeDecodeError):
            kept = self._path.replace(self._path.with_suffix(".damaged"))
            self._complain(f"The settings were damaged. The old file is now {kept}.")
            return self._read()
        return parser
