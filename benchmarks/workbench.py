"""Time the commands that take a corpus, at a usual size and at ten times it.

Each runs in a process of its own. A command's time is from its start to its exit. In Python it is
that of the calls alone, after the imports. The text is never repeated, which would flatter them:
if there is too little, the sizes shrink.
"""

import os
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from arguments import Parser
from processes import WORDPILOT, cost_of
from tabulate import tabulate
from texts import first_lines, lines_of, write_lines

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


def write_input(lines, words, as_letters):
    write_lines(Path("text.txt"), lines := [*first_lines(lines, words)])
    if as_letters:
        Path("letters").mkdir()
        rest = iter(lines)
        for number, letter in enumerate(iter(lambda: [*first_lines(rest, WORDS_A_LETTER)], [])):
            write_lines(Path("letters", f"{number}.txt"), letter)


def run(job, in_python):
    """Give the seconds and the peak MB."""
    _, arguments, imports, call = job
    program = [WORDPILOT, *arguments.split()]
    script = [sys.executable, "-c", SCRIPT.format(imports, call)]
    with tempfile.TemporaryDirectory() as os.environ["WORDPILOT_HOME"]:
        _, seconds, _, peak = cost_of(script if in_python else program)
    return float(Path("seconds").read_text()) if in_python else seconds, peak


def main():
    parser = Parser(__doc__, ["corpus"], words=200_000)
    parser.add_argument("--only", action="append", choices=JOBS, help="`convert` needs `train`")
    options = parser.parse_args()
    lines = list(first_lines(lines_of(*options.files), TIMES * options.words))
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
