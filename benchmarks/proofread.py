"""Score the underlines and their corrections on text whose errors are marked as {written|meant}.

Text with no marks gives the false alarms alone. Errors of case are not counted, nor those whose
meaning is given as "?".
"""

import time
from collections import Counter
from contextlib import nullcontext

from arguments import Parser
from peers import spellers
from tabulate import tabulate
from texts import first_lines, lines_of, unmark

from wordpilot.engine import Assistant

HEADINGS = ("", "Errors", "Found %", "Fixed by 1", "by 3", "False in 1,000 words", "ms a word")


def plain(text):
    return text.replace("’", "'").lower()


def overlap(one, other):
    return one[0] < other[1] and other[0] < one[1]


def score(check, lines):
    tally = Counter()
    for text, errors in map(unmark, lines):
        began = time.perf_counter()
        findings = check(text)
        tally["seconds"] += time.perf_counter() - began
        tally["words"] += len(text.split())
        tally["false"] += sum(not any(overlap(f, error) for error in errors) for f in findings)
        for first, last, meant in errors:
            if meant == "?" or plain(text[first:last]) == plain(meant):
                continue
            right = plain(text[:first] + meant + text[last:])
            mends = [
                [plain(text[:start] + word + text[end:]) == right for word in corrections]
                for start, end, corrections in findings
                if overlap((start, end), (first, last))
            ]
            tally.update(errors=1, found=bool(mends))
            tally.update({top: any(any(each[:top]) for each in mends) for top in (1, 3)})
    shares = (100 * tally[name] / (tally["errors"] or 1) for name in ("found", 1, 3))
    by_word = (1000 * tally[name] / tally["words"] for name in ("false", "seconds"))
    return tally["errors"], *shares, *by_word


def findings_of(assistant):
    return lambda text: [
        (start, end, assistant.corrections(text[:start], text[start:end]))
        for start, end in assistant.doubts(text)
    ]


def main():
    parser = Parser(__doc__, ["marked-errors"], kind="marked text", words=50_000, neural=True)
    parser.add_argument("--peer", choices=spellers.INSTALLED)
    options = parser.parse_args()
    own = None if options.peer else findings_of(Assistant.load(neural=options.neural))
    with nullcontext(own) if own else spellers.checker(options.peer) as check:
        rows = [
            [path.stem, *score(check, first_lines(lines_of(path), options.words))]
            for path in options.files
        ]
    print(tabulate(rows, HEADINGS, floatfmt=[*[".1f"] * 6, ".3f"]))


if __name__ == "__main__":
    main()
