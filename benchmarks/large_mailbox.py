"""Time `wordpilot train` on a mailbox of replies and pictures, and on one ten times its size."""

import base64
import random
import tempfile
import textwrap
from itertools import cycle, islice
from pathlib import Path

from arguments import Parser
from processes import WORDPILOT, cost_of
from texts import lines_of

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
    parser = Parser(__doc__, ["corpus"], kind="a paragraph for each message")
    parser.add_argument("--messages", type=int, default=500)
    options = parser.parse_args()
    paragraphs = list(islice(lines_of(*options.files), 10 * options.messages))
    picture = base64.encodebytes(random.Random(0).randbytes(75_000)).decode()
    print(f"{'messages':>9}{'file MB':>9}{'cpu s':>8}{'peak MB':>9}")
    with tempfile.TemporaryDirectory() as folder:
        path, tables = Path(folder, "Sent"), Path(folder, "tables")
        for count in (options.messages, 10 * options.messages):
            with path.open("w", encoding="utf-8") as file:
                for body in map(textwrap.fill, islice(cycle(paragraphs), count)):
                    quotation = textwrap.indent(body, "> ")
                    file.write(MESSAGE.format(body=body, quotation=quotation, picture=picture))
            *_, seconds, peak = cost_of([WORDPILOT, "train", path, "--output", tables])
            print(f"{count:9,}{path.stat().st_size / 1e6:9.0f}{seconds:8.1f}{peak:9.0f}")


if __name__ == "__main__":
    main()
