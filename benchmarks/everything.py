"""Time every feature through each of its interfaces, at a usual size and at ten times it.

It needs Xvfb, xdotool, ibus and the downloaded neural model. All parts take about 45 minutes.
"""

import os
import platform
import re
import subprocess
import sys
from pathlib import Path

from arguments import Parser, existing
from texts import GENERAL, debian

HERE = Path(__file__).parent
ONCE = ["--rounds", "1"]


def parts(options):
    corpus, prose = options.corpus or [], debian("prose")
    keys = ["keys.py", *(["--corpus", *corpus] if corpus else [])]
    keys += ["--torch-python", options.torch_python]
    return {
        "python": [
            [*keys, *options.files],
            [*keys, prose, "--words", "5000", *ONCE],
            [*keys, debian("long-documents"), "--words", "5000", *ONCE],
            [*keys, *options.files, "--neural", "--words", "300", *ONCE],
        ],
        "spelling": [["spelling.py", *(options.misspellings or [])], ["proofread.py"]],
        "launch": [["launch.py"], ["launch.py", "--neural"]],
        "window": [["window.py"], ["window.py", "--neural"], ["files.py"]],
        "memory": [["memory.py"], ["memory.py", "--neural"]],
        "input-method": [["input_method.py"], ["input_method.py", "--neural"]],
        "workbench": [
            ["workbench.py", *corpus],
            ["training.py", *corpus, "--peer", *ONCE],
            ["large_mailbox.py", *corpus[:1]],
            ["withheld.py"],
        ],
    }


def main():
    parser = Parser(__doc__, GENERAL, kind="text to type in Python")
    add = parser.add_argument
    add("--corpus", type=existing, nargs="+", help="other text, to train on and to learn")
    add("--misspellings", type=existing, nargs="+", help="lists, for spelling.py")
    add("--only", action="append", help="one part, by the name in its heading")
    add("--torch-python", default=sys.executable, help="for the neural model's peer")
    options = parser.parse_args()
    known = parts(options)
    if unknown := set(options.only or ()) - known.keys():
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(known)}")
    processor = re.search(r"model name\s*: (.*)|$", Path("/proc/cpuinfo").read_text())[1]
    print(f"{os.cpu_count()} cores of {processor}; Python {platform.python_version()}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    failures = 0
    for part in options.only or known:
        for script, *arguments in known[part]:
            shown = " ".join(getattr(each, "name", each) for each in arguments)
            print(f"\n# {part}: {script} {shown} (load {os.getloadavg()[0]:.1f})", flush=True)
            screen = ["xvfb-run", "-a", "-s", "-screen 0 1280x900x24"]
            failures += bool(subprocess.call([*screen, sys.executable, HERE / script, *arguments]))
    return failures


if __name__ == "__main__":
    sys.exit(main())
