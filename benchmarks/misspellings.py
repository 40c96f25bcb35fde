"""Measure how many of a weak speller's underlined misspellings come back on a chip.

The text, with its errors marked as {written|meant}, is learned as it was written and then typed.
"""

import tempfile

from arguments import Parser, existing
from scorer import chips_of, comes_back
from texts import lines_of, unmark

from wordpilot.engine import Assistant
from wordpilot.engine.text.case import names_in


def report(name, assistant, places):
    suggest = chips_of(assistant)
    back = [text[start:end] for text, start, end in places if comes_back(suggest, text, start, end)]
    share = len(back) / max(1, len(places))
    print(f"{name}: {len(back)} of {len(places)} come on a chip, {share:.1%}")
    return back


def main():
    parser = Parser(__doc__, ["marked-errors"], kind="marked text")
    parser.add_argument("--times", type=int, default=3, help="learn the text so often")
    parser.add_argument("--profile", type=existing, help="learn on top of the words in this folder")
    parser.add_argument("--show", action="store_true", help="print the words that go wrong")
    options = parser.parse_args()
    pages = [unmark(line) for line in lines_of(*options.files)]
    fresh, misspellings, names = Assistant.load(), [], []
    for text, errors in pages:
        marked = {(start, end) for start, end, _ in errors}
        for span in fresh.doubts(text):
            if span in marked:
                misspellings.append((text, *span))
            elif text[slice(*span)] in names_in(text):
                names.append((text, *span))
    with tempfile.TemporaryDirectory() as folder:
        assistant = Assistant.load(profile=options.profile or folder)
        for text, _ in pages * options.times:
            assistant.learn(text)
        back = report("Underlined misspellings", assistant, misspellings)
        found = report("Underlined names", assistant, names)
    if options.show:
        print("Misspellings that come:", *sorted(back))
        print("Names that do not:", *sorted({t[s:e] for t, s, e in names} - {*found}))


if __name__ == "__main__":
    main()
