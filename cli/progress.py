"""A progress bar on the terminal, if there is one."""

from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from wordpilot.cli.tables import printable
from wordpilot.engine.base.progress import Progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    with tqdm(disable=None, leave=False, bar_format="{l_bar}{bar}| {elapsed}") as bar:

        def show(done: int, total: int, stage: str) -> None:
            bar.n, bar.total = done, total
            bar.set_description(printable(stage))

        yield show
