"""`wordpilot learn`."""

import gc
from argparse import Namespace

from wordpilot.cli.progress import progress_bar
from wordpilot.cli.tables import print_notice
from wordpilot.engine.language.choice import chosen_languages
from wordpilot.engine.personal.earlier_writing import learn_files


def run(options: Namespace) -> int:
    # Learning makes very many lists and no cycles, and to search them takes a twentieth of it.
    gc.set_threshold(100_000)
    languages = chosen_languages(options.model, options.language)
    with progress_bar() as progress:
        outcome = learn_files(languages, options.files, progress, options.encoding)
    for message in outcome.notices + outcome.problems:
        print_notice(message)
    print(outcome)
    return 1 if outcome.problems else 0
