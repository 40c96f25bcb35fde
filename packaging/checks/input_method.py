"""Use the input method in another program, through a real IBus."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from checks.debian import Root
from checks.program import ANSWER, expect, pick, soon
from checks.screen import Screen

PACKAGES = ("dbus", "ibus", "ibus-gtk3", "ibus-gtk4", "zenity")
# zenity stands for any other application. It prints its field when Enter is pressed.
_SESSION = """set -e
export GTK_IM_MODULE=ibus NO_AT_BRIDGE=1
ibus-daemon --daemonize --single --panel=disable --config=disable
until ibus list-engine | grep -q wordpilot; do sleep 1; done
ibus engine xkb:us::eng || true  # It also fails if it cannot run setxkbmap.
{}
while true; do zenity --entry --title Other >>typed.txt; done
"""
_FROM_THE_LIST = """ibus engine wordpilot || true
test "$(ibus engine)" = wordpilot
wordpilot ibus"""


def check(root: Root, screen: Screen) -> None:
    """IBus must start it from the .deb's component file."""
    root.install(*PACKAGES)
    with session(root, screen, _FROM_THE_LIST):
        works = soon_gives(root, screen, lambda: pick(screen), ANSWER)
        expect(works, f"through IBus, typing and F1 in a GTK program give {ANSWER}")


@contextmanager
def session(root: Root, screen: Screen, turn_on: str) -> Iterator[None]:
    script = _SESSION.format(turn_on)
    # The daemons end with their namespace. Its first process stays root's, or it would outlive it.
    command = ["unshare", "--pid", "--kill-child", "sh", "-c", '"$@"; exit', "sh"]
    command += map(str, root.as_user(screen.display, "dbus-run-session", "sh", "-c", script))
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as desktop:
        try:
            yield
        finally:
            desktop.kill()
    soon(lambda: not screen.shows("Other"))


def soon_gives(root: Root, screen: Screen, write: Callable[[], None], text: str) -> bool:
    """The engine may still be loading, so the first tries may be too early."""
    typed = root.home / "typed.txt"
    screen.focus("Other")
    typed.write_bytes(b"")

    def works() -> bool:
        screen.focus("Other")
        write()
        screen.press("Return")
        time.sleep(1)
        return text in typed.read_text()

    return soon(works)
