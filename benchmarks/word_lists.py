"""Measure the blocklist and the bundled vocabulary against public lists."""

import argparse
from pathlib import Path

from wordpilot.engine.ngram.model import Model
from wordpilot.engine.spelling.language import BUNDLED_MODEL
from wordpilot.engine.text.blocklist import Blocklist


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", type=Path, help="has profanity-en.txt and misspellings-*.tsv")
    parser.add_argument("dictionaries", type=Path, nargs="+", help="rightly spelled words")
    parser.add_argument("--show", action="store_true", help="print the words that get through")
    options = parser.parse_args()
    known = Model.load(BUNDLED_MODEL).vocabulary.ids.keys()
    blocklist = Blocklist.bundled()

    def lines(path):
        return path.read_text(encoding="utf-8").lower().splitlines()

    def report(name, words, through):
        print(f"{name}: {len(words) - len(through)} of {len(words)}")
        if options.show:
            print("   ", *sorted(through))

    profane = {line for line in lines(options.lists / "profanity-en.txt") if line.isalpha()}
    unblocked = {word for word in profane if not blocklist.blocks(word)}
    report("Profanity blocked", profane, unblocked)
    report("Profanity blocked or absent from the tables", profane, unblocked & known)
    real = {word for path in options.dictionaries for word in lines(path)}
    for path in sorted(options.lists.glob("misspellings-*.tsv")):
        wrong = {line.split("\t")[0] for line in lines(path)} - real
        report(f"{path.stem} absent from the tables", wrong, wrong & known)


if __name__ == "__main__":
    main()
