"""Check what reaches a real Speech Dispatcher from the window, and that espeak-ng sounds it.

It needs Debian's speech-dispatcher, espeak-ng and pulseaudio. It starts servers of its own, on
sockets in a temporary folder, and records their sound in a file.
"""

import argparse
import os
import re
import subprocess
import sys
import wave
from contextlib import ExitStack, contextmanager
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
AudioOutputMethod "pulse"
AddModule "espeak-ng" "sd_espeak-ng" "/etc/speech-dispatcher/modules/espeak-ng.conf"
DefaultModule espeak-ng
DisableAutoSpawn
"""


@contextmanager
def server(folder):
    pulse, socket = folder / "pulse-socket", folder / "socket"
    (folder / "speechd.conf").write_text(CONFIGURATION)
    os.environ["SPEECHD_ADDRESS"] = f"unix_socket:{socket}"
    private = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(folder))
    environment = os.environ | private | {"PULSE_SERVER": f"unix:{pulse}"}
    modules = ("-L", "module-null-sink", "-L", f"module-native-protocol-unix socket={pulse}")
    form = ("--format=s16le", f"--rate={RATE}", "--channels=1", "--latency-msec=50")
    places = ("-C", folder, "-L", folder, "-S", socket, "-P", folder / "pid")
    with ExitStack() as stack:
        sound = stack.enter_context((folder / "sound").open("wb"))
        for command, is_ready in (
            (["pulseaudio", "-n", "--exit-idle-time=-1", *modules], pulse.exists),
            (["parec", "--device=null.monitor", *form], lambda: (folder / "sound").stat().st_size),
            (["speech-dispatcher", "-s", "--timeout=0", "--log-level=5", *places], socket.exists),
        ):
            output = sound if command[0] == "parec" else subprocess.DEVNULL
            process = subprocess.Popen(
                command, env=environment, stdout=output, stderr=subprocess.DEVNULL
            )
            stack.callback(process.wait)
            stack.callback(process.terminate)
            wait_until(is_ready)
        yield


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
        samples = np.trim_zeros(np.fromfile(sound, "<i2", offset=sound_start))
        seconds, hertz = len(samples) / RATE, pitch(samples) if samples.any() else 0
        print(f"{title}: {seconds:.1f} s at {hertz:.0f} Hz\n  {texts}\n  {sorted(set(orders))}")
        if self._kept:
            with wave.open(str(self._kept / f"{title}.wav"), "wb") as file:
                file.setparams((1, 2, RATE, 0, "NONE", ""))
                file.writeframes(samples.tobytes())
        return texts, seconds, hertz

    def cut_off(self, first, second):
        """Give how long a text of 40 seconds sounds on after the second command, up to four."""
        sound = self._folder / "sound"
        self.window.editor.setPlainText("move my pillow a little to the left and " * 20)
        self.window.editor.select(4, 4)
        start = sound.stat().st_size
        self.window.findChild(QAction, first).trigger()
        wait_until(lambda: np.fromfile(sound, "<i2", offset=start).any())
        QTest.qWait(500)
        self.window.findChild(QAction, second).trigger()
        start = sound.stat().st_size
        QTest.qWait(4000)
        seconds = len(np.trim_zeros(np.fromfile(sound, "<i2", offset=start), "b")) / RATE
        self.window.findChild(QAction, "stopReading").trigger()
        print(f"{first}, then {second}: silent after {seconds:.1f} s")
        return seconds


def checks(listener):
    hear = listener.hear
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
    yield "Stop stops", listener.cut_off("speak", "stopReading") < 1
    yield "Pause pauses", listener.cut_off("readAloud", "readAloud") < 1
    yield "A word cuts off reading", listener.cut_off("readAloud", "readWord") < 2
    yield "A word cuts off a message", listener.cut_off("speak", "readWord") < 2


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
        results = dict(checks(Listener(window, folder, options.keep)))
        window.close()
    for claim, holds in results.items():
        print("yes" if holds else "NO ", claim)
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
