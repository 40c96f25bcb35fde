"""Type text into any predictor, and count. docs/figures.md defines each figure.

It shares no code with `wordpilot evaluate`, and needs only the standard library. So it is a check
on that command, and scores peers and older checkouts alike.
"""

import random
import re
import time
from dataclasses import dataclass, field
from string import ascii_lowercase

WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
# Text between spaces that is one word, with any quotes and punctuation round it.
TARGET = re.compile(rf"""(?<!\S)["“‘'(\[]*({WORD.pattern})[.,!?;:…"”’')\]]*(?!\S)""")
# What may follow a chip's text: closing punctuation, then a space or the end.
CLOSING = re.compile(r"""[.,!?;:…"”’')\]]*( |$)""")
SLIP_LETTERS = 6


@dataclass
class Tally:
    words: int = 0
    first: int = 0
    shown: int = 0
    characters: int = 0
    keys_saved: int = 0
    seconds: list[float] = field(default_factory=list)  # of each call

    @property
    def top1(self):
        return 100 * self.first / self.words

    @property
    def top3(self):
        return 100 * self.shown / self.words

    @property
    def saved(self):
        return 100 * self.keys_saved / self.characters


def chips_of(assistant, phrases=False):
    """Make a predictor: a function from the text before the cursor to the chips, best first."""
    manner = {"phrases": True} if phrases else {}  # Older checkouts have no such argument.
    return lambda text: [suggestion.text for suggestion in assistant.suggest(text, **manner)]


def score(suggest, lines, words=10**9, *, exact_case=False, overlook=0.0):
    """Type each line from empty, until about so many words. The longest right chip is picked."""

    def fold(text):
        return (text if exact_case else text.lower()).replace("’", "'")

    tally, chance = Tally(), random.Random(0)
    for line in lines:
        tally.characters += len(line)
        written = 0  # how far the picks have taken the typist
        for target in TARGET.finditer(line):
            start, word = target.start(1), fold(target[1])
            tally.words += 1
            for typed in range(1 if start < written else len(target[1])):
                began = time.perf_counter()
                offered = suggest(line[: start + typed])
                tally.seconds.append(time.perf_counter() - began)
                chips = list(map(fold, offered))
                if not typed:
                    firsts = [found[0] if (found := WORD.match(c)) else c for c in chips]
                    tally.first += firsts[:1] == [word]
                    tally.shown += word in firsts
                right = [
                    (len(chip), len(closing[1]))
                    for chip in chips
                    if len(chip) >= len(word)
                    and fold(line[start : start + len(chip)]) == chip
                    and (closing := CLOSING.match(line, start + len(chip)))
                ]
                if right and start >= written and chance.random() >= overlook:
                    length, spaced = max(right)
                    tally.keys_saved += length - typed - 1 + spaced
                    written = start + length
                    break
        if tally.words >= words:
            break
    return tally


def is_offered(suggest, text, word):
    return word.lower() in map(str.lower, suggest(text))


def comes_back(suggest, text, start, end):
    """Tell whether the word there is on a chip at any of its prefixes."""
    return any(is_offered(suggest, text[:cut], text[start:end]) for cut in range(start, end))


def long_words(lines):
    """Give each word that can take a slip, after the text before it."""
    for line in lines:
        for target in TARGET.finditer(line):
            if len(word := target[1]) > SLIP_LETTERS and word.isalpha():
                yield line[: target.start(1)], word


def with_slip(word, chance, other_keys=lambda letter: ascii_lowercase):
    """Swap, drop, add or replace a letter, so that the first six are wrong."""
    while True:
        place = chance.randrange(SLIP_LETTERS)
        head, letter, tail = word[:place], word[place], word[place + 1 :]
        other = chance.choice(other_keys(letter))
        rests = [tail[0] + letter + tail[1:], tail, other + letter + tail, other + tail]
        slipped = head + chance.choice(rests)
        if slipped[:SLIP_LETTERS].lower() != word[:SLIP_LETTERS].lower():
            return slipped


def mended(suggest, cases, **slips):
    """Tell for each of the `long_words` whether it is on a chip after six letters with a slip."""
    chance = random.Random(0)
    return [
        is_offered(suggest, before + with_slip(word, chance, **slips)[:SLIP_LETTERS], word)
        for before, word in cases
    ]
