"""`wordpilot predict`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from wordpilot.cli.tables import print_notice
from wordpilot.engine import Assistant, Suggestion
from wordpilot.engine.base.errors import NeuralError
from wordpilot.engine.base.files import home
from wordpilot.engine.neural.catalog import installed


def run(options: Namespace) -> int:
    profile = None if options.no_learned else home()
    assistant = Assistant.load(options.model, profile=profile, language=options.language)
    about, status = _about(options) if options.about else "", 0
    if options.neural:
        try:
            assistant.lexicon.neural_pack.require_neural_model()
            assistant.use_neural(installed())
        except NeuralError as error:
            print_notice(f"{error} The word tables answer alone.")
            status = 1
    many = options.text == "-"
    for text in _standard_input(options) if many else [options.text]:
        found = assistant.suggest(text, options.count, options.phrases, about)
        chances = assistant.probabilities(text, found, about) if options.probabilities else None
        for notice in assistant.profile.take_notices():
            print_notice(notice)
        if options.json:
            print(json.dumps(_for_json(found, chances)), flush=True)
        elif many or found:
            print(*_for_terminal(found, chances), sep="\t" if many else "\n", flush=True)
    return status


def _for_json(found: list[Suggestion], chances: list[float | None] | None) -> list[object]:
    if chances is None:
        return [each.text for each in found]
    return [
        {"text": each.text, "kind": each.kind.value, "probability": chance}
        for each, chance in zip(found, chances, strict=True)
    ]


def _for_terminal(found: list[Suggestion], chances: list[float | None] | None) -> list[str]:
    # A snippet's line breaks and tabs would pass for separators.
    texts = [" ".join(each.text.split()) for each in found]
    if chances is None:
        return texts
    figures = ("-" if chance is None else f"{chance:.3g}" for chance in chances)
    return list(map("\t".join, zip(texts, figures, strict=True)))


def _about(options: Namespace) -> str:
    from wordpilot.cli.reading import reading_options
    from wordpilot.engine.topic.files import text_of

    return text_of(options.about, reading_options(options))


def _standard_input(options: Namespace) -> Iterator[str]:
    from wordpilot.cli.reading import reading_options
    from wordpilot.engine.corpus.reading import read_lines

    with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
        yield from read_lines(stream, "standard input", reading_options(options))
