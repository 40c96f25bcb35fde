"""Time every feature through each of its interfaces, at a usual size and at ten times it.

It needs Xvfb, xdotool, ibus, the downloaded neural model and Debian's package anarchism, whose
prose nothing was tuned or trained on. All parts take about 45 minutes.
"""

import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from learning import paragraphs

HERE = Path(__file__).parent
PARAGRAPHS_IN_A_LONG_DOCUMENT = 10


def parts(options, prose, long_documents):
    yardstick, corpus = options.yardstick, sorted(options.corpus.glob("hc-*"))
    held_out = sorted(yardstick.glob("text/*.txt"))
    keys = ["keys.py", "--learn", corpus[0], "--torch-python", options.torch_python, yardstick]
    backoff = yardstick / "peers" / "stupid_backoff.py"
    return {
        "python": [
            [*keys, *held_out],
            [*keys, prose, "--words", "5000", "--rounds", "1"],
            [*keys, long_documents, "--words", "5000", "--rounds", "1"],
            [*keys, *held_out, "--neural", "--words", "300", "--rounds", "1"],
        ],
        "spelling": [["corrections.py", yardstick, options.lists]],
        "launch": [["launch.py", prose], ["launch.py", prose, "--neural"]],
        "window": [["window.py", prose], ["window.py", prose, "--neural"], ["files.py", prose]],
        "memory": [["memory.py", prose], ["memory.py", prose, "--neural"]],
        "input-method": [["input_method.py", prose], ["input_method.py", prose, "--neural"]],
        "workbench": [
            ["workbench.py", *corpus],
            ["training.py", *corpus, "--runs", "1", "--peer", backoff],
        ],
    }


def write_prose(docs, folder):
    lines = list(paragraphs(docs.glob("anarchism/html/sec[D-J]*.html")))
    if not lines:
        sys.exit("Install Debian's package anarchism.")
    size = PARAGRAPHS_IN_A_LONG_DOCUMENT
    joined = [" ".join(lines[start : start + size]) for start in range(0, len(lines), size)]
    for name, documents in (("prose.txt", lines), ("long-documents.txt", joined)):
        (folder / name).write_text("\n".join(documents), encoding="utf-8")
        yield folder / name


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("yardstick", "corpus", "lists"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--only", action="append", help="one part, by the name in its heading")
    parser.add_argument("--docs", type=Path, default=Path("/usr/share/doc"))
    parser.add_argument("--torch-python", default=sys.executable, help="for the neural peer")
    options = parser.parse_args()
    processor = re.search(r"model name\s*: (.*)|$", Path("/proc/cpuinfo").read_text())[1]
    print(f"{os.cpu_count()} cores of {processor}; Python {platform.python_version()}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        known = parts(options, *write_prose(options.docs, Path(folder)))
        if unknown := set(options.only or ()) - known.keys():
            parser.error(f"there is no part {min(unknown)}; choose from {', '.join(known)}")
        for part in options.only or known:
            for script, *arguments in known[part]:
                shown = " ".join(getattr(each, "name", each) for each in arguments)
                print(f"\n# {part}: {script} {shown} (load {os.getloadavg()[0]:.1f})", flush=True)
                screen = ["xvfb-run", "-a", "-s", "-screen 0 1280x900x24"]
                command = [*screen, sys.executable, HERE / script, *arguments]
                failures += bool(subprocess.run(command).returncode)
    return failures


if __name__ == "__main__":
    sys.exit(main())
