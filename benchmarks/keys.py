"""Time a key in Python, beside the yardstick's peers, with its own scorer.

The predictors take turns, and each figure is the median of the rounds. A peer that is not
installed is left out; its file in YARDSTICK/peers says what it needs.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from scratch import WORDPILOT
from tabulate import tabulate
from workbench import first_lines

from wordpilot.engine.corpus.reading import read_text

COLUMNS = ("top3", "saved", "mean_ms", "p99_ms")


def learned(folder, source, words):
    environment = {"WORDPILOT_HOME": str(folder / f"home-{words}")}
    text = folder / "learned.txt"
    text.write_text("".join(first_lines(read_text(source).splitlines(), words)), encoding="utf-8")
    command = [WORDPILOT, "learn", text]
    subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
    return environment


def score(python, arguments, environment):
    done = subprocess.run(
        [python, *arguments, "--json"], env=os.environ | environment, capture_output=True
    )
    return None if done.returncode else [json.loads(done.stdout)["mean"][c] for c in COLUMNS]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("yardstick", type=Path)
    add("texts", nargs="+", type=Path, help="English text to type, a document a line")
    add("--learn", type=Path, required=True, help="a million words of other English text")
    add("--words", default="1500", help="of each text")
    add("--rounds", type=int, default=3)
    add("--neural", action="store_true", help="compare the neural model with its peer instead")
    add("--torch-python", default=sys.executable, help="a Python that has that peer's libraries")
    options = parser.parse_args()
    scorer = [options.yardstick / "measure.py", *options.texts, "--words", options.words]
    own = [*scorer, "--peer", Path(__file__).with_name("with_profile.py")]

    def peer(name, python=sys.executable):
        return python, [*scorer, "--peer", options.yardstick / "peers" / f"{name}.py"], {}

    with tempfile.TemporaryDirectory() as name:
        if options.neural:
            predictors = {
                "SmolLM2 on transformers": peer("smollm", options.torch_python),
                "WordPilot, neural": (sys.executable, [*scorer, "--neural"], {}),
            }
        else:
            predictors = {
                "Presage": peer("presage"),
                "Onboard": peer("onboard", "/usr/bin/python3"),
                "Stupid Backoff": peer("stupid_backoff"),
                "WordPilot": (sys.executable, own, {"WORDPILOT_HOME": name}),
            }
            for words in (100_000, 1_000_000):
                profile = learned(Path(name), options.learn, words)
                predictors[f"… {words:,} words learned"] = sys.executable, own, profile
        rounds = [[score(*each) for each in predictors.values()] for _ in range(options.rounds)]
    rows = [
        [name, *np.median(figures, axis=0)] if all(figures) else [f"{name}: did not run"]
        for name, figures in zip(predictors, zip(*rounds, strict=True), strict=True)
    ]
    first = rows[0][3:]
    rows = [[*row, *np.divide(first, row[3:])] if first and row[3:] else row for row in rows]
    headings = ["", "Top 3", "Saved", "Mean ms", "p99 ms", "× first, mean", "p99"]
    print(tabulate(rows, headings, floatfmt=["", ".2f", ".2f", ".3f", ".2f", ".1f", ".1f"]))


if __name__ == "__main__":
    main()
