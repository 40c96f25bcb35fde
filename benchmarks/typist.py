"""A writer who types a page into another application, and picks each word as soon as it shows.

It needs only a `Front`, so it is the same on every platform.
"""

import re
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Protocol

import numpy as np
from arguments import Parser
from scorer import CLOSING
from texts import first_lines, lines_of

from wordpilot.engine import Assistant
from wordpilot.engine.evaluation.typist import TARGET

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from in_memory import Page

# The guide says to press Space between a pick and one of these.
NEEDS_SPACE = tuple(".,!?;:…)]}”’-_/\n ")
_BARE_KEYS = 300
_PATIENCE_SECONDS, _GLANCE_SECONDS = 2, 0.4


class Front(Protocol):
    """An empty field in focus. A press may give the seconds for which its key waited."""

    def press(self, character: str) -> float | None: ...

    def pick(self, index: int) -> float | None: ...

    def words(self) -> list[str]:
        """Give what the list shows now, "" for an empty place."""

    def text(self) -> str: ...


class Typist:
    def __init__(self, page, assistant, keys_a_second):
        """It rehearses on the window's own `Writing`, to learn which lists to wait for."""
        self.page, self._speed = page, keys_a_second
        self._offers = cache(lambda text: assistant.suggest(text, phrases=True))
        self.window_keys = self._write(
            lambda character: None, lambda offers, right, _: right(offers)
        )

    def time_bare_keys(self, front):
        """Type the start of the page with no pick, and give the waits."""
        with _busy_core():
            keys = self.page[:_BARE_KEYS]
            return [time.sleep(1 / self._speed) or front.press(key) for key in keys]

    def write(self, name, front):
        """Print the figures, and give True if the text is exact and the keys within a point."""
        waits, due = [], time.perf_counter()

        def send(act, what):
            nonlocal due
            time.sleep(max(0, due - time.perf_counter()))
            due = max(due, time.perf_counter()) + 1 / self._speed
            waits.append(act(what))

        def pick(offers, right, begins_line):
            # A list that is about to change could put another word under the key.
            if begins_line:
                time.sleep(_GLANCE_SECONDS)  # There may be none, which looks like a late one.
            elif not _wait(lambda: {word for word in front.words() if word} == set(offers)):
                print(f"  the window offers {[*offers]}, but the list shows {front.words()}")
            words = front.words()
            if word := right([word for word in words if word in offers]):
                send(front.pick, words.index(word))
            return word

        with _busy_core():
            began = time.perf_counter()
            keys = self._write(lambda character: send(front.press, character), pick)
            speed = keys / (time.perf_counter() - began)
        is_exact = _wait(lambda: front.text().rstrip() == self.page, 5 * _PATIENCE_SECONDS)
        saved, window = (100 * (1 - each / len(self.page)) for each in (keys, self.window_keys))
        figures = [
            f"{keys:,} keys for {len(self.page):,} characters, {saved:.1f}% saved",
            f"the window {self.window_keys:,}, {window:.1f}%",
            f"{'exact' if is_exact else 'NOT EXACT'} at {speed:.1f} keys a second",
        ]
        print(f"{name}: {'; '.join(figures)}", flush=True)
        if None not in waits:
            print_waits(name, waits)
        if not is_exact:
            print(f"  wanted {self.page!r}\n  got    {front.text()!r}")
        return is_exact and window - saved <= 1

    def _write(self, press, pick):
        """Give the keys. `pick` is called where the engine offers the right word."""
        page, copy, keys, done = self.page, Page(learns=False), 0, 0
        targets = {
            place: target for target in TARGET.finditer(page) for place in range(*target.span(1))
        }
        while done < len(page):
            if target := targets.get(done):
                start, word = target.start(1), target[1]
                offered = {each.text: each for each in self._offers(copy.text)}

                def right(words, word=word, rest=page[start:]):
                    return longest_right(words, word, rest)

                begins_line = copy.text[-1:] in ("", "\n")
                if right(offered) and (picked := pick(offered, right, begins_line)):
                    copy.writing.insert(offered[picked])
                    keys, done = keys + 1, start + len(picked)
                    continue
            is_there = page[done] == " " and copy.text.endswith(page[done - 1 : done + 1])
            if not is_there or page.startswith(NEEDS_SPACE, done + 1):
                press(page[done])
                copy.type(page[done])
                keys += 1
            done += 1
        return keys


def start(description, programs, *, neural=False):
    """Read the command line. Give its options, and a typist with the page that they name."""
    parser = Parser(description, ["prose"], words=100, neural=neural)
    parser.add_argument("--program", action="append", choices=programs)
    parser.add_argument("--speed", type=float, default=15, help="in keys a second")
    options = parser.parse_args()
    options.program = options.program or list(programs)
    assistant = Assistant.load(neural=neural and options.neural)
    return options, Typist(_page_of(options.files, options.words), assistant, options.speed)


def print_waits(name, seconds):
    middle, slow, longest = 1000 * np.percentile(seconds, [50, 99, 100])
    figures = f"{middle:.2f} ms, p99 {slow:.2f}, at most {longest:.2f}"
    print(f"{name}: a key waits {figures} ({len(seconds):,} keys)", flush=True)


def longest_right(chips, word, text):
    """Give the longest chip with which `text` begins, that holds its first `word`; or ""."""
    line = text.partition("\n")[0]
    right = (it for it in chips if line.startswith(it) and CLOSING.match(line, len(it)))
    return max((it for it in right if len(it) >= len(word)), key=len, default="")


def _page_of(files, words):
    """Give so many words of the files, in the characters that any keyboard has."""
    lines = "\n".join(first_lines(filter(str.isascii, lines_of(*files)), words))
    return "".join(re.findall(r"\s?\S+", lines)[:words])


@contextmanager
def _busy_core():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as process:
        try:
            yield
        finally:
            process.kill()


def _wait(holds, seconds=_PATIENCE_SECONDS):
    deadline = time.perf_counter() + seconds
    while not (held := holds()) and time.perf_counter() < deadline:
        time.sleep(0.005)
    return held
