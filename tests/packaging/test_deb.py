"""Packs a stand-in for the frozen program, which takes a moment instead of minutes."""

import os
import shutil
import subprocess

import pytest

from installers import linux, places

pytestmark = pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs dpkg-dev")


@pytest.fixture(autouse=True)
def stage(tmp_path, monkeypatch):
    program = tmp_path / "wordpilot"
    for name, path in {"STAGE": tmp_path, "DIST": tmp_path, "PROGRAM": program}.items():
        monkeypatch.setattr(places, name, path)
    monkeypatch.setattr(places, "SYSTEM_LIBRARIES", tmp_path / "system")
    places.SYSTEM_LIBRARIES.write_text("libssl.so.3")
    for size in places.MENU_ICON_SIZES:
        places.icon(size).touch()
    (program / "_internal/licences").mkdir(parents=True)
    (program / "_internal/licences/README.txt").write_text("The terms.")
    (program / "_internal/libssl.so.3").touch()
    shutil.copy("/bin/true", program / "wordpilot")
    umask = os.umask(0o077)
    yield
    os.umask(umask)


def output(*command):
    return subprocess.check_output(command, text=True)


def test_the_deb_holds_a_working_command_and_its_desktop_files(tmp_path):
    deb, root = linux.deb("1.2"), tmp_path / "root"
    assert output("dpkg-deb", "--field", deb, "Depends").startswith("libc6 (>=")
    listing = output("dpkg-deb", "--contents", deb)
    modes = {line[:20] for line in listing.splitlines()}
    kinds = "drwxr-xr-x", "-rwxr-xr-x", "-rw-r--r--", "lrwxrwxrwx"
    assert (modes, "libssl" in listing) == ({f"{kind} root/root" for kind in kinds}, False)

    output("dpkg-deb", "--raw-extract", deb, root)
    subprocess.run(["md5sum", "--quiet", "--check", "DEBIAN/md5sums"], cwd=root, check=True)
    output(root / "usr/bin/wordpilot")
    share = root / "usr/share"
    assert (share / "doc/wordpilot/copyright").read_text().startswith("The terms.")
    assert "/usr/bin/wordpilot ibus" in (share / "ibus/component/wordpilot.xml").read_text()
    assert 'version="1.2"' in next(share.glob("metainfo/*")).read_text()


def test_a_deb_that_is_too_large_stops_the_build(monkeypatch):
    monkeypatch.setattr(linux, "LARGEST_DEB", 1000)
    with pytest.raises(SystemExit, match="must stay under"):
        linux.deb("1.2")


def test_the_archive_keeps_its_own_libraries():
    listing = output("tar", "--list", "--file", linux.archive("1.2")).split()
    wanted = "wordpilot", "README.txt", "licences/README.txt", "_internal/libssl.so.3"
    assert {f"wordpilot-1.2/{name}" for name in wanted} <= set(listing)
