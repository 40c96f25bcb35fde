"""Measure how often a slip of the finger is mended, and what that costs one who makes none."""

from statistics import mean
from string import ascii_lowercase
from unittest.mock import patch

from arguments import Parser
from scorer import chips_of, long_words, mended, score
from texts import GENERAL, first_lines, lines_of

from wordpilot.engine import Assistant
from wordpilot.engine.spelling.speller import Speller

KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
SLIPS_A_WORD = 3


def neighbours(letter):
    row = next((row for row in KEY_ROWS if letter.lower() in row), ascii_lowercase)
    place = row.find(letter.lower())
    return row[max(0, place - 1) : place] + row[place + 1 : place + 2]


def main():
    options = Parser(__doc__, GENERAL, words=1500, neural=True).parse_args()
    assistant = Assistant.load(neural=options.neural)
    texts = [list(first_lines(lines_of(path), options.words)) for path in options.files]
    cases = [case for lines in texts for case in long_words(lines)] * SLIPS_A_WORD
    known = [assistant.lexicon.knows(word.lower()) for _, word in cases]
    print(f"{f'{len(cases):,} slips':24}{'all words':>12}{'known words':>12}")
    for name, keys in (("any key", lambda _: ascii_lowercase), ("a neighbouring key", neighbours)):
        hits = mended(chips_of(assistant), cases, other_keys=keys)
        of_known = [hit for hit, is_known in zip(hits, known, strict=True) if is_known]
        print(f"{name:24}{100 * mean(hits):12.1f}{100 * mean(of_known):12.1f}")

    def saved():
        suggest = chips_of(Assistant.load(neural=options.neural))
        return mean(score(suggest, lines).saved for lines in texts)

    with patch.object(Speller, "matches", return_value={}):
        without = saved()
    print(f"Keys saved without slips: {saved():.2f}, or {without:.2f} with spelling taken out")


if __name__ == "__main__":
    main()
