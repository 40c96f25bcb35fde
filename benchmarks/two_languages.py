"""Score two languages alone and together, on a text in each and on their sentences mixed."""

import random
import re
import time

from arguments import Parser
from scorer import chips_of, score
from texts import first_lines, lines_of

from wordpilot.engine import Assistant

SENTENCES_IN_A_LINE = 6


def mixed(texts):
    """Each sentence is drawn from either text, so half of them begin with a switch."""
    chance = random.Random(0)
    piles = [[s for line in text for s in re.findall(r"\S[^.?!]*[.?!]", line)] for text in texts]
    while min(map(len, piles)) >= SENTENCES_IN_A_LINE:
        yield " ".join(chance.choice(piles).pop(0) for _ in range(SENTENCES_IN_A_LINE))


def main():
    parser = Parser(__doc__, ["sayings", "german"], kind="two texts", words=1500, neural=True)
    parser.add_argument("--language", action="append", help="of each text (default: en, de)")
    options = parser.parse_args()
    tags = options.language or ["en", "de"]
    if not len(options.files) == len(tags) == 2:
        parser.error("give two files, and a language for each")
    texts = [list(first_lines(lines_of(path), options.words)) for path in options.files]
    columns = dict(zip([*tags, "mixed"], [*texts, list(mixed(texts))], strict=True))
    print(f"{'saved, cpu ms':14}" + "".join(f"{name + ' text':>16}" for name in columns))
    for language in ([tags[0]], [tags[1]], tags):
        suggest = chips_of(Assistant.load(neural=options.neural, language=language))
        suggest("Wrm up")  # Loads the speller.
        print(f"{' + '.join(language):14}", end="")
        for lines in columns.values():
            began = time.process_time()
            tally = score(suggest, lines, options.words)
            each = 1000 * (time.process_time() - began) / len(tally.seconds)
            print(f"{tally.saved:9.1f}{each:7.2f}", end="", flush=True)
        print()


if __name__ == "__main__":
    main()
