"""Measure the share of ordinary writing that is taken for secrets, and the time that it takes."""

from time import process_time

from arguments import Parser
from texts import SPECIALISTS, first_lines, lines_of

from wordpilot.engine import Assistant
from wordpilot.engine.corpus.withheld import learnable
from wordpilot.engine.text.words import is_word, tokenize


def words(lines):
    return sum(is_word(token) for line in lines for token in tokenize(line))


def main():
    options = Parser(__doc__, SPECIALISTS, kind="a text on each line", words=50_000).parse_args()
    print("| Text | Words | Taken for secrets, % | Not learned for any reason, % | µs a word |")
    print("|---|--:|--:|--:|--:|")
    totals = []
    for path in options.files:
        lines, writer = list(first_lines(lines_of(path), options.words)), Assistant.load()
        learned = sum(words_learned(writer, line) for line in lines)
        start = process_time()
        kept = [learnable(line, writer.lexicon) for line in lines]
        seconds = process_time() - start
        totals.append((words(lines), words(kept), learned, seconds))
        report(path.stem, *totals[-1])
    report("All", *map(sum, zip(*totals, strict=True)))


def words_learned(writer, line):
    """Uses fade, so their sum will not do. The clock ticks for each word, and for the change."""
    before = clock(writer)
    writer.learn(line)
    return max(0, clock(writer) - before - 1)


def clock(writer):
    query = "SELECT clock FROM state"
    return writer.profile.store.read(lambda database: database.execute(query).fetchone()[0]) or 0


def report(name, written, kept, learned, seconds):
    shares = " | ".join(f"{100 - 100 * count / written:.2f}" for count in (kept, learned))
    print(f"| {name} | {written:,} | {shares} | {1e6 * seconds / written:.1f} |")


if __name__ == "__main__":
    main()
