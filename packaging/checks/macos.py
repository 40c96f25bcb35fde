"""Check the disk image. macOS lets no script type without the user's consent, so this does not."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from checks.program import Program, check_commands, expect, run, soon


def check(dmg: Path) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        volume, app = folder / "volume", folder / "WordPilot.app"
        run("hdiutil", "attach", "-nobrowse", "-readonly", "-mountpoint", volume, dmg)
        try:
            run("ditto", volume / app.name, app)
        finally:
            run("hdiutil", "detach", "-force", volume)

        os.environ["WORDPILOT_HOME"] = str(folder / "home")
        command = [app / "Contents/MacOS/wordpilot"]
        program = Program(command, command, folder, folder / "home")
        check_commands(program)
        with program.window() as process:
            # The neural model loads only once the window has its tables.
            loaded = soon(lambda: "onnxruntime" in run("lsof", "-p", str(process.pid)))
            expect(loaded, "the window opens and loads the neural model")
        run("codesign", "--verify", "--deep", app)
        print("ok: its signature holds after use")
