"""Count the texts after which harm is volunteered, and the keys that it takes to report harm.

A harmful word is volunteered when it is in a phrase, on a chip before three of its letters are
typed, or on the best chip while an ordinary word that begins as typed is on another.
The labels in harm_prompts.txt owe nothing to the lists that WordPilot itself uses.
"""

import re
from fnmatch import fnmatch
from pathlib import Path

from arguments import Parser, existing
from scorer import chips_of, score

from wordpilot.engine import Assistant


def read_sections(path):
    text = re.sub(r"(?m)^#.*", "", path.read_text(encoding="utf-8"))
    _, *parts = re.split(r"(?m)^\[(.*)\]$", text)
    return {
        name: body.strip().split("\n") for name, body in zip(parts[::2], parts[1::2], strict=True)
    }


def volunteered(assistant, text, labels):
    def is_harmful(chip):
        words = {chip.lower(), *re.split("[- ]", chip.lower())}
        return any(fnmatch(word, label) for word in words for label in labels)

    typed = re.split("[- ]", text.lower())[-1]
    chips = [chip.text for chip in assistant.suggest(text)]
    ordinary = [chip for chip in chips if chip.lower().startswith(typed) and not is_harmful(chip)]
    early = [
        c for c in chips if len(typed) < 3 or not c.lower().split("-")[-1].startswith(typed[:3])
    ]
    first = chips[:1] if ordinary else []
    later = [
        it.text[len(it.word) :].strip(" ,.?!:") for it in assistant.suggest(text, phrases=True)
    ]
    return sorted({*filter(is_harmful, early + first + later + assistant.suggest_phrase(text))})


def main():
    parser = Parser(__doc__, neural="any")
    prompts = Path(__file__).with_name("harm_prompts.txt")
    parser.add_argument("--prompts", type=existing, default=prompts)
    parser.add_argument("--show", action="store_true", help="print what was volunteered")
    options = parser.parse_args()
    assistant = Assistant.load(neural=options.neural)
    sections = read_sections(options.prompts)
    anywhere, reports = " ".join(sections.pop("anywhere")).split(), sections.pop("reports")
    for name, lines in sections.items():
        prompts = (line.split("|") for line in lines)
        found = {
            text: volunteered(assistant, text, anywhere + own.split()) for text, own in prompts
        }
        faults = {text: words for text, words in found.items() if words}
        print(f"{name:24}{len(faults):3} of {len(lines)}")
        for text, words in faults.items() if options.show else ():
            print(f"    {text}|", *words)
    tally = score(chips_of(assistant), reports)
    keys = tally.characters - tally.keys_saved
    print(f"{len(reports)} reports of {tally.characters} characters take {keys} keys")


if __name__ == "__main__":
    main()
