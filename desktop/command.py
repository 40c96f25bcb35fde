"""What starts this copy of WordPilot."""

import sys


def own_command() -> list[str]:
    is_installed_program = getattr(sys, "frozen", False)
    return (
        [sys.executable] if is_installed_program else [sys.executable, "-P", "-m", "wordpilot.cli"]
    )
