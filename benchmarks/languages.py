"""Train a language on nine lines in ten of each file, and score it on the tenth."""

import os
import tempfile
import time
from pathlib import Path
from statistics import mean

from arguments import Parser
from scorer import chips_of, score
from texts import lines_of, write_lines

from wordpilot.engine import Assistant
from wordpilot.engine.service.languages import train_language


def main():
    options = Parser(__doc__, ["german"], kind="text in any language", words=10_000).parse_args()
    columns = "train s,top3,saved,exact case,mean ms,underlined %".split(",")
    print(f"{'':12}{'words':>9}" + "".join(f"{column:>14}" for column in columns))
    for path in options.files:
        lines = list(lines_of(path))
        held_out = lines[::10]
        del lines[::10]
        with tempfile.TemporaryDirectory() as folder:
            os.environ["WORDPILOT_HOME"] = folder
            text = write_lines(Path(folder, "text.txt"), lines)
            began = time.perf_counter()
            model = train_language("Language", [text], lambda *stage: None)
            seconds = time.perf_counter() - began
            assistant = Assistant.load(model)
        tally = score(chips_of(assistant), held_out, options.words)
        exact = score(chips_of(assistant), held_out, options.words, exact_case=True).saved
        sample = "\n".join(held_out[:300])
        underlined = 100 * len(assistant.doubts(sample)) / len(sample.split())
        row = seconds, tally.top3, tally.saved, exact, 1000 * mean(tally.seconds), underlined
        words = sum(len(line.split()) for line in lines)
        print(f"{path.name:12}{words:9,}" + "".join(f"{figure:14.2f}" for figure in row))


if __name__ == "__main__":
    main()
