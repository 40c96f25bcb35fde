"""Choose what goes into the program, from all that PyInstaller finds."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import PurePath

from installers import places

# PyInstaller's entry: the place in the bundle, the file (or a link's target), and its kind.
Entry = tuple[str, str, str]

UNUSED_MODULES = [
    # Build tools, and libraries that others import only for features that WordPilot lacks.
    *"PIL fsspec hf_xet pkg_resources pygments setuptools yaml".split(),
    *"onnx.backend onnx.reference onnxruntime.tools onnxruntime.transformers".split(),
    *"lxml.isoschematron lxml.objectify".split(),
    *"PySide6.QtNetwork PySide6.QtOpenGL".split(),
    # Training uses only scipy's sparse arrays.
    *"scipy.fft scipy.integrate scipy.interpolate scipy.linalg scipy.ndimage".split(),
    *"scipy.optimize scipy.sparse.csgraph scipy.sparse.linalg scipy.spatial".split(),
    *"scipy.special scipy.stats".split(),
    # polars prefers its other runtime, which needs no AVX2.
    "_polars_runtime_32",
    # comtypes makes this empty package when the build imports it.
    "comtypes.gen",
    # readline is under the GPL.
    *"curses readline tkinter".split(),
]

_QT_PLUGIN = re.compile(r"PySide6/(Qt/)?plugins/")
_WANTED_PLUGIN = re.compile(
    r"""/platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)\.
    | /platforminputcontexts/lib(compose|ibus)
    | /platformthemes/libqxdgdesktopportal
    | /(iconengines|imageformats)/(lib)?qsvg
    | /printsupport/
    | /wayland-decoration-client/
    | /wayland-graphics-integration-client/libqt-plugin-wayland-egl
    | /wayland-shell-integration/libxdg-shell""",
    re.VERBOSE,
)
_UNUSED_FILE = re.compile(
    r"""PySide6/(Qt/)?translations/ | PySide6/opengl32sw\.dll
    | onnxruntime/capi/(lib)?onnxruntime\.  # for C programs: the Python module has its own copy
    | ^(api-ms-win-.*|ucrtbase)\.dll  # part of every Windows that Qt 6 runs on
    | /adapter-135M\.  # already merged into the bundled graph
    | \.dist-info/direct_url\.json  # names the builder's folder
    | \.pyi$ | /py\.typed$""",
    re.VERBOSE,
)
# These are loaded only by being linked to, so they can go when nothing links to them.
_LINKED_ONLY = re.compile(r"PySide6/(Qt/lib/|Qt6)|scipy\.libs/")
# What Linux desktops may lack. The rest must match the system's drivers, fonts and settings.
_PORTABLE = re.compile(
    r"lib(bz2|crypto|ffi|lzma|mpdec|python[\d.]+|sqlite3|ssl"
    r"|xcb-(cursor|icccm|image|keysyms|render-util|util))\.so"
)
_PYTHONS_OWN = re.compile("libpython|lib-dynload")
# Not all: strip can break a library that auditwheel has patched, as it has numpy's.
_STRIPPED = re.compile(f"{_PYTHONS_OWN.pattern}|_polars_runtime|tokenizers|safetensors|chardet")


def start_up_scripts(scripts: Iterable[Entry]) -> list[Entry]:
    """PySide6's hook loads Qt for every command, and sets paths that other programs would inherit.

    On Linux, Qt finds its plugins without it.
    """
    unwanted = "pyi_rth_pyside6" if sys.platform == "linux" else None
    return [script for script in scripts if script[0] != unwanted]


def needed(
    entries: Iterable[Entry], links_of: Callable[[str], Iterable[str]] | None = None
) -> list[Entry]:
    kept = [entry for entry in entries if _is_wanted(entry)]
    # A framework on macOS is a folder of links and lists, which must stay whole.
    if sys.platform != "darwin":
        kept = _without_orphans(kept, links_of or _links_of)
        places_kept = {place for place, _, _ in kept}
        kept = [entry for entry in kept if entry[2] != "SYMLINK" or _target(entry) in places_kept]
    return kept


def from_system(entries: Iterable[Entry]) -> list[str]:
    """Name the bundled libraries that a .deb can depend on instead."""
    return [entry[0] for entry in entries if _is_system(entry) and "libpython" not in entry[0]]


def stripped_for_linux(entries: Iterable[Entry]) -> list[Entry]:
    """Remove symbols, and the builder's folder in which Python's own files look for libraries."""
    stripped = []
    for place, source, kind in entries:
        if kind in ("BINARY", "EXTENSION") and _STRIPPED.search(place):
            copy = places.STAGE / "stripped" / place
            copy.parent.mkdir(parents=True, exist_ok=True)
            subprocess.check_call(["strip", "--strip-unneeded", shutil.copyfile(source, copy)])
            if _PYTHONS_OWN.search(place):
                subprocess.check_call(["patchelf", "--remove-rpath", copy])
            source = str(copy)
        stripped.append((place, source, kind))
    return stripped


def _is_wanted(entry: Entry) -> bool:
    place = PurePath(entry[0]).as_posix()
    if _is_system(entry):
        return bool(_PORTABLE.match(place))
    if _QT_PLUGIN.match(place):
        return bool(_WANTED_PLUGIN.search(place))
    return not _UNUSED_FILE.search(place)


def _is_system(entry: Entry) -> bool:
    return entry[2] == "BINARY" and entry[1].startswith(("/lib/", "/usr/lib/"))


def _without_orphans(entries: list[Entry], links_of: Callable[[str], Iterable[str]]) -> list[Entry]:
    binaries = [entry for entry in entries if entry[2] in ("BINARY", "EXTENSION")]
    orphans = {entry for entry in binaries if _LINKED_ONLY.match(PurePath(entry[0]).as_posix())}
    waiting = [entry for entry in binaries if entry not in orphans]
    while waiting:
        names = {name.lower() for name in links_of(waiting.pop()[1])}
        linked = {entry for entry in orphans if PurePath(entry[0]).name.lower() in names}
        orphans -= linked
        waiting += linked
    return [entry for entry in entries if entry not in orphans]


def _links_of(binary: str) -> list[str]:
    from PyInstaller.depend.bindepend import get_imports

    return [name for name, _ in get_imports(binary)]


def _target(link: Entry) -> str:
    return os.path.normpath(PurePath(link[0]).parent / link[1])
