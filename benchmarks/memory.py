"""Type many keys into the `wordpilot` window with xdotool, and watch its memory. Needs X.

The keys come in quick bursts, so only some get suggestions. After each, its sentences are checked.
"""

import resource
import subprocess
import time

import psutil
from arguments import Parser
from processes import WORDPILOT
from scratch import scratch_home
from texts import lines_of

READINGS = 10
BURST = 1000  # keys: so many stay in sight
SETTLING_SECONDS = 0.3  # more than the underlines wait
IDLE_PERCENT = 4


def xdotool(*arguments):
    subprocess.run(["xdotool", *arguments], check=True)


def wait_until_idle(program):
    while program.cpu_percent(SETTLING_SECONDS) > IDLE_PERCENT:
        pass


def main():
    parser = Parser(__doc__, ["prose"], neural=True)
    parser.add_argument("--keys", type=int, default=100_000)
    parser.add_argument("--delay", default="1", help="xdotool's, in ms; at 60 all keys get chips")
    options = parser.parse_args()
    text = "\r".join(lines_of(*options.files))
    keys = "".join(key for key in text if key == "\r" or " " <= key <= "~")[: options.keys]
    step = len(keys) // READINGS
    with scratch_home(options.neural) as home, psutil.Popen([WORDPILOT]) as program:
        try:
            xdotool(
                "search", "--sync", "--onlyvisible", "--name", "WordPilot", "windowfocus", "--sync"
            )
            time.sleep(2)
            wait_until_idle(program)
            print(
                f"Resident MB, at each {step:,} keys: {program.memory_info().rss / 1e6:.0f}", end=""
            )
            for part in (keys[n * step : (n + 1) * step] for n in range(READINGS)):
                for start in range(0, step, BURST):
                    xdotool("type", "--delay", options.delay, "--", part[start : start + BURST])
                    wait_until_idle(program)
                print(f" {program.memory_info().rss / 1e6:.0f}", end="", flush=True)
            drafted = sum(path.stat().st_size for path in home.glob("drafts/*.json"))
            shared = program.memory_info().shared / 1e6
            print(f"\nOf that, {shared:.0f} MB is mapped files. The draft holds {drafted:,} bytes.")
            print(f"It took {sum(program.cpu_times()[:2]):.0f} s of processor time.")
        finally:
            program.kill()
    # A system that is short of memory takes idle pages back, which the peak would show.
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6
    print(f"The peak was {peak:.0f} MB.")


if __name__ == "__main__":
    main()
