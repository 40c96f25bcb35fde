"""`wordpilot learn`."""

from argparse import Namespace

from wordpilot.cli.progress import progress_bar
from wordpilot.cli.tables import print_notice
from wordpilot.engine.language.choice import chosen_languages
from wordpilot.engine.personal.earlier_writing import learn_files


def run(options: Namespace) -> int:
    languages = chosen_languages(options.model, options.language)
    with progress_bar() as progress:
        outcome = learn_files(languages, options.files, progress, options.encoding)
    for message in outcome.notices + outcome.problems:
        print_notice(message)
    print(outcome)
    return 1 if outcome.problems else 0
