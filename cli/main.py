"""Arguments, and the one place where errors become messages.

Commands import what they need when they run, so that `--help` is instant.
"""

import argparse
import errno
import glob
import os
import sys
from collections.abc import Callable, Container, Sequence
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path

from wordpilot.cli.lasting import lasting
from wordpilot.cli.workbench import FILES_HELP, add_commands, add_encoding, positive

_INTERRUPTED = 130
_USAGE = (
    "wordpilot [--language TAG] [--model M] [--encoding NAME] [FILE]\n       wordpilot COMMAND ..."
)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parse(arguments)
    if sys.platform == "win32" and "files" in options:
        options.files = [path for given in options.files for path in _expanded(given)]
    with lasting():
        from wordpilot.cli.tables import printable
        from wordpilot.engine import WordPilotError

    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    if isinstance(sys.stderr, TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")

    try:
        status: int = import_module(f"wordpilot.cli.{options.command or 'window'}").run(options)
        sys.stdout.flush()
    except WordPilotError as error:
        print("wordpilot:", "\n".join(map(printable, str(error).split("\n"))), file=sys.stderr)
        return 1
    except MemoryError:
        print("wordpilot: There is not enough memory for this.", file=sys.stderr)
        return 1
    except OSError as error:
        is_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL
        if not (isinstance(error, BrokenPipeError) or (is_windows_pipe and not error.filename)):
            raise
        # The reader has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def _expanded(given: Path) -> list[Path]:
    """Windows' shells leave * and ? to the program. Brackets there are part of a name."""
    pattern = str(given).replace("[", "[[]")
    return sorted(map(Path, glob.glob(pattern))) or [given]  # noqa: PTH207


def _parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    """A first word that names no command is a file. argparse cannot offer that choice itself."""
    parser, commands = _parser()
    opening = argparse.ArgumentParser(prog="wordpilot", usage=_USAGE, add_help=False)
    opening.add_argument("--model", type=Path)
    _add_language(opening.add_argument, None)
    add_encoding(opening.add_argument, None)
    opening.add_argument("file", nargs="?")
    options, others = opening.parse_known_args(arguments)
    if options.file is None or options.file in commands:
        return parser.parse_args(arguments)
    if others:
        parser.error(f"{options.file!r} is not a command, and the window opens one FILE")
    return argparse.Namespace(**vars(options) | {"command": None, "file": Path(options.file)})


def _add_language(add: Callable[..., object], default: str | None = argparse.SUPPRESS) -> None:
    advice = "such as es or en-GB; give it twice for two at once (`wordpilot languages` lists them)"
    add("--language", action="append", default=default, metavar="TAG", help=advice)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *ignored: object, **more: object) -> None:
        from importlib.metadata import version

        print(f"wordpilot {version('wordpilot')}")
        parser.exit()


def _parser() -> tuple[argparse.ArgumentParser, Container[str]]:
    """Give the parser and the names of its commands."""
    parser = argparse.ArgumentParser(
        prog="wordpilot",
        usage=_USAGE,
        description="A typing assistant that works offline. With no command, it opens the window, "
        "with FILE in it if one is given.",
    )
    parser.set_defaults(file=None)
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
    model_help = "tables made by `wordpilot train` (default: the bundled English ones)"
    parser.add_argument("--model", type=Path, metavar="M", help=model_help)
    _add_language(parser.add_argument, None)
    add_encoding(parser.add_argument, None)
    commands = parser.add_subparsers(dest="command", title="commands", prog="wordpilot")

    add = commands.add_parser(
        "predict",
        help="print suggestions for a text",
        description="Text that ends in a space gets next words; otherwise, completions.",
    ).add_argument
    add("text", metavar="TEXT", help="the text so far, or - for one text a line on standard input")
    add("--count", type=positive, default=3, metavar="N", help="how many (default: 3)")
    add("--model", type=Path, default=argparse.SUPPRESS, metavar="M", help=model_help)
    _add_language(add)
    add("--neural", action="store_true", help="add the neural model, bundled or downloaded")
    add("--phrases", action="store_true", help="let a suggestion hold several words")
    about_help = "a message that the text answers, or a document that it is about; may be repeated"
    add("--about", type=Path, action="append", metavar="FILE", help=about_help)
    add("--json", action="store_true", help="print a JSON list of words for each text")
    add("--probabilities", action="store_true", help="give the chance that each is what is meant")
    add("--no-learned", action="store_true", help="leave out the words that WordPilot has learned")
    add_encoding(add)

    add = commands.add_parser(
        "learn",
        help="learn from your earlier writing",
        description="Lines that were learned before are passed over.",
    ).add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help=FILES_HELP)
    add_encoding(add)
    add("--model", type=Path, default=argparse.SUPPRESS, metavar="M", help=model_help)
    _add_language(add)

    add = commands.add_parser(
        "check",
        help="find misspellings and wrong words in files",
        description="Exits with 1 if it finds any, and with 2 if something could not be checked.",
    ).add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help=FILES_HELP)
    add("--neural", action="store_true", help="add the neural model, which finds more")
    add("--json", action="store_true", help="print a JSON list of the findings")
    add("--no-learned", action="store_true", help="leave out the words that you have added")
    add_encoding(add)
    add("--model", type=Path, default=argparse.SUPPRESS, metavar="M", help=model_help)
    _add_language(add)

    add = commands.add_parser("languages", help="list what --language takes").add_argument
    add("--json", action="store_true", help="print JSON in place of the table")

    add = commands.add_parser(
        "download",
        help="fetch the neural model",
        description="Fetch SmolLM2 from Hugging Face. No other command uses the network.",
    ).add_argument
    add("folder", nargs="?", type=Path, metavar="FOLDER", help="copy its published files from here")
    add(
        "--size",
        type=str.upper,
        choices=["135M", "360M"],
        default="135M",
        help="which model (default: 135M)",
    )
    add("--remove", action="store_true", help="delete the model instead")

    ibus = commands.add_parser(
        "ibus",
        help="suggest words in other applications (Linux)",
        description="Turn on WordPilot's input method for IBus, now and at each login.",
    )
    add = ibus.add_mutually_exclusive_group().add_argument
    add("--off", action="store_true", help="turn it off")
    learn_help = "learn from what is typed in other applications (at first it does not)"
    add("--learn", action=argparse.BooleanOptionalAction, help=learn_help)
    # What the login, IBus and the input method itself start.
    for role in ("--login", "--serve"):
        add(role, action="store_true", help=argparse.SUPPRESS)
    add("--predict", type=int, help=argparse.SUPPRESS)

    tray = commands.add_parser(
        "tray",
        help="suggest words in other applications (Windows)",
        description="Turn on suggestions in other applications, with an icon beside the clock.",
    )
    add = tray.add_mutually_exclusive_group().add_argument
    add("--off", action="store_true", help="turn it off, now and at login")
    add("--login", action=argparse.BooleanOptionalAction, help="start at each login")
    add("--learn", action=argparse.BooleanOptionalAction, help=learn_help)
    # What the installer, the login and the tray itself start.
    for role in ("--quit", "--serve", "--keys", "--predict"):
        add(role, action="store_true", help=argparse.SUPPRESS)

    add_commands(commands.add_parser)
    return parser, commands.choices
