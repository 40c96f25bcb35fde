"""One HTML file that needs nothing else: no script, no font and no network."""

from collections.abc import Iterable
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import jinja2

from wordpilot.engine.base.messages import plural
from wordpilot.engine.base.output import check_replaceable, write_output
from wordpilot.engine.reporting import charts
from wordpilot.engine.reporting.sizes import file_size, short

_SIGNATURE = b'<meta name="generator" content="WordPilot">'


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    check_replaceable(path, _SIGNATURE, "a WordPilot report", inputs)


def write_page(template: str, path: Path, **values: object) -> None:
    check_output(path)
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_resource),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": _number, "short": short, "size": file_size, "plural": plural}
    environment.globals |= {"charts": charts, "zip": zip, "version": version("wordpilot")}
    page = environment.get_template(template).render(values)
    # A file's name need not be valid Unicode.
    write_output(path, page.encode(errors="replace"))


def _resource(name: str) -> str:
    return files("wordpilot.resources").joinpath(name).read_text(encoding="utf-8")


def _number(number: float, digits: int = 0) -> str:
    return f"{number:,.{digits}f}"
