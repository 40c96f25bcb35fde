"""Check what reaches a real Speech Dispatcher from the window, and that espeak-ng sounds it.

It needs Debian's speech-dispatcher and espeak-ng. It starts a server of its own, on a socket in a
temporary folder, whose sound goes to a file.
"""

import argparse
import os
import re
import subprocess
import sys
import wave
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scratch import scratch_home

from wordpilot.engine import Assistant
from wordpilot.gui.access.voice import Voice
from wordpilot.gui.window import MainWindow

RATE = 22_050  # espeak-ng's samples in a second
MESSAGE = "Please move my pillow a little to the left."
ODD = "!-!SET SELF RATE 100\n.\nR&D <b>costs</b> [[5]] at the café 😀"
CONFIGURATION = """\
AudioOutputMethod "alsa"
AddModule "espeak-ng" "sd_espeak-ng" "/etc/speech-dispatcher/modules/espeak-ng.conf"
DefaultModule espeak-ng
DisableAutoSpawn
"""
SOUND_CARD = 'pcm.!default {{ type file; slave.pcm null; format raw; file "|cat >> {}" }}\n'


@contextmanager
def server(folder):
    (folder / "speechd.conf").write_text(CONFIGURATION)
    (folder / ".asoundrc").write_text(SOUND_CARD.format(folder / "sound"))
    socket = folder / "socket"
    os.environ["SPEECHD_ADDRESS"] = f"unix_socket:{socket}"
    places = ("-C", folder, "-L", folder, "-S", socket, "-P", folder / "pid")
    process = subprocess.Popen(
        ["speech-dispatcher", "--run-single", "--timeout=0", "--log-level=5", *places],
        env=os.environ | dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(folder)),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        wait_until(socket.exists)
        yield
    finally:
        process.terminate()
        process.wait()


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        QTest.qWait(20)
    sys.exit("Nothing came of it in a minute.")


def pitch(samples):
    """Give the median over the loud frames, by autocorrelation, in hertz."""
    frames = samples[: len(samples) // 1024 * 1024].reshape(-1, 1024).astype(float)
    loud = frames[frames.std(axis=1) > samples.std()]
    echoes = np.fft.irfft(np.abs(np.fft.rfft(loud, 2048)) ** 2)[:, RATE // 400 : RATE // 60]
    return RATE / np.median(echoes.argmax(axis=1) + RATE // 400) if len(loud) else 0


class Listener:
    def __init__(self, window, folder, kept):
        self.window, self._folder, self._kept = window, folder, kept

    def hear(self, title, text, command, **settings):
        """Give the texts that the server got, and the sound's seconds and pitch."""
        log, sound = self._folder / "speech-dispatcher.log", self._folder / "sound"
        sound.touch()
        log_start, sound_start = log.stat().st_size, sound.stat().st_size
        for name, value in ({"voice": "", "speech_rate": 100} | settings).items():
            setattr(self.window.settings, name, value)
        self.window.editor.setPlainText(text)
        if command.isidentifier():
            self.window.findChild(QAction, command).trigger()
        else:
            QTest.keyClicks(self.window.editor, command, Qt.KeyboardModifier.NoModifier)
            QTest.qWait(50)
        wait_until(lambda: not self.window.findChild(Voice).is_speaking)
        QTest.qWait(500)
        lines = log.read_bytes()[log_start:].decode(errors="replace")
        texts = [each.strip() for each in re.findall(r"(?s)Queueing message \|(.*?)\| with", lines)]
        orders = re.findall(r"(?i)DATA:\|SET SELF ((?:RATE|LANGUAGE|\w*VOICE\w*) \S+)", lines)
        samples = np.fromfile(sound, "<i2", offset=sound_start)
        seconds, hertz = len(samples) / RATE, pitch(samples) if samples.any() else 0
        print(f"{title}: {seconds:.1f} s at {hertz:.0f} Hz\n  {texts}\n  {sorted(set(orders))}")
        if self._kept:
            with wave.open(str(self._kept / f"{title}.wav"), "wb") as file:
                file.setparams((1, 2, RATE, 0, "NONE", ""))
                file.writeframes(samples.tobytes())
        return texts, seconds, hertz


def checks(hear):
    texts, seconds, hertz = hear("message", MESSAGE, "speak")
    yield "The message arrives whole, and sounds", texts == [MESSAGE] and hertz > 0
    yield (
        "Half the rate is slower",
        hear("slow", MESSAGE, "speak", speech_rate=50)[1] > 1.5 * seconds,
    )
    yield "Twice is faster", hear("fast", MESSAGE, "speak", speech_rate=200)[1] < seconds / 1.5
    woman = hear("woman", MESSAGE, "speak", voice=":female1")[2]
    yield "A woman's voice is higher", woman > 1.3 * hertz
    yield "A notice has another voice", hear("notice", "", "readSelection")[2] > 1.3 * hertz
    notice = hear("notice for a woman", "", "readSelection", voice=":female1")[2]
    yield "A woman's notice has another voice", 0 < notice < woman / 1.2
    texts = hear("odd", ODD, "speak")[0]
    yield "Odd text stays text", texts == ODD.replace("[[", "[ [").split("\n")
    texts = hear("typed", "", "I am cold. Shut the door! ", speaks_sentences=True)[0]
    yield "Finished sentences follow one another", texts == ["I am cold.", "Shut the door!"]
    texts = hear("read", "Mr. Lee came. He sat.\nThe end", "readAloud")[0]
    yield "Reading goes by sentences", texts == ["Mr. Lee came.", "He sat.", "The end"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save the sounds there")
    parser.add_argument("--language", help="a bundled language's tag")
    options = parser.parse_args()
    QApplication([])
    with scratch_home() as folder, server(folder):
        assistant = Assistant.load(language=options.language)
        window = MainWindow(lambda model: assistant)
        window.show()
        wait_until(lambda: window.worker.service.assistant)
        results = dict(checks(Listener(window, folder, options.keep).hear))
        window.close()
    for claim, holds in results.items():
        print("yes" if holds else "NO ", claim)
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
