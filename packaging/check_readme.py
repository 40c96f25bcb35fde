"""Run the README's two commands in a new Debian root, as an ordinary user with sudo.

It clones the last commit. This needs root. Other arguments go to pytest.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import start
from checks import linux
from checks.debian import Root
from checks.program import CheckError, expect, run, soon
from checks.screen import Screen, virtual_screen

_AUTHORITIES = Path("/usr/local/share/ca-certificates")
_SET_UP_SECONDS = 1800


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    linux.add_root_options(parser)
    parser.add_argument(
        "--python", type=Path, metavar="FOLDER", help="use this conda environment's Python"
    )
    options, for_pytest = parser.parse_known_args()
    try:
        start.install_system_packages(linux.missing_tools("Xvfb", "debootstrap", "xdotool"))
        with TemporaryDirectory(prefix="wordpilot-") as scratch, virtual_screen() as screen:
            root = Root(Path(scratch, "root"))
            root.create(options.suite, options.root)
            python = _add_newcomer(root, options.python)
            # A proxy's authority is in the system's list, which older pips do not read unasked.
            command = ["env", "-C", "wordpilot", "PIP_CERT=/etc/ssl/certs/ca-certificates.crt"]
            command += [python, "packaging/start.py"]
            print(root.as_root(python, "--version"), end="", flush=True)
            _check_window(root, screen, command)
            tests = root.as_user("", *command, "test", *for_pytest, online=True)
            expect(subprocess.call(tests, stdin=subprocess.DEVNULL) == 0, "the tests pass")
    except CheckError as error:
        sys.exit(f"FAILED: {error}")


def _add_newcomer(root: Root, environment: Path | None) -> str:
    """Add what the README asks for, and a clone. Give the Python to use."""
    if _AUTHORITIES.exists():
        shutil.copytree(_AUTHORITIES, root.folder / _AUTHORITIES.relative_to("/"))
    root.install("ca-certificates", "git", "python3")
    root.give_sudo()
    run("git", "clone", "--no-local", start.ROOT, root.home / "wordpilot")
    root.as_root("chown", "--recursive", f"{root.home.name}:", f"/home/{root.home.name}")
    if not environment:
        return "python3"
    environment = environment.resolve()
    shutil.copytree(environment, root.folder / environment.relative_to("/"), symlinks=True)
    return str(environment / "bin/python3")


def _check_window(root: Root, screen: Screen, command: list[str]) -> None:
    letter = root.home / "letter.txt"
    letter.touch()
    letter.chmod(0o666)

    def works() -> bool:
        screen.press("ctrl+a")
        screen.type("Thank you very mu")
        screen.press("F1")
        screen.press("ctrl+s")
        return soon(lambda: "very much" in letter.read_text(), seconds=5)

    launch = root.as_user(screen.display, *command, "../letter.txt", online=True)
    with subprocess.Popen(launch, stdin=subprocess.DEVNULL) as program:
        try:
            soon(lambda: program.poll() is not None or screen.shows(), _SET_UP_SECONDS)
            expect(screen.shows(), "the first command opens the window")
            screen.focus()
            expect(soon(works), "typing and F1 complete a word")
            screen.press("ctrl+q")
            expect(soon(lambda: program.poll() == 0), "the window closes cleanly")
        finally:
            program.kill()


if __name__ == "__main__":
    main()
