"""Use the real window on a private desktop, and print what AT-SPI carries and what Orca says.

Needs Xvfb, openbox, xdotool, dbus-run-session, Orca, and pyatspi for the system's Python.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from processes import WORDPILOT

PATIENCE_SECONDS = 12
SILENT = 'AudioOutputMethod "alsa"\nAudioALSADevice "null"\n'
LISTENER = """
import pyatspi
show = lambda event: print(event.any_data, flush=True)
pyatspi.Registry.registerEventListener(show, "object:announcement")
pyatspi.Registry.start()
"""
# What is done, with xdotool, and words that Orca must then say.
STEPS = [
    (["type", "See you tom"], "F1 tomorrow"),
    (["key", "F6"], "Suggestion 1 of 3"),
    (["key", "Tab"], "Suggestion 2 of 3"),
    (["key", "shift+Tab", "Return"], "Inserted tomorrow"),
    (["key", "F1"], "Inserted"),
    (["key", "F8"], "Copied all"),
    (["key", "F9"], "Private mode is on"),
    (["key", "F10"], "File"),
    (["key", "Down"], "New"),
    (["key", "Escape", "Escape", "ctrl+f", "z"], "Not found"),
    (["key", "Escape", "ctrl+comma"], "Text page tab"),
    (["key", "Tab"], "Colours"),
    (["key", "Escape", "ctrl+n"], "Save this text first"),
    (["key", "Escape", "F9", "ctrl+shift+Delete"], "Cleared"),
    (["type", "I left becuase it rained. "], "F1"),
    (["key", "F7"], "because"),
    (["key", "Escape", "shift+F7"], "because"),
    (["key", "Escape", "ctrl+shift+k"], "Keep a message"),
    (["key", "Escape", "ctrl+k"], "Search, or type a new message"),
    (["key", "Escape", "ctrl+m"], "Search, or type a word to add"),
    (["key", "Tab"], "My words"),
    (["key", "alt+n"], "Snippets"),
    (["key", "alt+t"], "Text"),
    (["key", "shift+Tab"], "Short form"),
    (["key", "Escape", "ctrl+shift+j"], "Find a language"),
    (["key", "Down"], "English"),
    (["key", "Escape", "ctrl+shift+o"], "Recent drafts"),
    (["key", "Escape", "ctrl+t"], "The message that you are replying to"),
    (["key", "Escape", "ctrl+slash", "Tab", "Down"], "Take suggestion 1"),
    (["key", "Escape", "ctrl+shift+h"], "User guide"),
    (["key", "Down"], "Type in the window"),
    (["key", "Escape", "alt+h", "a"], "Nothing that you type leaves"),
    (["key", "Escape", "ctrl+comma", "alt+a", "alt+e"], "Time on each step"),
    (["key", "Escape", "alt+h", "w"], "Fewer keys"),
    (["key", "Escape", "shift+F1"], "Forget"),
    (["key", "Escape", "ctrl+s"], "Save as"),
    (["key", "Escape", "ctrl+p"], "Print"),
]


def use_window(folder):
    with ExitStack() as stack:

        def start(*command, **options):
            process = subprocess.Popen(command, process_group=0, **options)
            stack.callback(process.wait)
            stack.callback(os.killpg, process.pid, signal.SIGKILL)
            time.sleep(2)
            return process

        start("openbox")
        bus = stack.enter_context((folder / "bus").open("w+"))
        start("/usr/bin/python3", "-c", LISTENER, stdout=bus)
        (folder / "speechd.conf").write_text(SILENT)
        start(
            "speech-dispatcher",
            "--run-single",
            "--timeout=0",
            f"--config-dir={folder}",
            stdout=subprocess.DEVNULL,
        )
        # Orca flushes its log line by line only to a terminal.
        terminal, device = os.openpty()
        start("orca", "--debug-file", os.ttyname(device), stdout=subprocess.DEVNULL)
        log = stack.enter_context((folder / "orca").open("w+"))
        start("cat", stdin=terminal, stdout=log)
        start(WORDPILOT)
        time.sleep(2)
        with (folder / "bus").open() as carried, (folder / "orca").open(errors="replace") as said:
            return sum(
                not take_step(*step, carried, said) for step in [([], "Your writing"), *STEPS]
            )


def take_step(keys, expected, carried, said):
    if keys:
        subprocess.run(["xdotool", keys[0], "--delay", "400", *keys[1:]], check=True)
    speech = []
    for _ in range(PATIENCE_SECONDS):
        time.sleep(1)
        speech += re.findall(r"SPEECH OUTPUT: '(.*?)' ?(?:\{|voice)", said.read())
        if heard := any(expected in words for words in speech):
            break
    print(f"{'ok' if heard else 'MISSED'}: {' '.join(keys[1:]) or 'start'}")
    print("    AT-SPI announcements:", carried.read().splitlines())
    print("    Orca:", speech)
    return heard


def main():
    if sys.argv[1:]:
        return use_window(Path(sys.argv[1]))
    server = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        subprocess.Popen(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen,
    ):
        env = os.environ | dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "WORDPILOT_HOME"), folder)
        env |= {"DISPLAY": f":{int(screen.stdout.readline())}", "QT_QPA_PLATFORM": "xcb"}
        try:
            command = ["dbus-run-session", sys.executable, __file__, folder]
            return subprocess.call(command, env=env, stderr=subprocess.DEVNULL)
        finally:
            screen.terminate()


if __name__ == "__main__":
    sys.exit(main())
