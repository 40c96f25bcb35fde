"""Come back each time that GNOME Shell puts its plain engine in WordPilot's place.

It does so on entering and leaving a password field, and at each change of keyboard layout. Joining
its input sources would need an administrator, and the user's layout would then not be set at login.
"""

from contextlib import suppress

from wordpilot.desktop.ibus import switch
from wordpilot.desktop.ibus.bus import Daemon, IBusError
from wordpilot.desktop.ibus.desktops import is_gnome

_PLAIN_ENGINE = "xkb:us::eng"  # GNOME uses it for every layout
_ATTEMPTS = 10


def keep_chosen() -> None:
    """Runs until IBus ends. Another input method, such as one for Chinese, is left in place."""
    with suppress(IBusError, OSError), Daemon() as daemon:
        for _ in daemon.engine_changes():
            # IBus cancels a choice if the shell makes another meanwhile, and then tells no change.
            for _attempt in range(_ATTEMPTS):
                with suppress(IBusError):
                    if _was_displaced(daemon):
                        switch.choose(daemon)
                    break


def _was_displaced(daemon: Daemon) -> bool:
    """On other desktops, a plain engine is the user's own choice."""
    return daemon.chosen_engine() == _PLAIN_ENGINE and switch.starts_at_login() and is_gnome()
