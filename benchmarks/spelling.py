"""Measure the corrections of listed misspellings, beside aspell and hunspell if installed."""

import time
from statistics import mean

from arguments import Parser
from peers import spellers
from scorer import chips_of, is_offered
from texts import scored_pairs

from wordpilot.engine import Assistant

COMMON = 1e-5


def report(name, hits, more=""):
    print(f"  {name:50}{100 * mean(hits or [0]):6.1f}  of {len(hits):,}{more}")


def timed(work, pairs):
    """Give its answer for each misspelling, and their mean time in words."""
    work(pairs[0][0])
    began = time.perf_counter()
    answers = [work(wrong) for wrong, _ in pairs]
    return answers, f"{1000 * (time.perf_counter() - began) / len(pairs):8.2f} ms each"


def measure(assistant, pairs):
    lexicon, suggest = assistant.lexicon, chips_of(assistant)
    _, each = timed(lambda wrong: assistant.corrections("", wrong), pairs)
    report("on a chip", [is_offered(suggest, *pair) for pair in pairs], each)
    report("underlined", [bool(assistant.doubts(wrong)) for wrong, _ in pairs])
    common = [wrong for wrong, right in pairs if lexicon.frequency(right.lower()) > COMMON]
    report("never stored, where the word is common", list(map(lexicon.is_misspelled, common)))


def measure_peer(name, pairs):
    with spellers.checker(name) as check:
        answers, each = timed(check, pairs)
    offered = (dict.fromkeys(map(str.lower, found[0][2] if found else ())) for found in answers)
    hits = [right.lower() in [*words][:3] for (_, right), words in zip(pairs, offered, strict=True)]
    report(f"among the first three of {name}", hits, each)


def main():
    kind = "lines of a misspelling, a tab and the right word"
    parser = Parser(__doc__, ["misspellings"], kind=kind, words=1000, neural=True)
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()
    for path in options.files:
        print(path.stem)
        if not (pairs := scored_pairs(path)[: options.words]):
            parser.error(f"{path} has no {kind}")
        measure(Assistant.load(neural=options.neural), pairs)
        for name in () if options.no_peers else spellers.INSTALLED:
            measure_peer(name, pairs)


if __name__ == "__main__":
    main()
