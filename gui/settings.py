"""The user's choices, kept in WordPilot's folder."""

from PySide6.QtCore import QSettings

from wordpilot.engine.files import home

VERSION = 1
OFF = "off"


class Settings:
    def __init__(self) -> None:
        self._stored = QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)

    @property
    def neural(self) -> str:
        """A neural model's name, OFF, or "" for whichever has been downloaded."""
        return str(self._stored.value("neural", ""))

    @neural.setter
    def neural(self, name: str) -> None:
        self._store("neural", name)

    @property
    def offers_download(self) -> bool:
        return bool(self._stored.value("offers_download", True, bool))

    @offers_download.setter
    def offers_download(self, on: bool) -> None:
        self._store("offers_download", on)

    @property
    def shows_phrases(self) -> bool:
        return bool(self._stored.value("shows_phrases", True, bool))

    @shows_phrases.setter
    def shows_phrases(self, on: bool) -> None:
        self._store("shows_phrases", on)

    def _store(self, key: str, value: object) -> None:
        self._stored.setValue("version", VERSION)
        self._stored.setValue(key, value)
        self._stored.sync()
