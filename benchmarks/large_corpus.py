"""Make a zip of text far larger than a real corpus, and at least as varied.

Repeating a corpus adds no n-grams. These lines follow the real text, but often jump to another
place where the same word stands, now and then to any place, and respell some rare words. The
distinct n-grams are printed beside what the real text's growth (Heaps' law) would give.
"""

import zipfile
from pathlib import Path

import numpy as np
import polars as pl
from arguments import Parser
from texts import lines_of

SAME_WORD_JUMP, ANY_JUMP, RESPELLED = 0.25, 0.28, 0.5
LINES_AT_ONCE = 100_000
SOURCES = ("blogs", "news", "tweets")


class Walker:
    def __init__(self, files):
        lines = pl.Series(list(lines_of(*files)))
        self.lines = lines.sample(fraction=1, shuffle=True, seed=0)
        split = self.lines.str.extract_all(r"\S+")
        self.lengths = split.list.len().to_numpy()
        words = split.explode().drop_nulls()
        self.names = words.unique().sort()
        self.words = words.cast(pl.Enum(self.names)).to_physical().to_numpy()
        self.counts = np.bincount(self.words)
        self.firsts = self.counts.cumsum() - self.counts
        self.places = self.words.argsort(kind="stable")
        self.chance = np.random.default_rng(0)

    def walk(self):
        chance, size = self.chance, len(self.words)
        lengths = np.sort(chance.choice(self.lengths, LINES_AT_ONCE))
        starts, words = lengths.cumsum() - lengths, np.empty(lengths.sum(), np.uint32)
        places = chance.integers(size, size=len(lengths))
        for step in range(lengths[-1]):
            going = np.count_nonzero(lengths > step)
            places = places[-going:]
            words[starts[-going:] + step] = word = self.words[places]
            alike = self.places[self.firsts[word] + chance.integers(self.counts[word])]
            lot = chance.random(going)
            places = (np.where(lot < SAME_WORD_JUMP, alike, places) + 1) % size
            places = np.where(lot > 1 - ANY_JUMP, chance.integers(size, size=going), places)
        text = self.names.gather(words)
        rare = np.flatnonzero((self.counts[words] == 1) & (chance.random(len(words)) < RESPELLED))
        letters = chance.integers(97, 123, (len(rare), 2), np.uint8).view("S2").ravel().astype(str)
        text = text.scatter(rare, pl.Series(letters) + text.gather(rare))
        rows = pl.DataFrame({"line": np.arange(len(lengths)).repeat(lengths), "word": text})
        lines = rows.group_by("line", maintain_order=True).agg(pl.col("word").str.join(" "))
        return lines["word"].sample(fraction=1, shuffle=True, seed=0)


def hashes(lines):
    """Give the hash of each n-gram, in lower case, for n from 1 to 5."""
    split = lines.str.to_lowercase().str.extract_all(r"\S+")
    words = split.explode().hash().to_numpy()
    line = np.arange(len(split)).repeat(split.list.len().to_numpy().clip(min=1))
    keys = words
    for n in range(5):
        # One n-gram in 64 is enough to count by.
        yield keys[(line[n:] == line[: len(keys)]) & (keys >> np.uint64(58) == 0)]
        keys = keys[:-1] * np.uint64(0x9E3779B97F4A7C15) + words[n + 1 :]


def distinct(batches):
    return np.array(
        [64 * pl.Series(np.concatenate(n)).n_unique() for n in zip(*batches, strict=True)]
    )


def main():
    parser = Parser(__doc__, ["corpus"], words=102_000_000)
    parser.add_argument("--output", type=Path, required=True)
    options = parser.parse_args()
    walker = Walker(options.files)
    written, found = 0, []
    with zipfile.ZipFile(options.output, "x", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, name in enumerate(SOURCES, start=1):
            with archive.open(f"final/{name}.txt", "w") as file:
                while written < options.words * number / len(SOURCES):
                    lines = walker.walk()
                    written += lines.str.count_matches(r"\S+").sum()
                    found.append(list(hashes(lines)))
                    # As in the SwiftKey corpus: stray control bytes, and a very long line.
                    text = "\n".join(lines).replace("\n", " ", 300).replace("\n", "\0\x1a\n", 2)
                    file.write(f"{text}\n".encode())
    half, real = (
        distinct([list(hashes(part))]) for part in (walker.lines.gather_every(2), walker.lines)
    )
    expected = real * (written / len(walker.words)) ** np.log2(real / half)
    print(f"{written:,} words. Millions of distinct n-grams, from 1 up:")
    for label, row in (("made", distinct(found)), ("by Heaps' law", expected)):
        print(f"{label:14}" + "".join(f"{count / 1e6:7.1f}" for count in row))


if __name__ == "__main__":
    main()
