"""The calls into user32 that pywin32 lacks."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import POINTER, Structure, c_int, c_size_t, c_ssize_t, c_void_p
from ctypes.wintypes import (
    BOOL,
    DWORD,
    HANDLE,
    HWND,
    LONG,
    LPARAM,
    LPWSTR,
    POINT,
    RECT,
    UINT,
    WORD,
    WPARAM,
)
from typing import Any

assert sys.platform == "win32"


class KBDLLHOOKSTRUCT(Structure):
    _fields_ = (
        *((name, DWORD) for name in ("vkCode", "scanCode", "flags", "time")),
        ("dwExtraInfo", c_size_t),
    )


class KEYBDINPUT(Structure):
    _fields_ = (
        *((name, WORD) for name in ("wVk", "wScan")),
        *((name, DWORD) for name in ("dwFlags", "time")),
        ("dwExtraInfo", c_size_t),
    )


class INPUT(Structure):
    # The padding stands for the union's largest member, MOUSEINPUT.
    _fields_ = (("type", DWORD), ("ki", KEYBDINPUT), ("padding", DWORD * 2))


class GUITHREADINFO(Structure):
    _fields_ = (
        *((name, DWORD) for name in ("cbSize", "flags")),
        *((f"hwnd{name}", HWND) for name in "Active Focus Capture MenuOwner MoveSize".split()),
        ("hwndCaret", HWND),
        ("rcCaret", RECT),
    )


HOOKPROC = ctypes.WINFUNCTYPE(c_ssize_t, c_int, WPARAM, LPARAM)
TIMERPROC = ctypes.WINFUNCTYPE(None, HWND, UINT, c_size_t, DWORD)
WINEVENTPROC = ctypes.WINFUNCTYPE(None, HANDLE, DWORD, HWND, LONG, LONG, DWORD, DWORD)
PER_MONITOR_AWARE_V2 = -4

_user32 = ctypes.WinDLL("user32", use_last_error=True)


def _declare(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    return ctypes.WINFUNCTYPE(result, *arguments, use_last_error=True)((name, _user32))


CallNextHookEx = _declare("CallNextHookEx", c_ssize_t, HANDLE, c_int, WPARAM, LPARAM)
GetDpiForSystem = _declare("GetDpiForSystem", UINT)
GetGUIThreadInfo = _declare("GetGUIThreadInfo", BOOL, DWORD, POINTER(GUITHREADINFO))
GetWindowDpiAwarenessContext = _declare("GetWindowDpiAwarenessContext", HANDLE, HWND)
LogicalToPhysicalPointForPerMonitorDPI = _declare(
    "LogicalToPhysicalPointForPerMonitorDPI", BOOL, HWND, POINTER(POINT)
)
SendInput = _declare("SendInput", UINT, UINT, POINTER(INPUT), c_int)
SendMessageTimeoutW = _declare(
    "SendMessageTimeoutW", c_ssize_t, HWND, UINT, WPARAM, LPARAM, UINT, UINT, POINTER(c_size_t)
)
SetThreadDpiAwarenessContext = _declare("SetThreadDpiAwarenessContext", HANDLE, HANDLE)
SetTimer = _declare("SetTimer", c_size_t, HWND, c_size_t, UINT, TIMERPROC)
SetWindowsHookExW = _declare("SetWindowsHookExW", HANDLE, c_int, HOOKPROC, HANDLE, DWORD)
SetWinEventHook = _declare(
    "SetWinEventHook", HANDLE, DWORD, DWORD, HANDLE, WINEVENTPROC, DWORD, DWORD, DWORD
)
ToUnicodeEx = _declare("ToUnicodeEx", c_int, UINT, UINT, c_void_p, LPWSTR, c_int, UINT, HANDLE)
UnhookWindowsHookEx = _declare("UnhookWindowsHookEx", BOOL, HANDLE)


def foreground() -> GUITHREADINFO:
    """Give the focus and the caret, without a call into their program. All is 0 if it fails."""
    info = GUITHREADINFO(cbSize=ctypes.sizeof(GUITHREADINFO))
    GetGUIThreadInfo(0, info)
    return info


def focus() -> int:
    return foreground().hwndFocus or 0
