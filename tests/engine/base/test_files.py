import ctypes
import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from wordpilot.engine.base import files
from wordpilot.engine.base.files import write_whole


@pytest.fixture
def path(tmp_path):
    (tmp_path / "letter.txt").write_bytes(b"old")
    return tmp_path / "letter.txt"


def contents(path):
    return [each.read_bytes() for each in path.parent.iterdir()]


def refusing(number):
    def refuse(*arguments, **options):
        raise OSError(number, os.strerror(number))

    return refuse


@pytest.mark.parametrize("number", [errno.EACCES, errno.ENOTSUP])
@pytest.mark.parametrize("call", ["utime", "chmod", "chown", "listxattr"])
def test_a_share_that_refuses_a_files_details_still_takes_it(path, monkeypatch, call, number):
    monkeypatch.setattr(os, call, refusing(number), raising=False)
    write_whole(path, b"new")
    assert contents(path) == [b"new"]


def test_a_sync_that_fails_stops_a_save_unless_there_is_no_such_thing(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", refusing(errno.ENOSPC))
    with pytest.raises(OSError, match="space"):
        write_whole(path, b"new")
    assert contents(path) == [b"old"]
    monkeypatch.setattr(os, "fsync", refusing(errno.EINVAL))
    write_whole(path, b"new")
    assert contents(path) == [b"new"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs extended attributes")
def test_attributes_are_kept_but_the_date_is_new(path):
    try:
        os.setxattr(path, "user.colour", b"red")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    os.utime(path, (1, 1))
    write_whole(path, b"")
    assert (os.getxattr(path, "user.colour"), path.stat().st_mtime > 1) == (b"red", True)


@pytest.fixture
def windows(monkeypatch):
    """Stands in for ReplaceFileW as Microsoft documents it, failing with each of `errors` first."""
    system = SimpleNamespace(errors=[], last=0, replaced=0)

    def replace_file(replaced, replacement, backup, flags, exclude, reserved):
        system.last = system.errors.pop(0) if system.errors else 0
        if system.last in (0, 1177):
            Path(replaced).rename(backup)
        if not system.last:
            Path(replacement).rename(replaced)
            system.replaced += 1
        return not system.last

    def error(code):
        failure = OSError(errno.EACCES if code == 32 else errno.EINVAL, f"error {code}")
        failure.winerror = code
        return failure

    for name, stand_in in {
        "WinDLL": lambda name, use_last_error: SimpleNamespace(ReplaceFileW=replace_file),
        "WinError": error,
        "get_last_error": lambda: system.last,
    }.items():
        monkeypatch.setattr(ctypes, name, stand_in, raising=False)
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    return system


def test_windows_keeps_the_access_list_and_waits_for_a_brief_reader(path, windows):
    windows.errors = [32, 1175]  # a sharing violation, and an old file that cannot be removed
    write_whole(path, b"new")
    assert (contents(path), windows.replaced) == ([b"new"], 1)


@pytest.mark.parametrize("errors", [[1176], [1177], [32] * 9])
def test_a_replacement_that_fails_on_windows_leaves_the_old_file(path, windows, errors):
    windows.errors = list(errors)
    with pytest.raises(OSError, match=f"error {errors[0]}"):
        write_whole(path, b"new")
    assert (path.read_bytes(), contents(path)) == (b"old", [b"old"])
