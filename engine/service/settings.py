"""The settings file, and the choices in it that the window and the input method share. No Qt."""

import json
from collections.abc import Callable, Container
from configparser import ConfigParser, Error
from io import StringIO
from typing import Generic, TypeVar

from wordpilot.engine.base.files import home, remove_partials, write_whole
from wordpilot.engine.language.choice import (
    Language,
    available_languages,
    chosen_languages,
    trained_languages,
)
from wordpilot.engine.neural.catalog import MODELS, NeuralModel

VERSION = 1
OFF = "off"
MOST_CHIPS = 9
# A key waits this long for the neural model before the n-grams answer alone.
NEURAL_PATIENCE_SECONDS = 0.035
PAUSE_KEYS = {"F9": "F9", "F12": "F12", "Pause": "Pause", "Scroll_Lock": "Scroll Lock"}

_SECTION = "General"
_LOCK_SECONDS = 5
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
        settings.update(self._name, lambda: value)


class SharedSettings:
    neural = Setting("")  # a neural model's name, OFF, or "" for whichever has been downloaded
    languages = Setting[list[str]]([])  # the keys of one or two
    language = Setting("")  # a trained one's name. It counts until `languages` is set.
    chip_count = Setting(3, range(1, MOST_CHIPS + 1))
    adds_spaces = Setting(True)
    adds_capitals = Setting(False)
    corrects_slips = Setting(False)
    shows_phrases = Setting(True)
    letters_to_wait = Setting(0, range(6))
    private = Setting(False)
    erased = Setting("")  # changes at each "Erase everything", so that every copy drops its part

    learns_elsewhere = Setting(False)
    pause_key = Setting("F9", PAUSE_KEYS)
    # IBus's engine for plain typing. Choosing it does not change the keyboard layout.
    earlier_ibus_engine = Setting("xkb:us::eng")

    def __init__(self, complain: Callable[[str], object]) -> None:
        self._complain = complain
        self.path = home() / "settings.ini"
        self.stored: dict[str, str] = {}
        self.on_disk: dict[str, str] = {}
        self.held: set[str] = set()  # names whose values do not follow other processes' changes
        self._content: bytes | str = b""  # of the file as last read, or why it could not be

    @property
    def neural_model(self) -> NeuralModel | None:
        name = self.neural
        present = [model for model in MODELS.values() if model.is_installed and name != OFF]
        return MODELS[name] if MODELS.get(name) in present else next(reversed(present), None)

    @property
    def chosen_languages(self) -> list[Language]:
        trained = trained_languages().get(self.language) if self.language else None
        keys = self.languages or ([trained.name] if trained else [])
        return chosen_languages(None, available_languages(keys))

    def load(self) -> set[str]:
        """Take on what has changed on disk, and give the names. Cheap enough for every key.

        A file that is missing, damaged or unreadable changes nothing, so it ends no private mode.
        """
        try:
            found = self._read()
        except OSError as error:
            problem = f"The settings in {self.path} cannot be read: {error.strerror}."
            if problem != self._content:
                self._content = problem
                self._complain(problem)
            return set()
        changed = {name for name, text in found.items() if text != self.on_disk.get(name)}
        self.on_disk |= found
        self.stored |= {name: found[name] for name in changed - self.held}
        return changed

    def update(self, name: str, choose: Callable[[], object]) -> set[str]:
        """Store what `choose` gives, which sees the newest values. Give every name that changed."""
        from filelock import FileLock  # Slow to import, and most starts change no setting.

        changed, text = {name}, None
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), _LOCK_SECONDS, poll_interval=0.005):
                changed |= SharedSettings.load(self)
                text = _text(choose())
                self._write(self.on_disk | {"version": str(VERSION), name: text})
        except OSError as error:
            reason = error.strerror or "another WordPilot is holding them"
            self._complain(f"Your settings cannot be kept in {self.path}: {reason}.")
        self.stored[name] = _text(choose()) if text is None else text
        return changed

    def _read(self) -> dict[str, str]:
        """Give the file's values, or none if it is as it was."""
        try:
            content = self.path.read_bytes()
        except FileNotFoundError:
            content = b""
        if content == self._content:
            return {}
        parser = _parser()
        try:
            parser.read_file(StringIO(content.decode("utf-8-sig"), newline=None))
        except (Error, UnicodeDecodeError):
            kept = self.path.replace(self.path.with_suffix(".damaged"))
            self._complain(f"The settings were damaged. The old file is now {kept}.")
            return {}
        self._content = content
        return dict(parser[_SECTION])

    def _write(self, values: dict[str, str]) -> None:
        if isinstance(self._content, str):
            self.path.read_bytes()  # A file that cannot be read must not be written over.
        parser, content = _parser(), StringIO()
        parser[_SECTION].update(values)
        parser.write(content, space_around_delimiters=False)
        remove_partials(self.path)
        write_whole(self.path, content.getvalue().encode(), mode=0o600)
        self.on_disk, self._content = values, content.getvalue().encode()


def _text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _parser() -> ConfigParser:
    parser = ConfigParser(interpolation=None, strict=False)
    parser.add_section(_SECTION)
    return parser
