"""The few interfaces of UI Automation that are used, from UIAutomationClient.h.

comtypes could generate them, but only by writing code at run time, and not under Wine.
"""

import sys
from contextlib import suppress
from ctypes import POINTER, c_double, c_int, c_size_t, c_uint
from typing import Any

assert sys.platform == "win32"

# Importing comtypes starts COM on this thread. UI Automation wants it multithreaded.
sys.coinit_flags = 0  # type: ignore[attr-defined]

import win32gui
from comtypes import BSTR, COMMETHOD, GUID, HRESULT, CoCreateInstance, COMError, IUnknown, hresult
from comtypes.automation import VARIANT
from comtypes.safearray import _midlSAFEARRAY

from wordpilot.desktop.windows.automation import Property

_CLIENT = GUID("{e22ad333-b25f-460c-83d0-0581107395c9}")  # CUIAutomation8
_TEXT_PATTERN = 10014
_DESCENDANTS = 4
_DESKTOP = "#32769"
_PATIENCE_MS = 1000
# Asked once of a control. Windows gives a new one at each look; only `_search` keeps one.
_LASTING = (Property.CONTROL_TYPE, Property.RUNTIME_ID, Property.OUTLINE, Property.IS_READ_ONLY)
_INHERITED = 3  # IUnknown's methods


def _interface(name: str, identifier: str) -> Any:
    return type(IUnknown)(name, (IUnknown,), {"_iid_": GUID(f"{{{identifier}}}")})


def _declare(interface: Any, **methods: tuple[Any, ...]) -> None:
    """Each method has its place in the table, its arguments' types, and its result's or None."""
    table = [
        COMMETHOD([], HRESULT, f"_{at}") for at in range(max(at for at, *_ in methods.values()) + 1)
    ]
    for name, (place, *arguments, result) in methods.items():
        given = [(["out", "retval"], POINTER(result), "result")] if result else []
        taken = [(["in"], each, f"argument{at}") for at, each in enumerate(arguments)]
        table[place] = COMMETHOD([], HRESULT, name, *taken, *given)
    interface._methods_ = table[_INHERITED:]


Client = _interface("IUIAutomation2", "34723aff-0c9d-49d0-9896-7ab52df8cd8a")
Element = _interface("IUIAutomationElement", "d22108aa-8ac5-49a5-837b-37bbb3d7591e")
Elements = _interface("IUIAutomationElementArray", "14314595-b4bc-4055-95f2-58f2e42c9855")
TextPattern = _interface("IUIAutomationTextPattern", "32eba289-3583-42c9-9c59-3b6d9a1e9b6a")
Ranges = _interface("IUIAutomationTextRangeArray", "ce4ae76a-e717-4c98-81ea-47371d028eb6")
Range = _interface("IUIAutomationTextRange", "a543cc6a-f4ae-494b-8239-c814481187a8")

_declare(
    Client,
    ElementFromHandle=(6, c_size_t, POINTER(Element)),
    GetFocusedElement=(8, POINTER(Element)),
    CreatePropertyCondition=(23, c_int, VARIANT, POINTER(IUnknown)),
    put_ConnectionTimeout=(61, c_uint, None),
    put_TransactionTimeout=(63, c_uint, None),
)
_declare(
    Element,
    FindAll=(6, c_int, POINTER(IUnknown), POINTER(Elements)),
    FindFirst=(5, c_int, POINTER(IUnknown), POINTER(Element)),
    GetCurrentPropertyValueEx=(11, c_int, c_int, VARIANT),
    GetCurrentPattern=(16, c_int, POINTER(IUnknown)),
)
_declare(Elements, get_Length=(3, c_int), GetElement=(4, c_int, POINTER(Element)))
_declare(TextPattern, GetSelection=(5, POINTER(Ranges)), get_DocumentRange=(7, POINTER(Range)))
_declare(Ranges, get_Length=(3, c_int), GetElement=(4, c_int, POINTER(Range)))
_declare(
    Range,
    Clone=(3, POINTER(Range)),
    CompareEndpoints=(5, c_int, POINTER(Range), c_int, c_int),
    GetAttributeValue=(9, c_int, VARIANT),
    GetBoundingRectangles=(10, _midlSAFEARRAY(c_double)),
    GetText=(12, c_int, BSTR),
    MoveEndpointByUnit=(14, c_int, c_int, c_int, c_int),
    MoveEndpointByRange=(15, c_int, POINTER(Range), c_int, None),
)


class Control:
    def __init__(self, element: Any) -> None:
        self._element = element
        self._lasting: dict[Property, Any] = {}

    def says(self, what: Property) -> Any:
        if what not in _LASTING:
            return self._ask(what)
        if what not in self._lasting:
            self._lasting[what] = self._ask(what)
        return self._lasting[what]

    def _ask(self, what: Property) -> Any:
        try:
            value = self._element.GetCurrentPropertyValueEx(what, True)
        except COMError as error:
            if error.hresult == hresult.E_NOTIMPL:
                return None
            raise
        # An object stands for "not supported".
        return value if isinstance(value, int | str | tuple) else None

    def text_pattern(self) -> Any:
        return self._element.GetCurrentPattern(_TEXT_PATTERN).QueryInterface(TextPattern)


class Finder:
    """Use it on the thread that imported this module."""

    def __init__(self) -> None:
        self._client = client = CoCreateInstance(_CLIENT, Client)
        self._found: tuple[object, Control] | None = None
        with suppress(COMError):  # Wine has no such limits.
            client.put_ConnectionTimeout(_PATIENCE_MS)
            client.put_TransactionTimeout(_PATIENCE_MS)

    def focused(self, window: int) -> Control | None:
        found, self._found = self._found, None
        if found and found[0] == _place(window) and found[1].says(Property.HAS_FOCUS):
            self._found = found
            return found[1]
        control = Control(self._client.GetFocusedElement())
        if control.says(Property.CLASS_NAME) == _DESKTOP:
            return self._search(window)
        return control if control.says(Property.HAS_FOCUS) else None

    def _search(self, window: int) -> Control | None:
        """Wine always names the desktop. To search a window is slow, so the result is kept."""
        has_focus = self._client.CreatePropertyCondition(Property.HAS_FOCUS, True)
        if element := self._client.ElementFromHandle(window).FindFirst(_DESCENDANTS, has_focus):
            self._found = _place(window), Control(element)
        return self._found[1] if self._found else None


def _place(window: int) -> object:
    return window, win32gui.GetWindowRect(window)
