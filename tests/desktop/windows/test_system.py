"""What WordPilot declares of Windows by hand, against what the system itself says."""

import ctypes
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="It asks Windows.")
UI_AUTOMATION_CLIENT = "{944DE083-8FB8-45CF-BCB7-C477ACB2F897}"


@pytest.fixture(scope="module")
def answer():
    """Run code in a process of its own: Qt and UI Automation want COM started differently."""
    return lambda code: subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_each_method_has_its_place_and_its_number_of_arguments(answer):
    checked = answer(f"""
from wordpilot.desktop.windows import uia
import pythoncom
library = pythoncom.LoadRegTypeLib("{UI_AUTOMATION_CLIENT}", 1, 0, 0)
types = map(library.GetTypeInfo, range(library.GetTypeInfoCount()))
infos = {{str(it.GetTypeAttr().iid): it for it in types}}
for interface in uia.Client, uia.Element, uia.Elements, uia.TextPattern, uia.Ranges, uia.Range:
    info, places = infos[str(interface._iid_)], {{}}
    while info.GetTypeAttr().cImplTypes:
        for each in map(info.GetFuncDesc, range(info.GetTypeAttr().cFuncs)):
            name = {{2: "get_", 4: "put_"}}.get(each.invkind, "") + info.GetNames(each.memid)[0]
            places[each.oVft // 8] = name, len(each.args)
        info = info.GetRefTypeInfo(info.GetRefTypeOfImplType(0))
    for place, method in enumerate(interface._methods_, 3):
        if not method.name.startswith("_"):
            print(places[place] == (method.name, len(method.argtypes)), method.name, places[place])
""")
    assert not checked.returncode, checked.stderr
    assert {line.split()[0] for line in checked.stdout.splitlines()} == {"True"}, checked.stdout


def test_the_structures_have_the_sizes_of_64_bit_windows():
    from wordpilot.desktop.windows import api

    structures = api.INPUT, api.KBDLLHOOKSTRUCT, api.GUITHREADINFO
    assert [ctypes.sizeof(each) for each in structures] == [40, 24, 72]


def test_a_program_with_wordpilots_own_rights_is_told_from_an_elevated_one():
    import win32security

    from wordpilot.desktop.windows import programs

    token = win32security.OpenProcessToken(-1, win32security.TOKEN_QUERY)
    kind = win32security.GetTokenInformation(token, win32security.TokenElevationType)
    assert programs.is_elevated(os.getpid()) == (kind == win32security.TokenElevationTypeFull)
