"""Measure the keys saved on the second half of a text, before and after learning the first."""

from itertools import accumulate
from statistics import mean

from arguments import Parser
from scorer import chips_of, score
from texts import SPECIALISTS, lines_of

from wordpilot.engine import Assistant


def halves(lines, words):
    """Split the lines that come to no more than so many words."""
    ends = [end for end in accumulate(len(line.split()) for line in lines) if end <= words]
    middle = sum(end <= ends[-1] / 2 for end in ends)
    return lines[:middle], lines[middle : len(ends)]


def main():
    parser = Parser(__doc__, SPECIALISTS, words=20_000, neural=True)
    options = parser.parse_args()
    print(f"{'':14}{'before':>8}{'after':>8}{'gain':>8}")
    gains = []
    for path in options.files:
        first, second = halves(list(lines_of(path)), options.words)
        if not first:
            parser.error(f"{path} has too few lines in {options.words} words")
        assistant = Assistant.load(neural=options.neural)
        before = score(chips_of(assistant), second).saved
        assistant.learn("\n".join(first))
        after = score(chips_of(assistant), second).saved
        gains.append(after - before)
        print(f"{path.stem:14}{before:8.2f}{after:8.2f}{after - before:+8.2f}", flush=True)
    print(f"{'mean':30}{mean(gains):+8.2f}")


if __name__ == "__main__":
    main()
