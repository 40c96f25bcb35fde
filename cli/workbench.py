"""The arguments of the commands that work on a corpus."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

_Value = TypeVar("_Value")
FILES_HELP = "text, Markdown, .docx, .odt, .rtf, HTML or mail; or a folder, zip or tar of them"
_METHODS = "kneser-ney (the default), katz or stupid-backoff"


def add_commands(add_parser: Callable[..., ArgumentParser]) -> None:
    parser = add_parser(
        "explore",
        help="report on a corpus",
        description="Print a summary of a corpus, and write a report with charts.",
    )
    parser.add_argument("--output", type=Path, metavar="REPORT", help="the HTML file to write")
    _add_corpus(parser)

    parser = add_parser("train", help="train tables from text files")
    output_help = "where to write the tables; a name that ends in .arpa gets that format"
    parser.add_argument("--output", required=True, type=Path, metavar="M", help=output_help)
    _add_corpus(parser)
    _add_training(parser, several=False)

    parser = add_parser(
        "evaluate",
        help="score and compare models",
        description="Type each line into each model, picking words as soon as they show.",
    )
    add = parser.add_argument
    add(
        "--model",
        action="append",
        default=[],
        dest="models",
        metavar="M",
        help="tables to score, or 'bundled' (the default); may be repeated",
    )
    language_help = "add a row for the tables of a language, such as es; may be repeated"
    add("--language", action="append", default=SUPPRESS, metavar="TAG", help=language_help)
    add("--output", type=Path, metavar="REPORT", help="also write an HTML report with charts")
    add("--neural", action="store_true", help="add a row for the first model with the neural one")
    add(
        "--words",
        type=positive,
        default=25_000,
        metavar="N",
        help="stop each source after about N words (default: %(default)s)",
    )
    add("--phrases", action="store_true", help="let a suggestion hold several words")
    add("--overlook", type=float, default=0.0, metavar="P", help="chance of missing a suggestion")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--split", action="store_true", help="train on nine lines in ten, and score on the tenth")
    add("--complete", action="store_true", help="each line is a fragment and its true next word")
    _add_corpus(parser)
    _add_training(parser, several=True)

    add = add_parser("convert", help="turn tables into an ARPA file, or back").add_argument
    add("file", type=Path, metavar="FILE", help="tables, or an ARPA file")
    add("--output", required=True, type=Path, metavar="M", help=output_help)
    add("--json", action="store_true", help="print JSON")
    add_encoding(add)


def add_encoding(add_argument: Callable[..., object], default: str | None = SUPPRESS) -> None:
    """By default, one that was given before the command's name stays."""
    add_argument(
        "--encoding",
        type=_encoding,
        default=default,
        metavar="NAME",
        help="of text that is not Unicode, such as windows-1250 (default: a guess)",
    )


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _add_corpus(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=FILES_HELP)
    add_encoding(parser.add_argument)
    parser.add_argument("--json", action="store_true", help="print JSON")
    add = parser.add_argument_group("sampling and cleaning").add_argument
    add(
        "--only",
        action="append",
        default=[],
        metavar="PATTERN",
        help="read only the files whose name matches, such as 'en_US*'",
    )
    add(
        "--sample",
        action="append",
        default=[],
        type=_sample,
        metavar="[PATTERN=]N",
        help="take 10%% or 5000 of each file's lines; 'news*=5%%' is for some files only",
    )
    add("--seed", type=_seed, default=0, metavar="N", help="for samples and splits (default: 0)")
    add(
        "--drop",
        action="extend",
        default=[],
        type=_several(str),
        metavar="KIND,...",
        help="urls, handles (and hashtags), numbers, punctuation, profanity, stop-words, foreign, "
        "secrets (passwords and street addresses)",
    )
    add("--profanity", type=Path, metavar="FILE", help="your own list, one word a line")
    add("--stop-words", type=Path, metavar="FILE", help="your own list")
    add(
        "--dictionary",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="rightly spelled words; others are then foreign, and checked strictly for typos",
    )


def _add_training(parser: ArgumentParser, *, several: bool) -> None:
    def kind(parse: Callable[[str], object]) -> Callable[[str], object]:
        return _several(parse) if several else parse

    more = ",..." * several
    note = "With --split. Each value in a list such as --order 3,5 gets a row." if several else None
    add = parser.add_argument_group("training", note).add_argument
    add("--order", type=kind(positive), metavar=f"N{more}", help="from 1 to 6 (default: 5)")
    add("--smoothing", type=kind(str), metavar=f"METHOD{more}", help=_METHODS)
    add("--no-classes", action="store_true", help="leave out the table of word classes")
    add(
        "--class-words",
        type=positive,
        metavar="N",
        help="how many words shape the classes; more is slower but better (default: 6000)",
    )
    add(
        "--weight",
        action="append",
        default=[],
        type=_weight,
        metavar="PATTERN=W",
        help="count files whose name matches, such as 'mail*=3', W times",
    )
    add(
        "--exclude",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="words to leave out of the tables",
    )
    add(
        "--min-sources",
        type=positive,
        metavar="N",
        help="keep a word outside the dictionary only if N files have it (default: 1)",
    )
    add(
        "--min-count",
        type=_several(positive),
        metavar="N,...",
        help="keep n-grams seen N times; 1,2,3 is for bigrams, trigrams and all above",
    )
    add(
        "--coverage",
        type=kind(_per_cent),
        metavar=f"P{more}",
        help="keep the commonest words that make up P per cent of the text",
    )
    ngrams_help = "prune to N n-grams (default: 6 million)"
    add("--max-ngrams", type=kind(positive), metavar=f"N{more}", help=ngrams_help)
    add("--max-mb", type=kind(_number), metavar=f"MB{more}", help="prune to a file of this size")


def _several(parse: Callable[[str], _Value]) -> Callable[[str], list[_Value]]:
    return lambda text: [parse(part.strip()) for part in text.split(",")]


def _encoding(name: str) -> str:
    from wordpilot.engine import WordPilotError
    from wordpilot.engine.documents import charset

    try:
        return charset.checked(name)
    except WordPilotError as error:
        raise ArgumentTypeError(str(error)) from None


def _seed(text: str) -> int:
    return 0 if text == "0" else positive(text)


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a number") from None


def _per_cent(text: str) -> float:
    share = _number(text.removesuffix("%"))
    if share <= 1 and not text.endswith("%"):
        raise ArgumentTypeError(f"{text!r} is ambiguous: write it in per cent, such as 90%")
    return share


def _sample(text: str) -> tuple[str, str]:
    pattern, _, amount = text.rpartition("=")
    return pattern or "*", amount


def _weight(text: str) -> tuple[str, float]:
    pattern, _, weight = text.rpartition("=")
    if not pattern:
        raise ArgumentTypeError(f"{text!r} is not like 'mail*=3'")
    return pattern, _number(weight)
