"""Measure the automatic capitals and corrections: what they mend, and what they spoil.

Clean text is typed as it is, so each change counts as wrong, though a few mend its own errors.
It is typed again without its sentences' capitals. Listed slips are typed inside a sentence.
"""

import re
import time
from difflib import SequenceMatcher

from arguments import Parser, existing
from texts import GENERAL, debian, first_lines, lines_of, scored_pairs

from wordpilot.engine import Assistant
from wordpilot.engine.text.edits import Surroundings
from wordpilot.engine.writing.autocorrect import Autocorrect
from wordpilot.engine.writing.field import Change

# Independent of WordPilot's own rules, and so only the plain cases.
OPENER = re.compile(r"(?:^|(?<=[a-z]{4}[.!?] ))[A-Z](?=[a-z]*[ ,])")


class Line:
    """A field that is typed into at its end."""

    units = staticmethod(len)

    def __init__(self, keys, profile, times, **settings):
        self.text, self._autocorrect = "", Autocorrect(self, is_whole=True)
        for key in keys:
            began = time.process_time()
            is_used = self._autocorrect.type(key, profile, **settings)
            times.append(time.process_time() - began)
            if not is_used:
                self._write(0, key)

    @property
    def position(self):
        return len(self.text)

    @property
    def surroundings(self):
        return Surroundings(self.text)

    def read(self, start, end):
        return self.text[start:end]

    def apply(self, edit, *, is_own):
        self._write(edit.delete_before, edit.insert)
        return True

    def _write(self, removed, added):
        start = len(self.text) - removed
        self.text = self.text[:start] + added
        self._autocorrect.changed(Change(start, removed, len(added), is_own=True), by_undo=False)


def main():
    parser = Parser(__doc__, GENERAL, words=20_000)
    parser.add_argument("--slips", type=existing, help="lines of a slip, a tab and its word")
    parser.add_argument("--show", action="store_true", help="print the words that are changed")
    options = parser.parse_args()
    profile, times = Assistant.load().profile, []
    lines = [line for path in options.files for line in first_lines(lines_of(path), options.words)]
    words = sum(len(line.split()) for line in lines)

    def typed(keys, *, capitals=False):
        return Line(keys, profile, times, capitals=capitals, slips=not capitals).text

    for name, capitals in (("Corrections", False), ("Capitals", True)):
        changed = [
            (word, after)
            for line in lines
            for word, after in changes(line.split(), typed(line, capitals=capitals).split())
        ]
        print(f"{name} change {len(changed)} of {words:,} words of clean text")
        if capitals:
            firsts = sum(line[:3] != typed(line[:40], capitals=True)[:3] for line in lines)
            print(f"    {firsts} of those begin a paragraph")
        if options.show:
            print("   ", *(f"{word}>{after}" for word, after in changed))
    restored = []
    for line in lines:
        text = typed(OPENER.sub(lambda letter: letter[0].lower(), line), capitals=True)
        restored += [text[found.start()] == found[0] for found in OPENER.finditer(line)]
    print(f"Capitals restore {sum(restored):,} of {len(restored):,} sentences' first letters")
    pairs = [
        (a.lower(), b.lower()) for a, b in scored_pairs(options.slips or debian("misspellings"))
    ]
    results = [(typed(f"So {slip} ")[3:-1].lower(), slip, word) for slip, word in pairs]
    right = sum(text == word for text, _, word in results)
    wrong = sum(text not in (slip, word) for text, slip, word in results)
    print(f"Of {len(pairs):,} listed slips, {right} are mended and {wrong} become another word")
    times.sort()
    mean, rare = 1000 * sum(times) / len(times), 1000 * times[len(times) * 999 // 1000]
    print(f"A key takes {mean:.3f} ms, and {rare:.2f} ms at p99.9")


def changes(before, after):
    for kind, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind != "equal":
            yield " ".join(before[a:b]), " ".join(after[c:d])


if __name__ == "__main__":
    main()
