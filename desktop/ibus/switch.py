"""Turn the input method on and off for this user. It needs no administrator."""

import re
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path

from wordpilot.desktop.command import own_command
from wordpilot.desktop.ibus import desktops
from wordpilot.desktop.ibus.bus import Daemon, IBusError, version
from wordpilot.desktop.ibus.component import ENGINE
from wordpilot.engine.base.files import write_whole
from wordpilot.engine.service.settings import SharedSettings

_START_SECONDS = 20
_POLL_SECONDS = 0.05


def is_on() -> bool:
    """Ask IBus: a crash, or a choice of another input method, turns WordPilot off."""
    with suppress(IBusError), Daemon() as daemon:
        return daemon.chosen_engine() == ENGINE
    return False


def starts_at_login() -> bool:
    return _login_entry().exists()


def turn_on() -> None:
    """Start suggesting now, and at each login."""
    _start()
    command = own_command()
    lines = [
        "[Desktop Entry]",
        "Type=Application",
        "Name=WordPilot in other applications",
        "Icon=wordpilot",
        f"TryExec={command[0]}",  # so that the entry rests once WordPilot is uninstalled
        f"Exec={' '.join(map(_quoted, [*command, 'ibus', '--login']))}",
    ]
    try:
        _login_entry().parent.mkdir(parents=True, exist_ok=True)
        write_whole(_login_entry(), "\n".join([*lines, ""]).encode())
    except OSError as error:
        raise IBusError(f"It is on until you log out: cannot write {_login_entry()}.") from error


def turn_off() -> None:
    try:
        _login_entry().unlink(missing_ok=True)
    except OSError as error:
        raise IBusError(f"Cannot remove {_login_entry()}: {error.strerror}.") from error
    with suppress(IBusError):  # Without IBus it is off already.
        restore_plain_typing()
        with Daemon() as daemon:
            daemon.end_pause()


def start_at_login() -> None:
    """The desktop starts IBus and chooses an engine at about this time. Let it finish first."""

    def has_engine() -> bool:
        with suppress(IBusError), Daemon() as daemon:
            return daemon.chosen_engine() is not None
        return False

    _wait_for(has_engine)
    try:
        _start()
    except IBusError as error:
        desktops.notify(str(error))
        raise


def restore_plain_typing() -> str:
    """Give the engine that is then in use. With none at all, dead keys would stop working."""
    with Daemon() as daemon:
        engine = daemon.chosen_engine()
        if engine is None or engine == ENGINE:
            daemon.choose_engine(engine := _settings().earlier_ibus_engine)
        return engine


def leave(disconnect: Callable[[], None]) -> None:
    engine = restore_plain_typing()
    disconnect()
    # IBus drops whichever engine is in use when a program that registered over the bus leaves.
    with Daemon() as daemon:
        _wait_for(lambda: not daemon.has_wordpilot_running())
        daemon.choose_engine(engine)


def choose(daemon: Daemon) -> None:
    """Put WordPilot in the place of the chosen engine, and note which that was."""
    settings = _settings()
    earlier = daemon.chosen_engine()
    if earlier and earlier not in (ENGINE, settings.earlier_ibus_engine):
        settings.earlier_ibus_engine = earlier
    daemon.choose_engine(ENGINE)


def _start() -> None:
    if not desktops.marks_secret_fields(version()):
        raise IBusError(desktops.CANNOT_MARK)
    with Daemon() as daemon:
        daemon.end_pause()
        if not daemon.has_wordpilot_running():
            # `setsid` lets it outlive this process and its terminal.
            nowhere = subprocess.DEVNULL
            command = ["setsid", "--fork", *own_command(), "ibus", "--serve"]
            subprocess.run(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, cwd="/")
            if not _wait_for(daemon.has_wordpilot_running):
                raise IBusError(
                    "The input method did not start. `wordpilot ibus --serve` says why."
                )
        choose(daemon)


def _wait_for(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + _START_SECONDS
    while not (holds := condition()) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    return holds


def _settings() -> SharedSettings:
    settings = SharedSettings(complain=lambda message: None)
    settings.load()
    return settings


def _login_entry() -> Path:
    return user_config_path("autostart") / "wordpilot-ibus.desktop"


def _quoted(argument: str) -> str:
    """Quote as a desktop entry's Exec line needs, which is not as a shell does."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("\\", "\\\\").replace("%", "%%")
    return f'"{escaped}"'
