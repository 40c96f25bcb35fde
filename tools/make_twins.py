"""Make twins.txt, the American and British spellings of one word, from Debian's scowl package.

Usage: python tools/make_twins.py /usr/share/dict/scowl models/twins.txt
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

_SIZES = (10, 20, 35, 40, 50, 55, 60)
# A pattern in the American spelling, and what the British one has in its place.
_RULES = r"""
    (?<=[iy])z(?=[aei]):s (?<=..)or:our (?<=[bthgv])er(?='?s?$|ly$|piece|glass|fold|board):re
    (?<=[tbh])er(?=ed|ing):r (?<=[aeiou])l(?=ed|ing|er|or|ous|est|ist|en|ies):ll
    ll(?='?s?$|ment|ful):l (?<=en)se:ce (?<=en)s(?=ing):c (?<=[^aeiou])e(?=[mnsdocr]):ae
    (?<=[^aeiou])e(?=[tua]):oe ^e(?=[sd]):oe (?<=[^i]|^i)og(?='?s?$):ogue og(?=ed|ing|er):ogu
    dg(?=ment):dge (?<=[kzlvt])(?=abl):e (?<=ship)(?=e|i):p (?<=^ag)(?=ing):e ^ax$:axe
    gray:grey mol(?=[dt]):moul plow:plough skept:scept coz:cos sulf:sulph mustach:moustach
    pajama:pyjama maneuver:manoeuvre maneuver:manoeuvr jewelry:jewellery aluminum:aluminium
    airplane:aeroplane artifact:artefact ^mom(?='?s?$):mum specialt:specialit omelet:omelette
    gram(?='?s?$):gramme check:cheque check(?=er):chequ ^tire(?='?s?$):tyre ^curb:kerb draft:draught
    ^story$:storey ^stories$:storeys practic:practis licorice:liquorice whiskey:whisky
    ^e(?=[ost]):ae mollusk:mollusc tidbit:titbit balk:baulk chili:chilli phony:phoney
    tranquil(?=i):tranquill carburetor:carburettor furor$:furore ^math$:maths ruble:rouble
"""
_HEADING = """\
# American:British spellings of one word, paired by tools/make_twins.py from SCOWL's lists.
# See SCOWL-notice.txt. One with a * is right in both countries, if only in another sense.
"""


def respellings(word: str) -> Iterator[str]:
    for rule in _RULES.split():
        pattern, british = rule.rsplit(":", 1)
        for found in re.finditer(pattern, word):
            yield word[: found.start()] + british + word[found.end() :]


def main(scowl: Path, output: Path) -> None:
    def words(variety: str) -> set[str]:
        paths = (scowl / f"{variety}-words.{size}" for size in _SIZES)
        listed = (word for path in paths for word in path.read_text(encoding="utf-8").split())
        return {word for word in listed if word.islower() and word.isascii()}

    american, british = (words(variety) | words("english") for variety in ("american", "british"))
    lines = []
    for word in sorted(american):
        once = set(respellings(word))
        twice = {second for first in once for second in respellings(first)}
        twins = sorted(once & british) or sorted(twice & british)
        # A word of one country alone, before one that the other has too.
        twins.sort(key=american.__contains__)
        if twins and not (word in british and twins[0] in american):
            twin = twins[0]
            lines.append(f"{'*' * (word in british)}{word}:{'*' * (twin in american)}{twin}\n")
    output.write_text(_HEADING + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
