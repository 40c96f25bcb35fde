"""Offer, download, choose and remove the neural model. The service loads it."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from wordpilot.engine import Assistant
from wordpilot.engine.base.errors import NeuralError
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.neural.catalog import MODELS, STANDARD, NeuralModel, has_runtime
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.jobs import Jobs
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.banner import Banner
from wordpilot.gui.worker import Worker

_OFFER = (
    "Would you like smarter suggestions? They guess your next word far more often. "
    "You download them once, from Hugging Face; what you type stays on this computer."
)


class Neural(Controller):
    changed = Signal()  # a model was loaded or dropped

    def __init__(self, worker: Worker, settings: Settings, banner: Banner) -> None:
        super().__init__(banner)
        self._service, self._settings, self._banner = worker.service, settings, banner
        self._jobs = Jobs(worker.deliver, self._fail)
        self.is_usable = False  # whether tables that can use a model have loaded
        self._wanted: NeuralModel | None = None
        self._is_downloading = False
        worker.loaded.connect(self._follow_language)
        banner.yes.clicked.connect(self._accept)
        banner.no.clicked.connect(self._dismiss)
        # Shown before the first paint, so that the text does not jump.
        if settings.offers_download:
            self.offer()
        banner.setEnabled(False)

    def offer(self) -> None:
        is_wanting = not self._settings.neural_model and not STANDARD.is_bundled
        if is_wanting and not self._wanted and has_runtime():
            label = f"Download ({download_size(STANDARD)})"
            self._banner.say(_OFFER, yes=label, no="No thanks", can_wait=True)

    def choose(self, name: str) -> None:
        model = MODELS.get(name)
        self._settings.offers_download = False
        is_missing = model is not None and not model.is_installed
        if not is_missing:
            self._settings.neural = name
        self._use(model, download=is_missing)

    def remove_all(self) -> None:
        self._settings.offers_download = False
        stays = STANDARD if STANDARD.is_bundled and self._settings.neural_model else None
        self._want(None)
        # Windows deletes no file that is still open.
        self._load(None, lambda: self._jobs.start(_remove_all, lambda _: self._use(stays)))

    def stop(self) -> None:
        self._jobs.cancel()

    def _follow_language(self, assistant: Assistant) -> None:
        pack = assistant.lexicon.neural_pack
        self.is_usable = bool(pack.neural_models)
        self._banner.setEnabled(self.is_usable)
        model = self._settings.neural_model
        if model and self.is_usable:
            self._use(model)
        # The offer's figures hold only where the model has its full share.
        elif self._is_downloading or not self.is_usable or pack.neural_share:
            self._want(None)

    def _want(self, model: NeuralModel | None, *, download: bool = False) -> None:
        self._jobs.cancel()
        self._wanted, self._is_downloading = model, download
        self._banner.hide()

    def _use(self, model: NeuralModel | None, *, download: bool = False) -> None:
        self._want(model, download=download)
        if model and download:
            self._banner.show_progress(*_step(model, 0))
        # With nothing to download, the job still waits for a removal that is under way.
        job = partial(_download, model if download else None)
        self._jobs.start(job, lambda _: self._load(model, self._finish), self._banner.show_progress)

    def _load(self, model: NeuralModel | None, then: Callable[[], object]) -> None:
        def if_wanted(report: Callable[[], object]) -> None:
            if model is self._wanted:
                report()

        self._service.use_neural(
            model, lambda _: if_wanted(then), lambda why: if_wanted(partial(self._fail, why))
        )

    def _accept(self) -> None:
        model = self._wanted or STANDARD
        self._use(model, download=not model.is_bundled)

    def _dismiss(self) -> None:
        self._settings.offers_download = False
        if self._is_downloading:
            self._use(self._settings.neural_model)
        self._banner.hide()

    def _finish(self) -> None:
        self.changed.emit()
        if self._wanted and self._is_downloading:
            self._settings.neural = self._wanted.name
            self._want(self._wanted)

    def _fail(self, message: str) -> None:
        self._is_downloading = False
        again = "Try again" if (self._wanted or STANDARD).is_bundled else "Download again"
        yes = again if has_runtime() else ""
        self._banner.say(f"Smarter suggestions did not start. {message}", yes=yes, no="Close")


def download_size(model: NeuralModel) -> str:
    return f"{model.download_bytes / 1e6:.0f} MB"


def _step(model: NeuralModel, done: int) -> tuple[int, int, str]:
    stage = f"Downloading: {done / 1e6:.0f} of {download_size(model)}"
    total = model.download_bytes
    return done, total, stage if done < total else "Getting them ready"


def _download(model: NeuralModel | None, progress: Progress) -> None:
    if model:
        from wordpilot.engine.neural.download import install

        done = 0

        def count(more: int) -> None:
            nonlocal done
            done += more
            progress(*_step(model, done))

        install(model, count)


def _remove_all(progress: Progress) -> None:
    from wordpilot.engine.neural.storage import remove

    for model in MODELS.values():
        try:
            remove(model)
        except NeuralError:
            if sys.platform != "win32":
                raise
            from wordpilot.desktop.windows import switch

            with switch.stopped():
                remove(model)
