"""`wordpilot convert`."""

from argparse import Namespace

from wordpilot.cli.reading import reading_options
from wordpilot.cli.train import save_and_describe
from wordpilot.engine.ngram.training.formats import check_output, load_model


def run(options: Namespace) -> int:
    check_output(options.output, [options.file])
    model = load_model(options.file, reading_options(options))
    save_and_describe(model, options.output, as_json=options.json)
    return 0
