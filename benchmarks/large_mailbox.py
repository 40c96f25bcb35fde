"""Time `wordpilot train` on a mailbox of replies and pictures, and on one ten times its size."""

import argparse
import base64
import random
import sys
import tempfile
import textwrap
from itertools import cycle, islice
from pathlib import Path

from training import measure

from wordpilot.engine.corpus.sources import find_sources

MESSAGE = """\
From - Mon Mar  2 09:05:00 2026
Content-Type: multipart/mixed; boundary=part

--part
Content-Type: text/plain; charset=utf-8

{body}

On Mon, Mar 2, 2026 at 9:05 AM Bo wrote:
{quotation}
--part
Content-Type: image/png
Content-Transfer-Encoding: base64

{picture}--part--

"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="gives each message a paragraph")
    parser.add_argument("--messages", type=int, default=500)
    options = parser.parse_args()
    # A child's peak would count a large parent's too, so little of the text is held.
    paragraphs = next(find_sources([options.text])[0].blocks())[0].splitlines()
    picture = base64.encodebytes(random.Random(0).randbytes(75_000)).decode()
    print(f"{'messages':>9}{'file MB':>9}{'cpu s':>8}{'peak MB':>9}")
    with tempfile.TemporaryDirectory() as folder:
        path, program = Path(folder, "Sent"), Path(sys.executable).with_name("wordpilot")
        for count in (options.messages, 10 * options.messages):
            with path.open("w", encoding="utf-8") as file:
                for body in map(textwrap.fill, islice(cycle(paragraphs), count)):
                    quotation = textwrap.indent(body, "> ")
                    file.write(MESSAGE.format(body=body, quotation=quotation, picture=picture))
            _, seconds, peak = measure([program, "train", path, "--output", Path(folder, "tables")])
            print(f"{count:9,}{path.stat().st_size / 1e6:9.0f}{seconds:8.1f}{peak:9.0f}")


if __name__ == "__main__":
    main()
