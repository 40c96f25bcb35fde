import sys

import pytest

import entry
from installers import contents, windows

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the examples are Linux's")


def library(place, folder="/env"):
    return place, f"{folder}/{place}", "BINARY"


@pytest.mark.parametrize(
    ("file", "is_kept"),
    [
        (library("PySide6/Qt/plugins/platforms/libqxcb.so"), True),
        (library("PySide6/Qt/plugins/platforms/libqwayland.so"), True),
        (library("PySide6/plugins/platforms/qwindows.dll"), True),
        (library("PySide6/Qt/plugins/platforminputcontexts/libibusplugin.so"), True),
        (library("PySide6/Qt/plugins/imageformats/libqsvg.so"), True),
        (library("PySide6/Qt/plugins/platforms/libqvnc.so"), False),
        (library("onnxruntime/capi/libonnxruntime.so.1"), False),
        (library("onnxruntime/capi/onnxruntime_pybind11_state.so"), True),
        (library("libxcb-cursor.so.0", "/lib/x86_64-linux-gnu"), True),
        (library("libfontconfig.so.1", "/usr/lib/x86_64-linux-gnu"), False),
        (library("libreadline.so.8", "/lib/x86_64-linux-gnu"), False),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else None,
)
def test_what_is_bundled(file, is_kept):
    assert contents.needed([file], lambda binary: []) == [file] * is_kept


def test_a_library_goes_with_the_last_thing_that_links_to_it():
    plugins = [library(f"PySide6/Qt/plugins/platforms/libq{name}.so") for name in ("xcb", "vnc")]
    gui, core, network = (library(f"PySide6/Qt/lib/{name}") for name in ("gui", "core", "network"))
    links = [(name, f"PySide6/Qt/lib/{name}", "SYMLINK") for name in ("core", "network")]
    linked = {plugins[0][1]: ["gui"], gui[1]: ["core"], plugins[1][1]: ["network"]}
    kept = contents.needed([*plugins, core, gui, network, *links], lambda at: linked.get(at, []))
    assert kept == [plugins[0], core, gui, links[0]]


def test_a_deb_keeps_its_python_and_depends_on_other_system_libraries():
    files = [library(name, "/usr/lib") for name in ("libssl.so.3", "libpython3.11.so.1.0")]
    assert contents.from_system([*files, library("libshiboken6.so")]) == ["libssl.so.3"]


@pytest.mark.parametrize(
    ("users", "restored"),
    [({}, {}), ({"LD_LIBRARY_PATH_ORIG": "/own"}, {"LD_LIBRARY_PATH": "/own"})],
)
def test_other_programs_get_the_users_environment(users, restored):
    environment = {"LANG": "C", "LD_LIBRARY_PATH": "/bundle:/own", "_PYI_ARCHIVE_FILE": "x"} | users
    entry.restore_environment(environment)
    assert environment == {"LANG": "C"} | restored


@pytest.mark.parametrize(
    ("version", "numbers"),
    [("0.1.0", (0, 1, 0, 0)), ("2.10rc1", (2, 10, 0, 0)), ("1.2.3.dev4", (1, 2, 3, 0))],
)
def test_windows_gets_four_numbers(version, numbers):
    assert windows.numbers(version) == numbers
