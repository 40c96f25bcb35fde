"""Measure accuracy, time a key and memory beside the peers, or for several checkouts.

The predictors take turns, and each figure is the median of the rounds. A peer that is not
installed is left out; its file in peers/ says what it needs.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from arguments import Parser, existing
from processes import WORDPILOT, medians
from tabulate import tabulate
from texts import GENERAL, debian, first_lines, lines_of, write_lines

COLUMNS = ("top3", "saved", "mean_ms", "p99_ms", "cpu_ms", "peak_mb")
HEADINGS = ("", "Top 3", "Saved", "Mean ms", "p99 ms", "CPU ms", "Peak MB", "× first", "p99")


def scorer(options, *more, python=sys.executable, **environment):
    script = Path(__file__).with_name("measure.py")
    command = [python, script, *options.files, "--words", str(options.words), "--json", *more]

    def run():
        done = subprocess.run(command, env=os.environ | environment, stdout=subprocess.PIPE)
        return None if done.returncode else [json.loads(done.stdout)[c] for c in COLUMNS]

    return run


def checkouts(options, folder):
    for number, checkout in enumerate(options.checkout):
        if not (checkout / "engine").is_dir():
            sys.exit(f"{checkout} is not a checkout of WordPilot.")
        (path := folder / str(number)).mkdir()
        (path / "wordpilot").symlink_to(checkout.resolve())
        neural = ["--neural"] if options.neural else []
        yield f"{number + 1}: {checkout}", scorer(options, *neural, PYTHONPATH=str(path))


def neural_and_peer(options, folder):
    yield "SmolLM2 on transformers", scorer(options, "--peer=smollm", python=options.torch_python)
    yield "WordPilot, neural", scorer(options, "--neural")
    yield "… with phrases", scorer(options, "--neural", "--phrases")


def tables_and_peers(options, folder):
    corpus = options.corpus or [debian("corpus")]
    listed = os.pathsep.join(map(str, corpus))
    yield "Presage", scorer(options, "--peer=presage")
    yield "Onboard", scorer(options, "--peer=onboard", python="/usr/bin/python3")
    yield "Stupid Backoff", scorer(options, "--peer=stupid_backoff", BACKOFF_CORPUS=listed)
    yield "WordPilot", scorer(options, "--profile", folder)
    for words in options.learn:
        text = write_lines(folder / "learned.txt", first_lines(lines_of(*corpus), words))
        home = folder / str(words)
        environment = os.environ | {"WORDPILOT_HOME": str(home)}
        subprocess.run([WORDPILOT, "learn", text], env=environment, check=True, capture_output=True)
        yield f"… {words:,} words learned", scorer(options, "--profile", home)


def main():
    parser = Parser(__doc__, GENERAL, words=1500, neural=True)
    add = parser.add_argument
    add("--rounds", type=int, default=3)
    add("--checkout", type=existing, action="append", help="score these in place of the peers")
    add("--corpus", type=existing, nargs="+", help="other text, to learn and for Stupid Backoff")
    add("--learn", type=int, nargs="*", default=[100_000, 1_000_000], help="words, for more rows")
    add("--torch-python", default=sys.executable, help="a Python for the neural model's peer")
    options = parser.parse_args()
    choose = neural_and_peer if options.neural else tables_and_peers
    with tempfile.TemporaryDirectory() as folder:
        predictors = dict((checkouts if options.checkout else choose)(options, Path(folder)))
        rounds = [[run() for run in predictors.values()] for _ in range(options.rounds)]
    results = dict(zip(predictors, zip(*rounds, strict=True), strict=True))
    rows = [[name, *medians(figures)] for name, figures in results.items() if all(figures)]
    rows = [[*row, rows[0][3] / row[3], rows[0][4] / row[4]] for row in rows]
    formats = ["", ".2f", ".2f", ".3f", ".2f", ".3f", ".0f", ".2f", ".2f"]
    print(tabulate(rows, HEADINGS, floatfmt=formats))
    failed = [name for name, figures in results.items() if not all(figures)]
    if failed:
        print("These did not run:", ", ".join(failed))
    return bool(failed) if options.checkout else list(predictors)[-1] in failed


if __name__ == "__main__":
    sys.exit(main())
