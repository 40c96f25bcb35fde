"""An installed WordPilot, and the checks that are the same on every system."""

import hashlib
import json
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from checks import samples

Command = Sequence[str | Path]

_PATIENCE_SECONDS = 300
# Only the neural model knows how this goes on.
_QUESTION, ANSWER = "a bird flaps its w", "wings"


class CheckError(Exception):
    pass


class Keyboard(Protocol):
    def focus(self) -> None: ...
    def type(self, text: str) -> None: ...
    def press(self, keys: str) -> None:
        """Press "F1", or ctrl and a letter, as in "ctrl+s"."""


@dataclass(frozen=True)
class Program:
    command: Command
    window_command: Command
    folder: Path  # where it starts
    home: Path  # WordPilot's folder

    def output(self, *arguments: str) -> str:
        return run(*self.command, *arguments, cwd=self.folder)

    @contextmanager
    def window(self, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
        with subprocess.Popen([*self.window_command, *arguments], cwd=self.folder) as process:
            try:
                yield process
            finally:
                process.kill()

    def user_data(self) -> dict[Path, str]:
        files = [path for path in self.home.rglob("*") if path.is_file()]
        return {path: hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


def run(*command: str | Path, cwd: Path | None = None, seconds: int = _PATIENCE_SECONDS) -> str:
    done = subprocess.run(
        command,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=seconds,
    )
    if done.returncode:
        words = " ".join(map(str, command))
        raise CheckError(f"{words} gave status {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout


def expect(holds: object, claim: str) -> None:
    if not holds:
        raise CheckError(claim)
    print(f"ok: {claim}", flush=True)


def soon(condition: Callable[[], object], seconds: float = 60) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True


def check_commands(program: Program) -> None:
    output = program.output
    expect(output("--version").startswith("wordpilot "), "it gives its version")
    expect(output("predict", "Thank y").split()[0] == "you", "predict completes a word")
    in_spanish = output("predict", "--language", "es", "Muchas ")
    expect(in_spanish.split()[0] == "gracias", "the language packs came with it")
    firsts = [output("predict", _QUESTION, *more).split()[0] for more in ([], ["--neural"])]
    expect(firsts[0] != ANSWER == firsts[1], "predict --neural uses the bundled model")
    expect("came with" in output("download"), "download has nothing to fetch")
    expect(not (program.home / "neural").exists(), "the model left nothing in the user's folder")

    words = samples.write(program.folder)
    output("train", *words, "--output", "own.msgpack")
    output("convert", "own.msgpack", "--output", "own.arpa")
    tables = (program.folder / "own.arpa").read_text("utf-8")
    for name, word in words.items():
        expect(word in tables, f"train and convert take the words of {name}")
    first = output("predict", "wombats dig ", "--model", "own.msgpack").split()[0]
    expect(first == "burrows", "the new tables predict")
    output("explore", "own.txt", "--output", "own.html")
    expect("wombats" in (program.folder / "own.html").read_text("utf-8"), "explore reports")
    scores = json.loads(output("evaluate", "own.txt", "--neural", "--json"))
    expect("neural 135M" in json.dumps(scores), "evaluate scores in child processes")
    expect(not remembers(program), "a made-up name is unknown")
    output("learn", "own.txt")
    expect(remembers(program), "learn learns it")


def remembers(program: Program) -> bool:
    return "Zorvane" in program.output("predict", "We asked Zor").split()


def pick(keyboard: Keyboard) -> None:
    # On a busy computer the network's answer is late, and then serves the next key.
    for part in (_QUESTION[:-1], _QUESTION[-1]):
        keyboard.type(part)
        time.sleep(1)
    keyboard.press("F1")


def check_window(program: Program, keyboard: Keyboard) -> None:
    """Type into a file, pick a word that only the neural model offers, save and quit."""
    letter = program.folder / "letter.txt"
    letter.write_bytes(b"")
    letter.chmod(0o666)

    def works() -> bool:
        keyboard.press("ctrl+a")
        pick(keyboard)
        keyboard.press("ctrl+s")
        time.sleep(1)
        return ANSWER in letter.read_text()

    with program.window(letter.name) as process:
        keyboard.focus()
        # The tables answer while the neural model loads, so the first try may be too early.
        expect(soon(works), f"typing and F1 in the window give {ANSWER}")
        keyboard.press("ctrl+q")
        expect(soon(lambda: process.poll() == 0), "the window closes cleanly")


@contextmanager
def keeping_user_data(program: Program, step: str) -> Iterator[None]:
    before = program.user_data()
    yield
    expect(before and program.user_data() == before, f"the user's data survives {step}")
