"""`wordpilot check`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from wordpilot.cli.progress import progress_bar
from wordpilot.cli.reading import reading_options
from wordpilot.cli.tables import print_json, print_notice, printable
from wordpilot.engine import Assistant, WordPilotError
from wordpilot.engine.base.files import home
from wordpilot.engine.base.progress import portion
from wordpilot.engine.corpus.sources import TextSource, find_sources
from wordpilot.engine.neural.catalog import installed
from wordpilot.engine.proofread.files import Remark, check_file, require_checkable

_FOUND, _TROUBLE = 1, 2


def run(options: Namespace) -> int:
    problems: list[str] = []
    remarks: list[Remark] = []
    with _noting(problems):
        remarks = _check(options, problems)
        if options.json:
            print_json(remarks)
    return _TROUBLE if problems else _FOUND if remarks else 0


def _check(options: Namespace, problems: list[str]) -> list[Remark]:
    profile = None if options.no_learned else home()
    assistant = Assistant.load(options.model, profile=profile, language=options.language)
    require_checkable(assistant.lexicon)
    reading = reading_options(options)
    sources: list[TextSource] = []
    for path in options.files:
        with _noting(problems):
            sources += find_sources([path], options=reading)
    if options.neural and sources:
        with _noting(problems, " The word tables check alone."):
            assistant.lexicon.neural_pack.require_neural_model()
            assistant.use_neural(installed())
    remarks: list[Remark] = []
    for source in sources:
        with _noting(problems):
            with progress_bar() as progress:
                report = portion(progress, 0, 1, f"{source.name}: ")
                check = partial(assistant.check, progress=report)
                found = check_file(source, assistant.lexicon, check)
            remarks += found
            for remark in () if options.json else found:
                print(_line(remark), flush=True)
    for notice in assistant.profile.take_notices():
        print_notice(notice)
    return remarks


@contextmanager
def _noting(problems: list[str], sequel: str = "") -> Iterator[None]:
    try:
        yield
    except WordPilotError as error:
        problems.append(str(error))
        print_notice(f"{error}{sequel}")


def _line(remark: Remark) -> str:
    offers = f" -> {', '.join(remark.corrections)}" if remark.corrections else ""
    words = " ".join(f"{remark.text}{offers}".split())
    return printable(f"{remark.file}:{remark.line}:{remark.column}: {words} ({remark.kind})")
