import subprocess
import sys

from wordpilot.engine.service.settings import SharedSettings

WRITER = """
import sys
from wordpilot.engine.service.settings import SharedSettings
settings = SharedSettings(complain=sys.exit)
print(flush=True)
sys.stdin.read()
for number in range(25):
    settings.update(f"{sys.argv[1]}{number}", lambda: True)
    settings.update("count", lambda: int(settings.stored.get("count", 0)) + 1)
"""


def opened(problems=None):
    settings = SharedSettings(complain=(problems if problems is not None else []).append)
    settings.load()
    return settings


def test_processes_that_write_at_once_lose_nothing():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name], **pipes) for name in "abc"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    for writer in writers:
        with writer:
            assert writer.wait() == 0
    stored = opened().stored
    assert (stored["count"], list(stored.values()).count("true")) == ("75", 75)


def test_a_load_names_what_another_process_changed():
    reader, writer = opened(), opened()
    writer.chip_count = 4
    assert ("chip_count" in reader.load(), reader.load()) == (True, set())
    writer.chip_count = 5
    assert (reader.load(), reader.chip_count) == ({"chip_count"}, 5)


def test_a_choice_that_cannot_be_kept_is_reported_and_still_holds(home):
    other = opened()
    other.private = False
    settings = opened(problems := [])
    (home / "settings.lock").unlink(missing_ok=True)
    (home / "settings.lock").mkdir()
    settings.private = True
    (home / "settings.lock").rmdir()
    other.chip_count = 4
    settings.load()
    assert (settings.private, settings.chip_count, len(problems)) == (True, 4, 1)
