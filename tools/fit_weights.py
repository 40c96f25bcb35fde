"""Refit tuned weights on your text, check them on a part that was held out, and print them.

    python tools/fit_weights.py --list
    python tools/fit_weights.py document,predict.length_bonus FILE...

Half of the lines are fitted on, and half held out. The objective is the share of keys saved, under
the conditions that bring the chosen weights into play. Fit on no text that a figure is given for.
It exits with 1 if it finds values that do not hold on the held-out half.
"""

import ast
import inspect
import math
import random
import re
import sys
from fnmatch import fnmatch
from pathlib import Path
from statistics import mean, stdev

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "benchmarks"))
from arguments import Parser
from scorer import chips_of, comes_back, long_words, mended, score, with_slip
from texts import first_lines, lines_of
from tuning import GROUPS, SHIPPED, assistant_with

from wordpilot.engine.topic.reader import TopicReader

# Each condition, and the weights that need it. --under adds others.
CONDITIONS = {
    # As many words again, from before the typed ones, are learned first.
    "learning": "history.* recall.* usage.* vetting.* judge.* predict.phrases_beside_neural",
    # Slips that are mended add to the objective. With learning, those that come back take from it.
    "slips": "speller.* shortlist.* judge.* vetting.* predict.surprising predict.least_correction",
    "neural": "*neural*",
    "exact-case": "*case* *capital* predict.name",
    "overlooking": "*passed_over phrases.overlooked",
    "phrases": "phrases.* recall.* predict.unforeseen predict.question_mark",
    # As many words again, from before the typed ones, are what the text is about.
    "about": "topic.*",
    # The text mixes English and Spanish.
    "two-languages": "detection.* bilingual.*",
}
# These bound the work for a key or keep a promise, and the objective sees neither.
NOT_FITTED = "*weighed *.most *.leeway speller.hopeless neural.doubt *.letters_for_a_stranger"
NOT_FITTED += " phrases.sight phrases.least_* sure_slips.*"
OVERLOOK = 0.2
# In points of keys saved, for each per cent of slips that are mended, or that come back.
SLIP_WORTH = 0.1
STEPS = (4, 2)
LEAST_GAIN = 0.03  # points. Less is noise, and the value stays.
BLOCKS = 8  # the held-out gain's error comes from so many parts


def matching(patterns, names=SHIPPED):
    return [name for name in names if any(fnmatch(name, each) for each in patterns.split())]


def conditions_for(names):
    return {condition for condition, needy in CONDITIONS.items() if matching(needy, names)}


def misspell(lines):
    """Put a slip in one long word of ten. Give the lines, and the place of each slip."""
    chance, spoiled, places = random.Random(0), [], []
    for line in lines:
        cases = list(long_words([line]))
        if chance.random() < len(cases) / 10:
            before, word = chance.choice(cases)
            slip = with_slip(word, chance)
            line = before + slip + line[len(before + word) :]
            places.append((line, len(before), len(before + slip)))
        spoiled.append(line)
    return spoiled, places


def objective(values, conditions, earlier, blocks):
    """Give the points for each block of lines."""
    manner = {
        "exact_case": "exact-case" in conditions,
        "overlook": OVERLOOK * ("overlooking" in conditions),
    }
    earlier, slips = misspell(earlier) if "slips" in conditions else (earlier, [])
    language = ["en", "es"] if "two-languages" in conditions else None
    with assistant_with(values, "neural" in conditions and "135M", language) as assistant:
        if "about" in conditions:
            abbreviations = assistant.lexicon.pack.abbreviations
            assistant.use_topic(TopicReader("\n".join(earlier), abbreviations).read())
        else:
            assistant.learn("\n".join(earlier))
        suggest = chips_of(assistant, "phrases" in conditions)
        back = mean([comes_back(suggest, *place) for place in slips] or [0])
        points = []
        for lines in blocks:
            hits = mended(suggest, long_words(lines)) if "slips" in conditions else []
            saved = score(suggest, lines, **manner).saved
            points.append(saved + 100 * SLIP_WORTH * (mean(hits or [0]) - back))
    return points


def scaled(value, factor, shipped):
    """A weight that is shipped as a share stays one: its odds are scaled."""
    if isinstance(shipped, int):
        return max(1, round(value * factor))
    is_share = 0 < shipped < 1 and value < 1
    return float(f"{value * factor / (1 - is_share * value * (1 - factor)):.3g}")


def stepped(values, name, place, factor):
    value, shipped = values[name], SHIPPED[name]
    if place is None:
        return values | {name: scaled(value, factor, shipped)}
    new = (*value[:place], scaled(value[place], factor, shipped[place]), *value[place + 1 :])
    return values | {name: new}


