"""The report on a corpus."""

from pathlib import Path

from wordpilot.engine.exploration import cloud
from wordpilot.engine.exploration.statistics import Exploration
from wordpilot.engine.reporting.page import write_page


def write_report(exploration: Exploration, path: Path) -> None:
    write_page("report-corpus.html", path, clouds=cloud, **vars(exploration))
