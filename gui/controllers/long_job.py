"""Learn files or train a language in another process, so that typing never waits for it."""

from collections.abc import Callable

from wordpilot.engine.base.child import Result
from wordpilot.engine.base.progress import Progress
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.jobs import Jobs
from wordpilot.gui.controllers.private import PrivateMode
from wordpilot.gui.widgets.banner import Banner
from wordpilot.gui.worker import Worker


class LongJob(Controller):
    """One runs at a time, with its progress in a banner, and none starts in private mode."""

    def __init__(self, worker: Worker, private: PrivateMode, banner: Banner) -> None:
        super().__init__(banner)
        self._private, self._banner = private, banner
        self._jobs = Jobs(worker.deliver, self.failed.emit)
        self.failed.connect(banner.hide)
        banner.no.clicked.connect(self.stop)

    @property
    def may_start(self) -> bool:
        return not (self._private.is_on or self._jobs.is_running)

    def start(self, job: Callable[[Progress], Result], then: Callable[[Result], object]) -> None:
        def finish(result: Result) -> None:
            self._banner.hide()
            then(result)

        self._jobs.start(job, finish, self._banner.show_progress, in_child=True)
        self._banner.show_progress(0, 1, "Starting")

    def stop(self) -> None:
        self._banner.hide()
        self._jobs.cancel()
