"""Are the probabilities true? Set them against how often the suggestion is the word."""

import argparse
from itertools import islice, pairwise
from pathlib import Path

import numpy as np

from wordpilot.engine import Assistant
from wordpilot.engine.evaluation.typist import TARGET
from wordpilot.engine.text.words import fold

BANDS = (0, 0.03, 0.1, 0.3, 0.6, 0.9, 1.01)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="UTF-8 text, one paragraph a line")
    parser.add_argument("--words", type=int, default=500, help="from each file")
    options, assistant = parser.parse_args(), Assistant.load()
    for letters in (0, 2):
        trials = []
        for path in options.files:
            lines = path.read_text(encoding="utf-8").splitlines()
            targets = (word for line in lines for word in TARGET.finditer(line))
            for word in islice((each for each in targets if each[1][letters:]), options.words):
                text = word.string[: word.start(1) + letters]
                found = assistant.suggest(text)
                for each, chance in zip(found, assistant.probabilities(text, found), strict=True):
                    if chance is not None:
                        trials.append((chance, fold(each.text) == fold(word[1])))
        chances, hits = np.array(trials).T
        print(f"After {letters} letters: suggestions, mean probability, share that are right")
        for low, high in pairwise(BANDS):
            if (band := (low <= chances) & (chances < high)).any():
                print(f"{band.sum():8} {chances[band].mean():8.1%} {hits[band].mean():8.1%}")


if __name__ == "__main__":
    main()
