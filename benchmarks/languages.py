"""Train a language on nine lines in ten of each file, and score it on the tenth."""

import argparse
import os
import tempfile
import time
from pathlib import Path

from typist import Typist

from wordpilot.engine import Assistant
from wordpilot.engine.corpus.reading import read_text
from wordpilot.engine.service.languages import train_language


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    typist = Typist(options.yardstick)
    columns = "train s,top3,saved,exact case,mean ms,underlined %".split(",")
    print(f"{'':12}{'words':>9}" + "".join(f"{column:>14}" for column in columns))
    for path in options.files:
        lines = read_text(path).splitlines()
        held_out = lines[::10]
        del lines[::10]
        with tempfile.TemporaryDirectory() as folder:
            os.environ["WORDPILOT_HOME"] = folder
            text = Path(folder, "text.txt")
            text.write_text("\n".join(lines), encoding="utf-8")
            began = time.perf_counter()
            model = train_language("Language", [text], lambda *stage: None)
            seconds = time.perf_counter() - began
            assistant = Assistant.load(model)
        figures = typist.score(assistant, held_out, 10_000)
        exact = typist.score(assistant, held_out, 10_000, exact_case=True)["saved"]
        sample = "\n".join(held_out[:300])
        underlined = 100 * len(assistant.doubts(sample)) / len(sample.split())
        row = seconds, figures["top3"], figures["saved"], exact, figures["mean_ms"], underlined
        words = sum(len(line.split()) for line in lines)
        print(f"{path.name:12}{words:9,}" + "".join(f"{figure:14.2f}" for figure in row))


if __name__ == "__main__":
    main()
