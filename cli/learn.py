"""`wordpilot learn`."""

import sys
from argparse import Namespace

from wordpilot.cli.progress import progress_bar
from wordpilot.cli.tables import printable
from wordpilot.engine.personal.earlier_writing import learn_files


def run(options: Namespace) -> int:
    with progress_bar() as progress:
        outcome = learn_files(options.model, options.files, progress)
    for message in outcome.notices + outcome.problems:
        print(f"wordpilot: {printable(message)}", file=sys.stderr)
    print(outcome)
    return 1 if outcome.problems else 0
