"""WordPilot with its learned words, as a `--peer` for the yardstick's scorer."""

from wordpilot.engine import Assistant
from wordpilot.engine.base.files import home


def load():
    assistant = Assistant.load(profile=home())
    return lambda text: [chip.text for chip in assistant.suggest(text)]
