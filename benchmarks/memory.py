"""Type many keys into the `wordpilot` window with xdotool, and watch its memory. Needs X."""

import argparse
import subprocess
import time
from pathlib import Path

import psutil
from scratch import WORDPILOT, scratch_home

READINGS = 10


def xdotool(*arguments):
    subprocess.run(["xdotool", *arguments], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", type=Path, help="English prose to type")
    parser.add_argument("--keys", type=int, default=100_000)
    parser.add_argument("--neural", action="store_true", help="with the downloaded 135M model")
    options = parser.parse_args()
    text = "".join(path.read_text(encoding="utf-8") for path in options.texts)
    keys = "".join(key for key in text if key == "\n" or " " <= key <= "~")[: options.keys]
    step = len(keys) // READINGS
    with scratch_home(options.neural) as home, psutil.Popen([WORDPILOT]) as program:
        try:
            xdotool(
                "search", "--sync", "--onlyvisible", "--name", "WordPilot", "windowfocus", "--sync"
            )
            time.sleep(6)
            print(
                f"Resident MB, at each {step:,} keys: {program.memory_info().rss / 1e6:.0f}", end=""
            )
            for start in range(0, len(keys), step):
                xdotool(
                    "type", "--delay", "6", "--", keys[start : start + step].replace("\n", "\r")
                )
                while program.cpu_percent(0.5) > 10:
                    pass
                print(f" {program.memory_info().rss / 1e6:.0f}", end="", flush=True)
            drafted = sum(path.stat().st_size for path in home.glob("drafts/*.json"))
            shared = program.memory_info().shared / 1e6
            print(f"\nOf that, {shared:.0f} MB is mapped files. The draft holds {drafted:,} bytes.")
        finally:
            program.kill()


if __name__ == "__main__":
    main()
