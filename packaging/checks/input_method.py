"""Check that IBus starts the input method from the .deb's component file."""

import subprocess
import time

from checks.debian import Root
from checks.program import ANSWER, expect, pick, soon
from checks.screen import Screen

# zenity stands for any other application. It prints its field when Enter is pressed.
_SESSION = """set -e
export GTK_IM_MODULE=ibus NO_AT_BRIDGE=1
ibus-daemon --daemonize --single --panel=disable --config=disable
until ibus list-engine | grep -q wordpilot; do sleep 1; done
ibus engine wordpilot || true  # It also fails if it cannot run setxkbmap.
test "$(ibus engine)" = wordpilot
wordpilot ibus
while true; do zenity --entry --title Other >>typed.txt; done
"""


def check(root: Root, screen: Screen) -> None:
    root.install("dbus", "ibus", "ibus-gtk3", "ibus-gtk4", "zenity")
    session = root.as_user(screen.display, "dbus-run-session", "sh", "-c", _SESSION)
    # The daemons end with their namespace.
    command = ["unshare", "--pid", "--kill-child", *session]

    def works() -> bool:
        screen.focus("Other")
        pick(screen)
        screen.press("Return")
        time.sleep(1)
        return ANSWER in (root.home / "typed.txt").read_text()

    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as desktop:
        try:
            expect(soon(works), f"through IBus, typing and F1 in a GTK program give {ANSWER}")
        finally:
            desktop.kill()
