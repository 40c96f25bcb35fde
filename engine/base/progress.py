"""How long work reports to a front end."""

from collections.abc import Callable

# Hears the steps done, the steps in all, and what is starting.
Progress = Callable[[int, int, str], None]

_STEPS = 1000


def portion(progress: Progress | None, start: float, end: float, prefix: str = "") -> Progress:
    """Give a stage its own progress, which fills the whole job's from `start` to `end` of 1."""

    def report(done: int, total: int, stage: str) -> None:
        if progress:
            share = start + (end - start) * done / max(total, 1)
            progress(int(_STEPS * share), _STEPS, prefix + stage)

    return report
