"""Check the .deb and the portable archive."""

import argparse
import os
import re
import shutil
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from checks import features, input_method, upgrade
from checks.debian import Root
from checks.program import (
    CheckError,
    Program,
    check_commands,
    check_window,
    expect,
    keeping_user_data,
    remembers,
    run,
)
from checks.screen import Screen, virtual_screen
from checks.writer import Writer

_TOOLS = {
    "Xvfb": "xvfb",
    "appstreamcli": "appstream",
    "ar": "binutils",
    "debootstrap": "debootstrap",
    "desktop-file-validate": "desktop-file-utils",
    "lintian": "lintian",
    "xdotool": "xdotool",
}
_FIRST_CHIPS_SECONDS = 1.5
_LAUNCHES = 5


def add_root_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--suite", default="bookworm", help="the Debian release to install in (default: bookworm)")
    add("--root", type=Path, metavar="FOLDER", help="copy this output of debootstrap instead")


def missing_tools(*names: str) -> list[str]:
    """Give the packages for these programs, or for all that `check` runs."""
    if os.geteuid():
        raise CheckError("Run this as root, which making a Debian root needs.")
    packages = [_TOOLS[name] for name in names or _TOOLS if not shutil.which(name)]
    has_keys = Path("/usr/share/keyrings/debian-archive-keyring.gpg").exists()
    return packages if has_keys else [*packages, "debian-archive-keyring"]


def check(deb: Path, archive: Path, suite: str, ready_made: Path | None) -> None:
    with TemporaryDirectory(prefix="wordpilot-") as scratch, virtual_screen() as screen:
        clean = Root(Path(scratch, "clean"))
        clean.create(suite, ready_made)
        _check_deb(deb, clean.copy(Path(scratch, "deb")), screen)
        _check_archive(archive, clean, screen)
    run("lintian", "--profile=debian", "--fail-on", "error,warning", deb, seconds=1800)
    print("ok: lintian finds no errors or warnings")


def check_upgrade(earlier: Path, deb: Path, suite: str, ready_made: Path | None) -> None:
    with TemporaryDirectory(prefix="wordpilot-") as scratch, virtual_screen() as screen:
        root = Root(Path(scratch, "root"))
        root.create(suite, ready_made)
        upgrade.check(earlier, deb, root, Writer(_program(root, screen, "wordpilot"), screen))


def _check_deb(deb: Path, root: Root, screen: Screen) -> None:
    upgrade.install(deb, root)
    expect(not any(root.folder.glob("usr/bin/python*")), f"{deb.name} installs without Python")
    share = root.folder / "usr/share"
    run("desktop-file-validate", share / "applications/wordpilot.desktop")
    run("appstreamcli", "validate", "--no-net", *share.glob("metainfo/*.WordPilot.*"))
    print("ok: the menu entry and the AppStream data are valid")

    program = _program(root, screen, "wordpilot")
    times = [screen.seconds_to_show(program.window) for _ in range(_LAUNCHES)]
    listed = " ".join(f"{seconds:.2f}" for seconds in times)
    expect(statistics.median(times) < _FIRST_CHIPS_SECONDS, f"first chips show after {listed} s")
    check_commands(program)
    check_window(program, screen)
    features.check(root, Writer(program, screen))
    expect(not root.as_root("dpkg", "--verify", "wordpilot"), "the installed files are unchanged")

    later = _raise_version(root.folder / "tmp/wordpilot.deb")
    with keeping_user_data(program, "an upgrade"):
        root.install("/tmp/wordpilot.deb")
    expect(later in root.as_root("dpkg-query", "--show", "wordpilot"), f"{later} is installed")
    expect(remembers(program), "it knows the learned name")
    with program.window():
        screen.focus()
    # Debian's IBus brings Python with it, so this comes last.
    input_method.check(root, screen)

    with keeping_user_data(program, "a purge"):
        root.as_root("apt-get", "purge", "--yes", "wordpilot")
    left = run("find", root.folder / "usr", root.folder / "etc", "-iname", "*wordpilot*")
    expect(not left, f"a purge leaves no files {left}".strip())


def _check_archive(archive: Path, root: Root, screen: Screen) -> None:
    folder = root.folder / "opt/any place"
    folder.mkdir()
    run("tar", "--extract", "--strip-components=1", "--file", archive, "--directory", folder)
    program = _program(root, screen, "/opt/any place/wordpilot")
    print(f"{archive.name}, with no libraries installed:")
    check_commands(program)
    listed = re.findall(r"(?m)^    (.*)", (folder / "README.txt").read_text())
    root.install(*" ".join(listed).split())
    print("With those that its README lists:")
    check_window(program, screen)


def _program(root: Root, screen: Screen, path: str) -> Program:
    command = root.as_user(screen.display, path)
    return Program(command, command, root.home, root.home / ".local/share/wordpilot")


def _raise_version(deb: Path) -> str:
    """Make this the next release, without compressing its files again."""
    version = run("dpkg-deb", "--field", deb, "Version").strip() + "+next"
    with TemporaryDirectory() as scratch:
        control = Path(scratch, "DEBIAN/control")
        member = Path(scratch, run("ar", "t", deb).split()[1])
        run("dpkg-deb", "--control", deb, control.parent)
        control.write_text(re.sub(r"(?m)^Version: .*", f"Version: {version}", control.read_text()))
        run("tar", "-caf", member, "--directory", control.parent, ".")
        run("ar", "r", deb, member)
    return version
