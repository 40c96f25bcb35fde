"""Stands in for Speech Dispatcher. benchmarks/speech.py does the same with the real one."""

import sys
from dataclasses import replace
from typing import NamedTuple

import pytest

from wordpilot.engine import Assistant
from wordpilot.engine.language.packs import pack_for
from wordpilot.engine.ngram.training import train
from wordpilot.gui.access.voice import Voice

linux = pytest.mark.skipif(sys.platform != "linux", reason="stands in for Linux programs")

SCRIPT = """\
#!/bin/sh
cd {folder}
if [ "$1" = --list-synthesis-voices ]; then /bin/cat voices; exit; fi
[ "$1" = -C ] || text=$(/bin/cat)
[ -e slow -a -n "$text" ] && : > speaking
printf '%s\\036%s\\035' "$*" "$text" >> heard
while [ -e speaking -a -n "$text" ]; do /bin/sleep 0.01; done
"""
VOICES = """\
                     NAME                 LANGUAGE                  VARIANT
  English (Great Britain)                    en-GB                     none
English (Great Britain)+Adam                 en-GB                     Adam
          Spanish (Spain)                       es                     none
"""


def english_and_spanish(folder):
    text = "El niño no puede cerrar la ventana. ¿Puedes abrir la puerta, por favor?\n"
    (folder / "text.txt").write_text(text * 20, encoding="utf-8")
    replace(train([folder / "text.txt"]), pack=pack_for("es")).save(folder / "mine.msgpack")
    return Assistant.load(folder / "mine.msgpack", language="en")


class Heard(NamedTuple):
    options: list[str]
    text: str

    @property
    def voice(self):
        return [each for each in self.options if "voice" in each or "pitch" in each]


class Listener:
    def __init__(self, user, folder, monkeypatch):
        self._user, self._folder = user, folder
        monkeypatch.setenv("PATH", str(folder))
        (folder / "voices").write_text(VOICES)
        (folder / "heard").touch()
        (folder / "spd-say").write_text(SCRIPT.format(folder=folder))
        (folder / "spd-say").chmod(0o755)

    @property
    def calls(self):
        calls = (self._folder / "heard").read_text(encoding="utf-8").split("\x1d")[:-1]
        parts = (call.split("\x1e") for call in calls)
        return [Heard(options.split(), text.removeprefix(" ")) for options, text in parts]

    @property
    def texts(self):
        return [call.text for call in self.calls if call.text]

    def speak_slowly(self):
        """From now on, each text lasts until `let_finish`."""
        (self._folder / "slow").touch()

    def let_finish(self):
        (self._folder / "speaking").unlink()

    def hear(self, text):
        self._user.qtbot.waitUntil(lambda: self.texts[-1:] == [text])
        return next(call for call in reversed(self.calls) if call.text)

    def hear_out(self):
        """Give all that was said, once nothing more is on its way."""
        self._user.settle()
        voice = self._user.window.findChild(Voice)
        self._user.qtbot.waitUntil(lambda: not (voice and voice.is_speaking))
        return self.texts
