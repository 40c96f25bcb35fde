"""Read the benchmarks' text, and make the default text from Debian's packages.

Run it with some names to make those texts, and to print where they are.
"""

import lzma
import random
import re
import subprocess
import sys
from glob import glob
from pathlib import Path

CACHE = Path(__file__).resolve().parents[1] / "build" / "benchmarks"
# How a text marks an error: {written|meant}.
MARK = re.compile(r"\{([^{}|]*)\|([^{}]*)\}")
PAIR = re.compile(r"([A-Za-z]+)\t([A-Za-z]+)")
SAMPLE = 1000


def lines_of(*paths):
    """Give the documents, which are the lines, with single spaces. A file may be .xz."""
    for path in paths:
        with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
            yield from filter(None, (" ".join(line.split()) for line in file))


def first_lines(lines, words):
    """Take whole lines until they have so many words."""
    for line in lines:
        yield line
        if (words := words - len(line.split())) <= 0:
            return


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def pairs_in(path):
    """Give a list's misspellings of plain single words, each with the word that was meant."""
    matches = filter(None, map(PAIR.fullmatch, path.read_text(encoding="utf-8").splitlines()))
    return sorted({(m[1], m[2]) for m in matches if m[1].lower() != m[2].lower()})


def scored_pairs(path):
    pairs = pairs_in(path)
    return random.Random(0).sample(pairs, min(SAMPLE, len(pairs)))


def unmark(line):
    """Give the text as it was written, and each error's start, end and meaning."""
    text, errors, (*parts, last) = "", [], MARK.split(line)
    for before, written, meant in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        text += before + written
        errors.append((len(text) - len(written), len(text), meant))
    return text + last, errors


def _installed(package, pattern):
    if not (paths := sorted(glob(pattern))):  # noqa: PTH207, as the pattern is absolute
        sys.exit(f"Install Debian's package {package}, or name files of your own.")
    return map(Path, paths)


def _paragraphs(package, pattern):
    from lxml import html

    for path in _installed(package.rstrip("-*"), f"/usr/share/doc/{package}/{pattern}"):
        for paragraph in html.parse(str(path)).iter("p"):
            if len(words := paragraph.text_content().split()) >= 10:
                yield " ".join(words)


def _fortunes(package, name):
    (path,) = _installed(package, f"/usr/share/games/fortunes/{name}")
    for fortune in path.read_text(encoding="utf-8").split("\n%\n"):
        yield " ".join(re.sub(r"(?ms)^\s+-- .*", "", fortune).split())  # without its author


def _long_documents():
    lines = list(DEBIAN["prose"]())
    return (" ".join(lines[start : start + 10]) for start in range(0, len(lines), 10))


def _corpus():
    """It shares no page with `prose`."""
    yield from _paragraphs("anarchism", "html/append*.html")
    yield from _paragraphs("anarchism", "html/sec[A-C]*.html")
    yield from _paragraphs("debian-policy", "policy.html/*.html")
    yield from _paragraphs("gnucash-docs", "gnucash-*-en/*.html")
    yield from _paragraphs("postgresql-doc-*", "html/*.html")
    yield from _paragraphs("r-doc-html", "manual/*.html")


def _misspellings():
    data = "/usr/lib/python3/dist-packages/codespell_lib/data/dictionary.txt"
    return (line.replace("->", "\t") for line in lines_of(*_installed("codespell", data)))


def _marked_errors():
    """One word in ten that has listed misspellings gets one of them."""
    chance, wrongs = random.Random(0), {}
    for pair in filter(None, map(PAIR.fullmatch, _misspellings())):
        wrongs.setdefault(pair[2], []).append(pair[1])

    def misspell(word):
        is_wrong = word[0] in wrongs and chance.random() < 0.1
        return f"{{{chance.choice(wrongs[word[0]])}|{word[0]}}}" if is_wrong else word[0]

    lines = first_lines(DEBIAN["prose"](), 10_000)
    return (re.sub(r"(?<= )[a-z]+(?= )", misspell, line) for line in lines)


DEBIAN = {
    "prose": lambda: _paragraphs("anarchism", "html/sec[D-J]*.html"),
    "long-documents": _long_documents,
    "sayings": lambda: _fortunes("fortunes", "people"),
    "german": lambda: _fortunes("fortunes-de", "de/zitate"),
    "accounting": lambda: _paragraphs("gnucash-docs", "gnucash-guide-en/[a-i]*.html"),
    "databases": lambda: _paragraphs("postgresql-doc-*", "html/sql-create*.html"),
    "packaging": lambda: _paragraphs("debian-policy", "policy.html/ch-*.html"),
    "politics": lambda: _paragraphs("anarchism", "html/secC*.html"),
    "statistics": lambda: _paragraphs("r-doc-html", "manual/R-intro.html"),
    "corpus": _corpus,
    "misspellings": _misspellings,
    "marked-errors": _marked_errors,
}
GENERAL = ("prose", "sayings")
SPECIALISTS = ("accounting", "databases", "packaging", "politics", "statistics")


def debian(name):
    """Give a default text's file. Another process makes it: a child inherits our peak memory."""
    path = CACHE / f"{name}.txt"
    if not path.exists() and subprocess.call([sys.executable, __file__, name], stdout=sys.stderr):
        sys.exit(1)
    return path


if __name__ == "__main__":
    if not (names := sys.argv[1:]) or set(names) - DEBIAN.keys():
        sys.exit(f"Name some of these: {' '.join(DEBIAN)}")
    CACHE.mkdir(parents=True, exist_ok=True)
    for name in names:
        print(write_lines(CACHE / f"{name}.txt", list(DEBIAN[name]())))
