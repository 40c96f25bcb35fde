"""One HTML file that needs nothing else: no script, no font and no network."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

import jinja2

from wordpilot.engine.base.output import check_replaceable, write_output
from wordpilot.engine.exploration import charts
from wordpilot.engine.exploration.statistics import Exploration

_SIGNATURE = b'<meta name="generator" content="WordPilot">'
_UNITS = ((1e9, "G"), (1e6, "M"), (1e3, "k"))


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    check_replaceable(path, _SIGNATURE, "a WordPilot report", inputs)


def write_report(exploration: Exploration, path: Path) -> None:
    check_output(path)
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"number": _number, "short": short, "size": file_size}
    resources = files("wordpilot.resources")
    template, style = (
        resources.joinpath(name).read_text(encoding="utf-8")
        for name in ("report.html", "report.css")
    )
    page = environment.from_string(template).render(vars(exploration), charts=charts, style=style)
    # A file's name need not be valid Unicode.
    write_output(path, page.encode(errors="replace"))


def short(number: float, space: str = "") -> str:
    scale, prefix = next((unit for unit in _UNITS if number >= 0.9995 * unit[0]), (1, ""))
    return f"{number / scale:.3g}{space}{prefix}"


def file_size(size: int) -> str:
    return f"{short(size, ' ')}B"


def _number(number: float, digits: int = 0) -> str:
    return f"{number:,.{digits}f}"
