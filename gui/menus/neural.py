"""The Suggestions menu and the banner: offer, choose and remove the neural model."""

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from wordpilot.engine import Assistant
from wordpilot.engine.neural.catalog import LARGE, MODELS, STANDARD, NeuralModel, has_runtime
from wordpilot.engine.service.settings import OFF
from wordpilot.gui.controllers.neural_jobs import NeuralJobs
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.actions import add_switch
from wordpilot.gui.widgets.banner import Banner

_TITLES = {STANDARD.name: "Sentence model", LARGE.name: "Large sentence model"}
_OFFER = (
    "The sentence model offers your next word about 47% of the time, up from 32%. "
    "It is one download from Hugging Face, and then runs on this computer."
)


class NeuralMenu(QMenu):
    dismissed = Signal()

    def __init__(self, banner: Banner, settings: Settings, parent: QWidget) -> None:
        super().__init__("Su&ggestions", parent)
        self.setObjectName("suggestionsMenu")
        self._banner = banner
        self._settings = settings
        self._jobs: NeuralJobs | None = None
        self._offered = STANDARD  # what the banner's button downloads
        self._downloading = False

        self._choices = QActionGroup(self)
        for name in (OFF, *MODELS):
            choice = QAction("Word tables only", self._choices, checkable=True)
            choice.setObjectName(f"neural-{name}")
            choice.setData(name)
            self.addAction(choice)
        self._choices.triggered.connect(self._choose)
        self.addSeparator()
        self._phrases = add_switch(self, settings, "shows_phrases", "Show &phrases")
        self._phrases.setObjectName("phrases")
        self._remove = self.addAction("&Remove downloaded models")
        self._remove.setObjectName("neural-remove")
        self._remove.triggered.connect(self._remove_models)
        self.aboutToShow.connect(self._describe)
        banner.yes.clicked.connect(self._download)
        banner.no.clicked.connect(self._dismiss)
        # Shown before the first paint, so that the text does not jump.
        is_wanting = not settings.neural_model and not STANDARD.is_bundled
        if is_wanting and settings.offers_download and has_runtime():
            banner.say(
                _OFFER, yes=f"Download ({_megabytes(STANDARD)})", no="No thanks", can_wait=True
            )
        self._choices.setEnabled(False)
        banner.setEnabled(False)

    @Slot(object)
    def attach(self, assistant: Assistant) -> None:
        """Start work once the tables have loaded."""
        self.stop()
        self._jobs = None
        self._choices.setEnabled(assistant.language.is_english)
        if self._downloading or not assistant.language.is_english:
            self._downloading = False
            self._banner.hide()
        if not assistant.language.is_english:
            return
        self._jobs = NeuralJobs(assistant, self)
        self._jobs.progressed.connect(self._show_progress)
        self._jobs.finished.connect(self._finish)
        self._jobs.failed.connect(self._fail)
        self._banner.setEnabled(True)
        if model := self._settings.neural_model:
            self._use(model)

    def stop(self) -> None:
        if self._jobs:
            self._jobs.cancel()

    def _use(self, model: NeuralModel | None, *, download: bool = False) -> None:
        self._offered = model or STANDARD
        self._downloading = download
        self._banner.hide()
        if download:
            self._show_progress(0)
        if self._jobs:
            self._jobs.use(model, download=download)

    @Slot()
    def _describe(self) -> None:
        chosen = self._settings.neural_model if self._jobs else None
        for choice in self._choices.actions():
            model = MODELS.get(choice.data())
            choice.setChecked(model is chosen)
            if model:
                cost = "" if model.is_installed else f", downloads {_megabytes(model)}"
                choice.setText(f"{_TITLES[model.name]} ({model.memory_mb} MB of memory{cost})")
        self._phrases.setEnabled(chosen is not None)
        has_downloads = any(model.folder.exists() for model in MODELS.values())
        self._remove.setEnabled(has_downloads and self._jobs is not None)

    @Slot(QAction)
    def _choose(self, choice: QAction) -> None:
        model = MODELS.get(choice.data())
        self._settings.offers_download = False
        if model and not model.is_installed:
            self._use(model, download=True)
        else:
            self._settings.neural = choice.data()
            self._use(model)

    @Slot()
    def _download(self) -> None:
        self._use(self._offered, download=not self._offered.is_bundled)
        self.dismissed.emit()

    @Slot()
    def _dismiss(self) -> None:
        self._settings.offers_download = False
        if self._downloading:
            self._use(self._settings.neural_model)
        self._banner.hide()
        self.dismissed.emit()

    @Slot()
    def _remove_models(self) -> None:
        self._settings.offers_download = False
        stays = STANDARD if STANDARD.is_bundled and self._settings.neural_model else None
        self._use(None)
        if self._jobs:
            self._jobs.remove_all(then_use=stays)

    @Slot(int)
    def _show_progress(self, done: int) -> None:
        if not self._downloading:
            return
        total = self._offered.download_bytes
        stage = f"Downloading: {done / 1e6:.0f} of {_megabytes(self._offered)}."
        message = stage if done < total else "Getting the model ready."
        self._banner.progress.setValue(100 * done // total)
        self._banner.say(f"{message} You can go on typing.", no="Cancel", busy=True)

    @Slot()
    def _finish(self) -> None:
        if self._downloading:
            self._settings.neural = self._offered.name
            self._downloading = False
            self._banner.hide()

    @Slot(str)
    def _fail(self, message: str) -> None:
        self._downloading = False
        again = "Try again" if self._offered.is_bundled else "Download again"
        yes = again if has_runtime() else ""
        self._banner.say(f"{message} The word tables carry on.", yes=yes, no="Close")


def _megabytes(model: NeuralModel) -> str:
    return f"{model.download_bytes / 1e6:.0f} MB"
