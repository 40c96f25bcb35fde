"""`wordpilot [FILE]`."""

from argparse import Namespace

from wordpilot.engine import WordPilotError


def run(options: Namespace) -> int:
    try:
        from wordpilot.gui import app
    except ImportError as error:
        raise WordPilotError(
            f"Qt cannot start. The README lists the system libraries it needs. ({error})"
        ) from error
    return app.run(options.file, options.model, options.encoding)
