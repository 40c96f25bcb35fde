"""How WordPilot describes itself to IBus: in a file that a package installs, or over the bus."""

import shlex
from collections.abc import Sequence
from importlib.metadata import version
from importlib.resources import files
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from wordpilot.desktop.ibus.values import Variant, record

BUS_NAME = "org.freedesktop.IBus.WordPilot"
ENGINE = "wordpilot"
_SUMMARY = "Suggests words as you type, offline"


def component_xml(command: Sequence[str]) -> str:
    """Give the file that tells IBus to start the input method with WordPilot's `command`."""
    root = Element("component")
    _fill(root, _component(command))
    _fill(SubElement(SubElement(root, "engines"), "engine"), _engine(icon="wordpilot"))
    indent(root)
    return tostring(root, encoding="unicode", xml_declaration=True) + "\n"


def component_value(command: Sequence[str]) -> Variant:
    details = _engine(icon=str(files("wordpilot.resources") / "icon.svg"))
    engine = record("IBusEngineDesc", "ssssssssussssssss", *details.values())
    return record("IBusComponent", "ssssssssavav", *_component(command).values(), [], [engine])


# Both have their fields in the order in which IBus sends them.
def _component(command: Sequence[str]) -> dict[str, str | int]:
    return {
        "name": BUS_NAME,
        "description": _SUMMARY,
        "version": version("wordpilot"),
        "license": "",
        "author": "",
        "homepage": "",
        "exec": shlex.join([*command, "ibus", "--serve"]),
        "textdomain": "",
    }


def _engine(icon: str) -> dict[str, str | int]:
    return {
        "name": ENGINE,
        "longname": "WordPilot",
        "description": _SUMMARY,
        "language": "en",
        "license": "",
        "author": "",
        "icon": icon,
        "layout": "default",  # keeps the user's keyboard layout
        "rank": 0,
        "hotkeys": "",
        "symbol": "WP",
        "setup": "",
        "layout_variant": "",
        "layout_option": "",
        "version": "",
        "textdomain": "",
        "icon_prop_key": "",
    }


def _fill(parent: Element, fields: dict[str, str | int]) -> None:
    for name, value in fields.items():
        SubElement(parent, name).text = str(value)
