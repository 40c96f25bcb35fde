"""Give a benchmark a WordPilot folder of its own."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch_home(neural=False):
    """With `neural`, it borrows the 135M model that `wordpilot download` fetched."""
    with tempfile.TemporaryDirectory() as folder:
        if neural:
            from wordpilot.engine.neural.catalog import STANDARD, installed

            Path(folder, "neural").mkdir()
            Path(folder, "neural", STANDARD.name).symlink_to(installed(STANDARD.name).folder)
        os.environ["WORDPILOT_HOME"] = folder
        yield Path(folder)
