"""Type many keys into the `wordpilot` window with xdotool, and watch its memory. Needs X."""

import subprocess
import time

import psutil
from arguments import Parser
from processes import WORDPILOT
from scratch import scratch_home
from texts import lines_of

READINGS = 10


def xdotool(*arguments):
    subprocess.run(["xdotool", *arguments], check=True)


def main():
    parser = Parser(__doc__, ["prose"], neural=True)
    parser.add_argument("--keys", type=int, default=100_000)
    options = parser.parse_args()
    text = "\n".join(lines_of(*options.files))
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
