"""Automatic capitals and corrections, through a real ibus-daemon."""

import shutil
import time

import pytest
from ibus_desktop import NEEDED, WORDPILOT, Desktop, until

pytestmark = pytest.mark.skipif(not all(map(shutil.which, NEEDED)), reason=f"needs {NEEDED}")


def test_they_come_at_any_speed_and_backspace_takes_one_back():
    with Desktop() as desktop:
        desktop.home.mkdir(exist_ok=True)
        settings = "[General]\nadds_capitals=true\ncorrects_slips=true\n"
        (desktop.home / "settings.ini").write_text(settings)
        desktop.run(*WORDPILOT, "ibus")
        form = desktop.open("gtk")
        form.click(300, 100)

        def is_ready():
            desktop.keys("ctrl+a", "BackSpace")
            desktop.type("so teh ")
            time.sleep(0.3)
            return form.fields()[0] == "so the "

        until(is_ready)
        for delay in (2, 60):
            desktop.keys("ctrl+a", "BackSpace")
            form.expect("")
            desktop.type("so i dont know. see teh ", delay)
            form.expect("so I don't know. See the ")
        desktop.keys("BackSpace")
        form.expect("so I don't know. See teh ")
        form.close()
