"""`wordpilot explore`."""

from argparse import Namespace
from collections.abc import Iterator

from wordpilot.cli.options import corpus_options
from wordpilot.cli.progress import progress_bar
from wordpilot.cli.tables import print_json, print_table, printable
from wordpilot.engine.exploration.lines import SourceFigures, TextFigures
from wordpilot.engine.exploration.report import write_report
from wordpilot.engine.exploration.source_words import Ranked
from wordpilot.engine.exploration.statistics import Exploration, explore
from wordpilot.engine.reporting.page import check_output
from wordpilot.engine.reporting.sizes import UNCOMPRESSED, file_size

_HEADINGS = ("Source", "Size", "Lines", "Words", "Characters", "Words a line", "Longest line")
_SHOWN = 5


def run(options: Namespace) -> int:
    if options.output:
        check_output(options.output, options.files)
    with progress_bar() as progress:
        found = explore(options.files, corpus_options(options), progress)
    if options.output:
        write_report(found, options.output)
    if options.json:
        print_json(found)
        return 0
    sources = [*found.sources, found.total] if len(found.sources) > 1 else found.sources
    print_table(_HEADINGS, (row for source in sources for row in _rows(source)))
    if any(map(_is_compressed, sources)):
        print("* compressed, or partly so")
    else:
        print("Sizes are uncompressed.")
    print()
    for label, text in _summary(found):
        print(f"{label:24}{text}")
    if len(found.sources) > 1:
        print()
        rows = (
            [each.name, _listed(each.top), _listed(each.top_without_stop_words)]
            for each in found.top_by_source
        )
        print_table(("Source", "Top words", "Without stop words"), rows, texts=3)
    if options.output:
        print(f"\nWrote {printable(str(options.output))}")
    return 0


def _rows(source: SourceFigures) -> Iterator[list[str]]:
    size = file_size(source.file_bytes) + ("*" if _is_compressed(source) else " ")
    yield [source.name, size, *_cells(source.whole)]
    if source.sample:
        yield ["  sample", "", *_cells(source.sample)]


def _is_compressed(source: SourceFigures) -> bool:
    return source.compression != UNCOMPRESSED


def _cells(text: TextFigures) -> list[str]:
    sums = (f"{number:,}" for number in (text.lines, text.words, text.characters))
    return [*sums, f"{text.words_a_line.mean:.1f}", f"{text.characters_a_line.maximum:,}"]


def _summary(found: Exploration) -> Iterator[tuple[str, str]]:
    yield "Distinct words", f"{found.distinct_words:,}{' in the sample' * bool(found.total.sample)}"
    needed = (f"{words:,} for {share}%" for share, words in found.words_to_cover.items())
    yield "Words to cover the text", ", ".join(needed)
    for label, kind in (
        ("Seen once", found.seen_once),
        ("Profanity", found.profanity),
        ("Foreign or misspelled", found.foreign),
    ):
        if kind:
            shares = f"{kind.share_of_text:.2f}% of the text, {kind.share_of_distinct:.1f}%"
            yield label, f"{shares} of distinct words"
    for label, ranked in (
        ("Top words", found.top.words),
        ("  without stop words", found.top_without_stop_words.words),
        ("Top bigrams", found.top.bigrams),
        ("Top trigrams", found.top.trigrams),
    ):
        yield label, _listed(ranked)
    if found.unfit_lists:
        flags = " and ".join(f"--{name}" for name in found.unfit_lists)
        yield "Not English", f"The built-in lists are. Give your own with {flags}."


def _listed(ranked: Ranked) -> str:
    return ", ".join(text for text, _ in ranked[:_SHOWN]) or "none"
