"""`wordpilot [FILE]`."""

import gc
from argparse import Namespace

from wordpilot.engine import WordPilotError
from wordpilot.engine.language.choice import chosen_languages


def run(options: Namespace) -> int:
    chosen_languages(options.model, options.language)  # A wrong tag needs no display to be told.
    gc.disable()  # Searching Qt and the modules for garbage would slow the start, and find none.
    try:
        from wordpilot.gui import app
    except ImportError as error:
        raise WordPilotError(
            f"Qt cannot start. The README lists the system libraries it needs. ({error})"
        ) from error
    finally:
        gc.freeze()
        gc.enable()
    return app.run(options.file, options.model, options.encoding, options.language)
