"""`wordpilot [FILE]`."""

from argparse import Namespace

from wordpilot.cli.lasting import lasting
from wordpilot.engine import WordPilotError
from wordpilot.engine.language.choice import chosen_languages


def run(options: Namespace) -> int:
    chosen_languages(options.model, options.language)  # A wrong tag needs no display to be told.
    with lasting():
        try:
            from wordpilot.gui import app
        except ImportError as error:
            raise WordPilotError(
                f"Qt cannot start. The README lists the system libraries it needs. ({error})"
            ) from error
    return app.run(options.file, options.model, options.encoding, options.language)
