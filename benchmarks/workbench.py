"""Time the commands that take a corpus, at a usual size and at ten times it.

Each runs in a process of its own. A command's time is from its start to its exit. In Python it is
that of the calls alone, after the imports. The text is never repeated, which would flatter them:
if there is too little, the sizes shrink.
"""

import argparse
import os
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from tabulate import tabulate
from training import measure

from wordpilot.engine.corpus.sources import find_sources

TIMES = 10
WORDS_A_LETTER = 400

# By name: its share of --words, its arguments, and the same in Python. They run in this order.
JOBS = {
    "explore": (
        1,
        "explore text.txt --output report.html",
        "from wordpilot.engine.exploration.report import write_report\n"
        "from wordpilot.engine.exploration.statistics import explore",
        "write_report(explore(['text.txt']), Path('report.html'))",
    ),
    "train": (
        1,
        "train text.txt --output model",
        "from wordpilot.engine.ngram.training import train",
        "train(['text.txt']).save(Path('model'))",
    ),
    "convert to ARPA": (
        1,
        "convert model --output model.arpa",
        "from wordpilot.engine.ngram.training.formats import load_model, save_model",
        "save_model(load_model(Path('model')), Path('model.arpa'))",
    ),
    "convert from ARPA": (
        1,
        "convert model.arpa --output imported",
        "from wordpilot.engine.ngram.training.formats import load_model, save_model",
        "save_model(load_model(Path('model.arpa')), Path('imported'))",
    ),
    "evaluate": (
        0.005,
        "evaluate text.txt --words 1000000000",
        "from wordpilot.engine.evaluation.comparison import EvaluationOptions, evaluate",
        "evaluate(['text.txt'], EvaluationOptions(words=10**9))",
    ),
    "learn": (
        0.2,
        "learn text.txt",
        "from wordpilot.engine import Assistant",
        "Assistant.load(profile=home).learn(Path('text.txt').read_text('utf-8'))",
    ),
    "learn short files": (
        0.2,
        "learn letters",
        "from wordpilot.engine.personal.earlier_writing import learn_files",
        "learn_files(None, [Path('letters')], lambda *stage: None)",
    ),
}
SCRIPT = """\
import os, time
from pathlib import Path
{}
home, began = os.environ["WORDPILOT_HOME"], time.perf_counter()
{}
Path("seconds").write_text(str(time.perf_counter() - began))
"""


def first_lines(lines, words):
    """Take whole lines until they have so many words."""
    for line in lines:
        yield f"{line}\n"
        if (words := words - len(line.split())) <= 0:
            return


def write_input(lines, words, as_letters):
    Path("text.txt").write_text("".join(lines := [*first_lines(lines, words)]), "utf-8")
    if as_letters:
        Path("letters").mkdir()
        rest = map(str.rstrip, lines)
        letters = iter(lambda: "".join(first_lines(rest, WORDS_A_LETTER)), "")
        for number, letter in enumerate(letters):
            Path("letters", f"{number}.txt").write_text(letter, "utf-8")


def run(job, in_python):
    """Give the seconds and the peak MB."""
    _, arguments, imports, call = job
    program = [Path(sys.executable).with_name("wordpilot"), *arguments.split()]
    script = [sys.executable, "-c", SCRIPT.format(imports, call)]
    with tempfile.TemporaryDirectory() as os.environ["WORDPILOT_HOME"]:
        seconds, _, peak = measure(script if in_python else program)
    return float(Path("seconds").read_text()) if in_python else seconds, peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="English text, or folders of it")
    parser.add_argument("--words", type=int, default=200_000, help="the usual size of a corpus")
    parser.add_argument("--only", action="append", choices=JOBS, help="`convert` needs `train`")
    options = parser.parse_args()
    blocks = (block for source in find_sources(options.files) for block, _ in source.blocks())
    text = (line for block in blocks for line in block.splitlines())
    lines = [line.rstrip() for line in first_lines(text, TIMES * options.words)]
    del text
    available = sum(len(line.split()) for line in lines)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name, job in JOBS.items():
            if options.only and name not in options.only:
                continue
            words = max(1, min(round(job[0] * options.words), available // TIMES))
            figures = []
            for scale in (1, TIMES):
                (place := Path(folder, str(scale))).mkdir(exist_ok=True)
                with chdir(place):
                    write_input(lines, scale * words, "letters" in job[1])
                    figures.append([run(job, in_python) for in_python in (False, True)])
            for way, (usual, large) in zip(
                ("command", "Python"), zip(*figures, strict=True), strict=True
            ):
                rows.append(
                    [name, way, words, usual[0], large[0], large[0] / usual[0], usual[1], large[1]]
                )
    headings = ["", "", "Words", "Seconds", "at 10×", "Ratio", "Peak MB", "at 10×"]
    formats = ["", "", "", ".2f", ".2f", ".1f", ".0f", ".0f"]
    print(tabulate(rows, headings, floatfmt=formats, intfmt=","))


if __name__ == "__main__":
    main()
