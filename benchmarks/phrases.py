"""Measure how often grey phrases show, how often they are right, and the keys that they save.

The typist takes one when all of it is right, and otherwise the longest chip as soon as it is right.
A phrase that stays up over several keys counts as one showing.
"""

from collections import Counter

from arguments import Parser
from scorer import CLOSING
from texts import GENERAL, first_lines, lines_of

from wordpilot.engine import Assistant
from wordpilot.engine.predict.phrases import PHRASE_CHANCE
from wordpilot.engine.text.words import WORD, fold


def type_line(assistant, line, chance, tally):
    words = list(WORD.finditer(line))
    tally["words"] += len(words)
    tally["characters"] += len(line)
    taken_to = 0
    shown = set()
    for word in words:
        if word.start() < taken_to:
            continue
        for cursor in range(word.start(), word.end()):
            chips = [fold(chip.text) for chip in assistant.suggest(line[:cursor], phrases=True)]
            phrase = fold(" ".join(assistant.suggest_phrase(line[:cursor], chance)))
            end = word.start() + len(phrase)
            right = fold(line[word.start() : end]) == phrase and end in (w.end() for w in words)
            if phrase and (end, phrase.split()[-1]) not in shown:
                shown.add((end, phrase.split()[-1]))
                tally["shown"] += 1
                tally["right"] += right
            ends = [
                stop
                for text in [*chips, phrase]
                if (stop := word.start() + len(text)) >= word.end()
                and fold(line[word.start() : stop]) == text
                and CLOSING.match(line, stop)
            ]
            if ends:
                taken_to = max(ends)
                tally["saved"] += taken_to - cursor - 1 + (taken_to < len(line))
                break


def main():
    parser = Parser(__doc__, GENERAL, words=1500)
    parser.add_argument("--chance", type=float, nargs="+", default=[PHRASE_CHANCE])
    options = parser.parse_args()
    assistant = Assistant.load(neural="135M")
    tallies = {chance: Counter() for chance in (float("inf"), *options.chance)}
    for path in options.files:
        for line in first_lines(lines_of(path), options.words):
            for chance, tally in tallies.items():
                type_line(assistant, line, chance, tally)
    without = tallies.pop(float("inf"))
    print("chance  shown  per 100 words  right %  points added to keys saved")
    for chance, tally in tallies.items():
        rate = 100 * tally["shown"] / tally["words"]
        right = 100 * tally["right"] / max(1, tally["shown"])
        added = 100 * (tally["saved"] - without["saved"]) / tally["characters"]
        print(f"{chance:6.2f}{tally['shown']:7}{rate:15.1f}{right:9.1f}{added:8.2f}")


if __name__ == "__main__":
    main()
