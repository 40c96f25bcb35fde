"""Kill the window at random moments while it types, saves and learns, then look for damage.

It writes in two languages, with a topic, repeated sentences and kept messages, by turns in a text
file and a Word file. In every fifth run a limit on file sizes makes writes fail part-way, as a full
disk does. Only a quiet machine can show how much typing is lost.
"""

import argparse
import json
import os
import random
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from functools import cache
from itertools import count
from pathlib import Path

import docx
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from wordpilot.engine import Assistant, WordPilotError
from wordpilot.engine.documents.about import About
from wordpilot.engine.documents.wordfile import WordFile
from wordpilot.engine.personal import schema
from wordpilot.gui.window import MainWindow

HEAD = "The café’s tide came in 😀 over the flats.\n" * 600
TAIL = "\nAnd then it went out again."
KEYS = "we wrote this one key at a time "
START = len(HEAD) + HEAD.count("😀")
LANGUAGES = ["en", "de"]
SENTENCES = ["I will ask Zorvane about it.", "Ich frage morgen bei Quillbach nach."]
FONT_SIZES = (20, 22)
TOPICS = [About(f"Is the tide {way}?", (("tides.txt", HEAD[:3000]),)) for way in ("in", "out")]


def text_after(keys):
    return HEAD + (KEYS * (keys // len(KEYS) + 1))[:keys] + TAIL


def write_letter(path, text):
    if path.suffix == ".docx":
        WordFile(path).save(text)
    else:
        path.write_bytes(text.replace("\n", "\r\n").encode("utf-16"))


def read_letter(path):
    if path.suffix == ".docx":
        return "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)
    return path.read_bytes().decode("utf-16").replace("\n", "␊").replace("\r␊", "\n")


@cache
def engine_in(home):
    return Assistant.load(profile=home, language=LANGUAGES)


def open_window(letter, path=None):
    """Each letter has a WordPilot folder beside it."""
    os.environ["WORDPILOT_HOME"] = str(home := letter.with_name("home"))
    engine = engine_in(home)
    return engine, MainWindow(lambda _: engine, path, language=LANGUAGES)


def write_until_killed(letter, save_every, size_limit):
    """Print each key, save and kept message when it is done. Keys go on during a save."""

    def report(kind, number):
        print(json.dumps([kind, number, time.monotonic()]), flush=True)

    def typed():
        return window.editor.document().characterCount() - 1 - START - len(TAIL)

    def store():
        turn, keys = next(turns), typed()
        if window.files.save():
            report("save", keys)
        window.settings.font_size = FONT_SIZES[turn % 2]
        window.files.draft.set_about(TOPICS[turn % 2])
        try:
            learner.learn("\n".join(SENTENCES))
            kept = kept_messages(learner)
            learner.profile.keep_message(f"Message {len(kept)}", "Numbered")
            report("message", len(kept) + 1)
        except WordPilotError:
            if not size_limit:
                raise

    application, turns = QApplication([]), count()
    learner, window = open_window(letter)
    window.show()
    store()  # The first time is mostly imports, which are not worth a kill.
    if size_limit:
        resource.setrlimit(resource.RLIMIT_FSIZE, (size_limit, size_limit))
    sys.excepthook = lambda *error: (sys.__excepthook__(*error), os._exit(1))
    window.editor.textChanged.connect(lambda: report("key", typed()))
    presses = (KEYS[number % len(KEYS)] for number in count(typed()))
    typing = QTimer(interval=10, timeout=lambda: QTest.keyClicks(window.editor, next(presses)))
    storing = QTimer(interval=save_every, timeout=store)
    typing.start()
    storing.start()
    application.exec()


def kept_messages(assistant):
    return [message.text for message in assistant.profile.messages() if message.is_kept]


def is_sound(store):
    try:
        with closing(sqlite3.connect(store)) as database:
            schema.check(database)
    except (sqlite3.Error, ValueError):
        return False
    return "damaged" not in store.name


def inspect(letter, before, events):
    """Open a window as the user would. Give its faults, and how many keys and messages it has."""
    home, (engine, window) = letter.with_name("home"), open_window(letter)
    text, on_disk = window.editor.toPlainText(), read_letter(letter)
    keys, saved = (len(each) - len(HEAD + TAIL) for each in (text, on_disk))
    done = before | Counter({kind: number for kind, number, _ in events if kind != "key"})
    kept, listed = kept_messages(engine), {each.text for each in engine.profile.messages()}
    learned = [{word.spelling for word in half.words()} for half in engine.profile.halves]
    checks = {
        "draft": text == text_after(keys) and keys >= max(done["key"], done["save"]),
        "cursor": window.editor.textCursor().position() == START + keys,
        "topic": window.files.draft.about in TOPICS,
        "open file": window.windowTitle().startswith(letter.name),
        "file": on_disk == text_after(saved) and saved >= done["save"],
        "permissions": letter.stat().st_mode & 0o777 == 0o640,
        "settings": window.settings.font_size in FONT_SIZES and window.settings.theme == "dark",
        "learned words": "Zorvane" in learned[0] and "Quillbach" in learned[1],
        "own sentences": listed >= set(SENTENCES),
        "messages": kept == [f"Message {n}" for n in range(max(len(kept), done["message"]))],
        "stores": all(map(is_sound, home.glob("*.sqlite"))) and not engine.profile.take_notices(),
        f"notice: {window.notice.message.text()}": window.notice.isHidden(),
        "leftovers": not any((home / "drafts").rglob("*.part")),
    }
    window.close()
    window.deleteLater()
    return [name for name, holds in checks.items() if not holds], done | Counter(key=keys)


def prepare(letter):
    letter.parent.mkdir()
    write_letter(letter, text_after(0))
    letter.chmod(0o640)
    engine, window = open_window(letter, letter)
    for _ in range(3):
        engine.learn("\n".join(SENTENCES))
    window.editor.select(START, START)
    window.files.draft.set_about(TOPICS[0])
    window.settings.theme, window.settings.font_size = "dark", FONT_SIZES[0]
    window.close()


def run_and_kill(letter, seconds, save_every, size_limit):
    command = [sys.executable, __file__, "--child", letter, str(save_every), str(size_limit)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        lines = [child.stdout.readline()]
        while lines[-1] and "key" not in lines[-1]:
            lines.append(child.stdout.readline())
        time.sleep(seconds)
        if child.poll() is not None:
            sys.exit("The window ended by itself.")
        child.kill()
        killed = time.monotonic()
        lines += child.stdout.readlines()
    return [json.loads(line) for line in lines if line.endswith("\n")], killed


def unfinished(folder):
    return {*folder.rglob("*.part"), *folder.rglob("*-journal")}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--within", type=float, default=1.2, help="seconds from the first key")
    parser.add_argument("--may-lose", type=float, default=1, help="seconds of typing")
    options = parser.parse_args()
    scratch = tempfile.TemporaryDirectory()
    folder = Path(scratch.name)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["QT_LOGGING_RULES"] = "default.warning=false"  # about being offscreen
    application = QApplication([])
    letters = [folder / "plain/letter.txt", folder / "word/letter.docx"]
    stored = {letter: Counter() for letter in letters}
    for letter in letters:
        prepare(letter)
    chance, tally, most_lost = random.Random(options.seed), Counter(), 0.0
    for number in range(options.kills):
        letter = letters[number % len(letters)]
        (draft,) = letter.parent.glob("home/drafts/*.json")
        limits = [60, 5000, draft.stat().st_size + 3000]  # for settings, for all else, for appends
        limit = chance.choice(limits) if number % 5 == 4 else 0
        earlier = unfinished(folder)
        seconds, save_every = chance.uniform(0, options.within), chance.choice([1, 1, 200, 10**9])
        events, killed = run_and_kill(letter, seconds, save_every, limit)
        tally["kills inside a write"] += bool(unfinished(folder) - earlier)
        tally["runs with failing writes"] += bool(limit)
        tally.update(f"{kind}s" for kind, _, _ in events)
        faults, stored[letter] = inspect(letter, stored[letter], events)
        late = (at for kind, keys, at in events if kind == "key" and keys > stored[letter]["key"])
        lost = 0 if limit else killed - min(late, default=killed)
        most_lost = max(most_lost, lost)
        for fault in faults + [f"lost {lost:.2f} s"] * (lost > options.may_lose):
            tally["faults"] += 1
            print(f"Kill {number + 1}: {fault}")
        QTimer.singleShot(0, application.quit)
        application.exec()
    faults = tally.pop("faults", 0)
    print(f"{options.kills} kills, {faults} faults; at most {most_lost:.2f} s of typing lost")
    print(", ".join(f"{number:,} {name}" for name, number in tally.items()))
    return bool(faults)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        write_until_killed(Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4]))
    sys.exit(main())
