"""Which program a window belongs to, and whether it has more rights than WordPilot."""

import sys
from typing import Any

assert sys.platform == "win32"

import psutil
import win32api
import win32con
import win32process
import win32security

_FULL_ELEVATION = 2  # TokenElevationTypeFull


def process_of(window: int) -> int:
    return win32process.GetWindowThreadProcessId(window)[1]


def name(process: int) -> str:
    return psutil.Process(process).name().lower()


def is_elevated(process: int) -> bool:
    """Raise if Windows will not say. With User Account Control off, no program is set apart."""
    token = _token(win32api.OpenProcess(win32con.PROCESS_QUERY_LIMITED_INFORMATION, False, process))
    elevation = win32security.GetTokenInformation(token, win32security.TokenElevationType)
    own = _token(win32api.GetCurrentProcess())
    return elevation == _FULL_ELEVATION or _integrity(token) > _integrity(own)


def _token(process: Any) -> Any:
    return win32security.OpenProcessToken(process, win32con.TOKEN_QUERY)


def _integrity(token: Any) -> int:
    label, _ = win32security.GetTokenInformation(token, win32security.TokenIntegrityLevel)
    return int(label.GetSubAuthority(label.GetSubAuthorityCount() - 1))
