"""Measure the blocklist and the bundled vocabulary against public lists."""

from pathlib import Path

from arguments import Parser, existing

from wordpilot.engine.language.english import ENGLISH, TABLES
from wordpilot.engine.ngram.model import Model

DICTIONARIES = [Path(f"/usr/share/dict/{kind}-english") for kind in ("american", "british")]


def main():
    parser = Parser(__doc__, ["misspellings"], kind="lines of a misspelling, a tab and a word")
    parser.add_argument("--profanity", type=existing, help="a list of words that should be blocked")
    parser.add_argument("--show", action="store_true", help="print the words that get through")
    options = parser.parse_args()
    known = Model.load(TABLES).vocabulary.ids.keys()
    blocklist = ENGLISH.blocklist

    def lines(path):
        return path.read_text(encoding="utf-8").lower().splitlines()

    def report(name, words, through):
        print(f"{name}: {len(words) - len(through)} of {len(words)}")
        if options.show:
            print("   ", *sorted(through))

    if options.profanity:
        profane = {line for line in lines(options.profanity) if line.isalpha()}
        unblocked = {word for word in profane if not blocklist.blocks(word)}
        report("Profanity blocked", profane, unblocked)
        report("Profanity blocked or absent from the tables", profane, unblocked & known)
    if not all(path.exists() for path in DICTIONARIES):
        parser.error("install Debian's packages wamerican and wbritish")
    real = {word for path in DICTIONARIES for word in lines(path)}
    for path in options.files:
        wrong = {line.split("\t")[0] for line in lines(path)} - real
        report(f"{path.stem} absent from the tables", wrong, wrong & known)


if __name__ == "__main__":
    main()
