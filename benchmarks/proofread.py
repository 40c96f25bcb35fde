"""Score the proofreader on text whose errors are marked as {written|meant}.

Text with no marks gives the false alarms alone. Errors of case are not counted, nor those whose
meaning is given as "?". A "real" error is made of words that are right elsewhere.
"""

import time
from collections import Counter
from contextlib import nullcontext
from typing import NamedTuple

from arguments import Parser
from peers import spellers
from tabulate import tabulate
from texts import first_lines, lines_of, unmark

from wordpilot.engine import Assistant

HEADINGS = ("", "Errors", "Found %", "Fixed by 1", "by 3", "Real, by 3")
HEADINGS += ("False in 1,000 words", "on real words", "ms a word")


class Figures(NamedTuple):
    errors: int
    found: float
    fixed_by_one: float
    fixed_by_three: float
    real_fixed_by_three: float
    false: float
    false_on_words: float
    milliseconds: float


def plain(text):
    return text.replace("’", "'").lower()


def overlap(one, other):
    return one[0] < other[1] and other[0] < one[1]


def score(check, lines, knows):
    def is_real(words):
        return all(map(knows, plain(words).split()))

    tally = Counter()
    for text, errors in map(unmark, lines):
        began = time.perf_counter()
        findings = check(text)
        tally["seconds"] += time.perf_counter() - began
        tally["words"] += len(text.split())
        for found in findings:
            if not any(overlap(found, error) for error in errors):
                tally.update(false=1, false_on_words=is_real(text[found[0] : found[1]]))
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
            if is_real(text[first:last]):
                tally.update(real=1, real_fixed=any(any(each[:3]) for each in mends))
    shares = (100 * tally[name] / (tally["errors"] or 1) for name in ("found", 1, 3))
    real = 100 * tally["real_fixed"] / (tally["real"] or 1)
    names = ("false", "false_on_words", "seconds")
    return Figures(
        tally["errors"], *shares, real, *(1000 * tally[n] / tally["words"] for n in names)
    )


def findings_of(assistant):
    return lambda text: [(f.start, f.end, f.corrections) for f in assistant.check(text)]


def main():
    parser = Parser(__doc__, ["marked-errors"], kind="marked text", words=50_000, neural=True)
    parser.add_argument("--peer", choices=spellers.INSTALLED)
    options = parser.parse_args()
    assistant = Assistant.load(neural=options.neural)
    own, knows = None if options.peer else findings_of(assistant), assistant.lexicon.knows
    with nullcontext(own) if own else spellers.checker(options.peer) as check:
        rows = [
            [path.stem, *score(check, first_lines(lines_of(path), options.words), knows)]
            for path in options.files
        ]
    print(tabulate(rows, HEADINGS, floatfmt=[*[".1f"] * 8, ".3f"]))


if __name__ == "__main__":
    main()