def climb(values, names, measure):
    """Step one number at a time, for as long as that gains."""
    best = measure(values)
    print(f"{best:7.2f} at the start", file=sys.stderr)
    for step in STEPS:
        for name in names:
            for place in range(len(values[name])) if isinstance(values[name], tuple) else [None]:
                for factor in (step, 1 / step):
                    first = values
                    while (points := measure(trial := stepped(values, name, place, factor))) > (
                        best + LEAST_GAIN
                    ):
                        values, best = trial, points
                        print(f"{best:7.2f} with {name} = {values[name]}", file=sys.stderr)
                    if values is not first:
                        break
    return values


def split(paths, words, learns):
    """Give the lines to learn, those to fit on, and those to hold out. No line is in two."""
    earlier, typed, seen = [], [], set()
    for path in paths:
        lines = (line for line in lines_of(path) if not (line in seen or seen.add(line)))
        earlier += first_lines(lines, words // len(paths)) if learns else ()
        typed += first_lines(lines, words // len(paths))
    typed = [line for line in typed if re.search(r"(?<!\S)[^\W\d_]+(?!\S)", line)]
    return earlier, typed[::2], typed[1::2]


def print_values(values):
    for group, weights in GROUPS.items():
        if names := matching(f"{group}.*", values):
            print(f"{type(weights).__name__}, in {Path(inspect.getfile(type(weights))).resolve()}")
            for name in names:
                under = ", ".join(sorted(conditions_for([name])))
                line = f"    {name} = {values[name]}"
                print(f"{line:60}{'(not fitted)' if matching(NOT_FITTED, [name]) else under}")


def parse_options(arguments):
    parser = Parser(__doc__, words=6000)
    add = parser.add_argument
    add("weights", nargs="?", default="", help="groups and GROUP.NAMEs, with commas between")
    add("files", nargs="*", type=Path, metavar="FILE", help="English text, a document a line")
    add("--list", action="store_true", help="print the shipped weights and their conditions")
    add("--under", action="append", default=[], choices=CONDITIONS, help="one more condition")
    add("--start", action="append", default=[], metavar="GROUP.NAME=VALUE", help="not as shipped")
    options = parser.parse_args(arguments)
    if options.list:
        return options
    if not options.files or not all(path.is_file() for path in options.files):
        parser.error("name some weights, and then files of text")
    options.names, options.values = [], dict(SHIPPED)
    for chosen in options.weights.split(","):
        names = matching(f"{chosen} {chosen}.*")
        if not (names := [name for name in names if not matching(NOT_FITTED, [name])]):
            parser.error(f"there is no weight to fit in {chosen}; see --list")
        options.names += names
    for name, _, value in (start.partition("=") for start in options.start):
        try:
            options.values[name] = type(SHIPPED[name])(ast.literal_eval(value))
        except (KeyError, SyntaxError, TypeError, ValueError):
            parser.error(f"{name} cannot start at {value!r}; see --list")
    return options


def main(arguments=None):
    options = parse_options(arguments)
    if options.list:
        print_values(SHIPPED)
        return 0
    conditions, start = conditions_for(options.names) | {*options.under}, options.values
    needs_earlier = bool({"learning", "about"} & conditions)
    earlier, fitted_on, held_out = split(options.files, options.words, needs_earlier)
    if len(held_out) < BLOCKS:
        sys.exit(f"That is too few lines to hold {BLOCKS} out. Give more text, or more --words.")
    print("Objective:", ", ".join(["keys saved", *sorted(conditions)]))

    def measure(values):
        try:
            with np.errstate(over="raise"):
                return objective(values, conditions, earlier, [fitted_on])[0]
        except FloatingPointError:
            return -math.inf

    values = climb(start, options.names, measure)
    if values == start:
        print("No step gains. The values stay.")
        return 0
    blocks = [held_out[first::BLOCKS] for first in range(BLOCKS)]
    with np.errstate(over="ignore"):  # the start may be any number
        before, after = (objective(each, conditions, earlier, blocks) for each in (start, values))
    gains = [new - old for old, new in zip(before, after, strict=True)]
    gain, margin = mean(gains), 2 * stdev(gains) / math.sqrt(BLOCKS)
    print(f"Held out: {mean(before):.2f} to {mean(after):.2f}, a gain of {gain:.2f} ± {margin:.2f}")
    print("Put these in:" if gain > margin else "That may be chance. Keep the old values, not:")
    print_values({name: value for name, value in values.items() if value != start[name]})
    return int(gain <= margin)


if __name__ == "__main__":
    sys.exit(main())
