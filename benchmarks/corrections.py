"""Time corrections and underlines in Python, beside aspell and hunspell if installed."""

import argparse
import runpy
import shutil
import time
from functools import partial
from pathlib import Path

from wordpilot.engine import Assistant


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", type=Path)
    parser.add_argument("lists", type=Path)
    options = parser.parse_args()
    peer = runpy.run_path(str(options.yardstick / "peers" / "spelling.py"))
    words = [wrong for wrong, _ in peer["sample"](options.lists / "misspellings-birkbeck.tsv")]
    assistant = Assistant.load()
    checkers = {"WordPilot": lambda words: [assistant.corrections("", word) for word in words]}
    for name, command in peer["CHECKERS"].items():
        if shutil.which(command.split()[0]):
            checkers[name] = partial(peer["suggestions"], command)
    for name, correct in checkers.items():
        correct(words[:1])
        start = seconds(partial(correct, words[:1]))
        each = (seconds(partial(correct, words)) - start) / len(words)
        print(f"{name:22}{1000 * each:6.2f} ms a misspelling")
    text = (options.yardstick / "text" / "blogs.txt").read_text(encoding="utf-8")
    for page in (text[:3000], text[3000:33_000]):
        taken = seconds(partial(assistant.doubts, page))
        print(f"Underlines for {len(page):,} characters: {1000 * taken:.1f} ms")


if __name__ == "__main__":
    main()
