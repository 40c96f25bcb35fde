import os
import random
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from wordpilot.engine import WordPilotError
from wordpilot.engine.personal.store import file_uri

LEARN_FOR_EVER = """
import itertools, sys
from wordpilot.engine import Assistant
assistant = Assistant.load(sys.argv[1], profile=sys.argv[2])
for number in itertools.count(1):
    assistant.learn("The ferry is late.")
    print(number, flush=True)
"""


def uses(assistant):
    return {word.spelling: word.uses for word in assistant.profile.words()}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permission bits")
def test_only_its_owner_can_read_it(writer, home):
    writer.learn("Hello.")
    assert [path.stat().st_mode & 0o077 for path in (home, *home.iterdir())] == [0, 0]


def test_two_copies_see_each_other(chips, start):
    first, second = start(), start()
    first.learn("Call Oyelaran. " * 4)
    second.learn("Call Oyelaran. Call Quillfeather. " * 4)
    assert chips("Call ", 3, first) == chips("Call ", 3, second)
    assert {"Oyelaran", "Quillfeather"} < set(chips("Call ", 3, first))
    second.profile.forget("Oyelaran")
    assert "Oyelaran" not in chips("So call ", 3, first)


def test_two_copies_that_are_killed_lose_nothing_that_they_finished(tiny_model, start, home):
    chance, finished = random.Random(0), 0
    for _ in range(3):
        command = [sys.executable, "-c", LEARN_FOR_EVER, tiny_model, home]
        copies = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
        for copy in copies:
            assert copy.stdout.readline()
        for copy in copies:
            time.sleep(chance.uniform(0, 0.05))
            copy.kill()
            with copy:
                finished += 1 + len(copy.stdout.read().split())
    survivor = start()
    counts = uses(survivor)
    assert finished * 0.98 <= counts["ferry"] == counts["late"] <= finished + 6
    assert survivor.profile.take_notices() == []


def test_a_key_does_not_wait_for_a_copy_that_holds_the_file(chips, writer, home):
    writer.learn("Call Oyelaran. " * 3)
    writer.suggest("")
    with closing(sqlite3.connect(home / "learned.sqlite", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "Oyelaran" in chips("Call Oy", 3, writer)
    assert writer.profile.take_notices() == []


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda data: data[: len(data) // 2], id="cut-in-half"),
        pytest.param(lambda data: b"not a database " * 20, id="text"),
        pytest.param(lambda data: data[:4096] + bytes(len(data) - 4096), id="zeroed"),
    ],
)
@pytest.mark.parametrize("while_running", [False, True])
def test_a_damaged_file_is_set_aside_with_a_notice(chips, start, home, damage, while_running):
    assistant = start()
    assistant.learn("Call Oyelaran.")
    path = home / "learned.sqlite"
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    assistant = assistant if while_running else start()
    assert "you" in chips("Thank y", 3, assistant)
    assistant.learn("Call Quillfeather.")
    (kept,) = home.glob("*damaged*")
    (notice,) = assistant.profile.take_notices()
    assert (kept.read_bytes(), str(kept) in notice) == (damaged, True)
    assert "Quillfeather" in chips("Call Qui", 3, start())
    assistant.profile.erase()
    assert not kept.exists()


def test_no_changed_byte_stops_suggestions(chips, start, writer, home, tmp_path):
    writer.learn("Call Oyelaran today. Thank you, Oyelaran!")
    writer.profile.set_snippet("sig", "Yours")
    whole, chance = (home / "learned.sqlite").read_bytes(), random.Random(0)
    used = [place for place, byte in enumerate(whole) if byte]
    for number in range(150):
        folder, data = tmp_path / str(number), bytearray(whole)
        for place in chance.sample(used, 3):
            data[place] = chance.randrange(256)
        folder.mkdir()
        (folder / "learned.sqlite").write_bytes(data)
        assert "you" in chips("Call Oyelaran today. Thank y", 3, start(folder))


@pytest.mark.parametrize("change", ["followers = 'text'", "followers = x'00'", "clock = 'x'"])
def test_a_damaged_phrase_stops_no_suggestion(chips, start, writer, home, change):
    writer.learn("Thank you. Thank you.")
    with closing(sqlite3.connect(home / "learned.sqlite")) as database, database:
        database.execute(f"UPDATE contexts SET {change}")
    assistant = start()
    assert "you" in chips("Thank ", 3, assistant)
    assert "damaged" in assistant.profile.take_notices()[0]


@pytest.mark.parametrize("change", ["state SET clock = 1e18", "words SET spelling = x'ff'"])
def test_a_damaged_clock_or_spelling_stops_no_suggestion(chips, start, writer, home, change):
    writer.learn("Thank Oyelaran. Thank Oyelaran.")
    with closing(sqlite3.connect(home / "learned.sqlite")) as database, database:
        database.execute(f"UPDATE {change}")
    assert "you" in chips("Thank ", 3, start())


def test_a_change_that_fails_is_not_taken_for_damage(writer, home):
    writer.learn("Call Oyelaran.")
    with pytest.raises(WordPilotError):
        writer.profile.set_snippet("sig", "half an emoji: \ud83d")
    assert ("Oyelaran" in uses(writer), len(list(home.iterdir()))) == (True, 1)


def test_a_large_store_opens_with_its_latest_words(chips, english, start, writer, stored):
    writer.learn(" ".join(english.lexicon.model.vocabulary.tokens[:2500]) + ". Ask Zorvane. " * 3)
    writer.learn("Ask Oyelaran. " * 3)
    assert {"Oyelaran", "Zorvane"} < set(chips("Ask ", 5, start()))
    writer.profile.forget("Zorvane")
    assert ("zorvane" in stored(), "Oyelaran" in chips("Ask ", 3, start())) == (False, True)


def test_a_newer_file_is_left_alone(chips, start, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "learned.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    before, assistant = (home / "learned.sqlite").read_bytes(), start()
    assert "you" in chips("Thank y", 3, assistant)
    assert "newer" in assistant.profile.take_notices()[0]
    with pytest.raises(WordPilotError, match="newer"):
        assistant.learn("Hello.")
    assert [path.read_bytes() for path in home.iterdir()] == [before]


def test_a_profile_that_is_no_folder_is_reported(chips, start, home):
    home.write_text("in the way")
    assistant = start()
    assert "you" in chips("Thank y", 3, assistant)
    with pytest.raises(WordPilotError, match="Cannot use the learned words"):
        assistant.learn("Hello.")


def test_a_store_in_memory_shows_no_key_half_of_a_change(start):
    store = start(None).profile.store
    seen = []

    def change(database):
        with ThreadPoolExecutor(1) as other:
            seen.append(other.submit(store.peek, lambda database: "half").result())

    store.change(change)
    assert (seen, store.peek(lambda database: "whole")) == ([None], "whole")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\a b\x"), "file:////server/share/a%20b/x"),
        (PureWindowsPath(r"C:\Users\Zoë\x"), "file:///C:/Users/Zo%C3%AB/x"),
        (PurePosixPath("/home/100%?#/x"), "file:///home/100%25%3F%23/x"),
    ],
)
def test_no_path_gives_sqlite_a_host(path, uri):
    assert file_uri(path) == uri


@pytest.mark.skipif(os.name == "nt", reason="two slashes name a server there")
def test_a_folder_of_any_name_will_do(start, tmp_path):
    start(Path(f"/{tmp_path}/100% é?#")).learn("Call Oyelaran.")
    assert "Oyelaran" in uses(start(tmp_path / "100% é?#"))
