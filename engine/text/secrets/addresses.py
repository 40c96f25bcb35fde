"""Find addresses and account numbers by their shape.

Each pattern begins at a digit or a fixed string, which is quick to find, and looks back from there.
"""

from collections.abc import Iterator

import regex

from wordpilot.engine.text.secrets.wording import GRAMMAR

STREETS = (
    "street|st|road|rd|avenue|ave|av|lane|ln|boulevard|blvd|crescent|cres|terrace|hwy|mews|drive|dr"
    "|way|court|ct|place|pl|square|sq|close|gardens|gdns|grove|highway|parkway|pkwy|circle|cir|row"
    "|trail|walk|hill|park|parade|green|loop|house|view|rise|heights|plaza|wharf|quay|cottages?"
    "|farm|mansions|villas|alley|ridge|hollow|meadows?|vale|croft|esplanade|broadway|marg|nagar"
)
_FLATS_AND_BOXES = (
    r"flat|apt\.?|apartment|suite|postfach|private[ ]bag"
    r"|(?:p\.?[ ]?o\.?[ ]?|post[ ]office[ ]|\d,?[ ])box"
)
_BEFORE_NAME = (
    r"rue|chemin|allée|impasse|quai|calle|carrer|carrera|avenida|avda\.|paseo|plaza|rua|travessa"
    r"|viale|piazza|corso|(?-i:Via)|ul\.|ulica|jalan|ул\.|улица|проспект"
)
_ENDINGS = (
    r"stra(?:ß|ss)e|str\.|weg|platz|gasse|allee|straat|laan|gracht|plein|gatan?|vägen|gade|vej"
    r"|veien|katu|tie|kuja|utca|sokak|caddesi"
)
# "A 2 hour drive" and "3 different ways" are no streets.
_MEASURES = (
    r"(?:second|min|minute|hour|hr|day|week|month|year|mile|km|metre|meter|foot|yard|bed|bedroom"
    r"|star|point|time|cup|spoon)s?|feet|am|pm|percent|people|different"
)
_DATES = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?|september"
    "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_NAME = r"\b\p{Lu}[\p{L}'’-]{0,30}(?![\p{L}'’-])"
_WORD = rf"(?!(?i:{GRAMMAR}|{_MEASURES})\b)\p{{L}}[\p{{L}}'’-]{{0,30}}+"
_HOUSE = r"\d{1,5}+[a-zA-Z]?(?:[-/]\d{1,5}+[a-zA-Z]?)?"
_PLACE = rf"(?:{_NAME}|\#?\d\w{{0,8}}+(?:-\d++)?)"
_SHORT_LINE = r",?\r?\n[\w'’ -]{1,30}+(?=[,\r\n]|$)"
_TOWNS = rf"""(?:
    (?:\.?,?[ ]?\r?\n|\.?,[ ]|[ ](?:(?:in|near|upon|on|de|am)[ ](?:the[ ]\w++[ ]of[ ])?)?){_PLACE}
  | {_SHORT_LINE}
){{0,12}}+"""
# Without capitals, nothing tells a town from the rest of the sentence.
_SMALL_TOWNS = rf"(?:\.?,?[ ][\w'’-]{{1,30}}+|{_SHORT_LINE}){{0,6}}+"
_POSTCODE = r"""
    (?<=\b[A-Z]{2}[ ])\d{5}(?:-\d{4})?\b | (?<=\b(?:NSW|VIC|QLD|TAS|ACT)[ ])\d{4}\b
  | (?i:(?<=\b[a-z]{1,2})\d[a-z\d]?[ ]\d(?!st|nd|rd|th|am|pm)[a-z]{2})\b
  | (?i:(?<=\b[a-z])\d[a-z][ ]\d[a-z]\d)\b
"""
_FROM_A_NUMBER = rf"""(?=\d)(?<!\d)(?:
    (?<![\w$£€]|\d[.,:])(?:
        # A number and a name, then a kind of street. The house may have a name too.
        (?<=(?P<lead>(?:{_NAME}[ ]){{1,3}}{_NAME},[ ]))?
        {_HOUSE},?[ ](?:\d++\w\w[ ]|(?:{_NAME}\.?[ ](?:\d++\w\w[ ])?){{1,5}}?)
        (?=\p{{Lu}})(?i:{STREETS})\b{_TOWNS}
      | {_HOUSE},?[ ](?:\d++\w\w[ ]|{_WORD}\.?[ ]){{1,3}}?(?i:{STREETS})\b{_SMALL_TOWNS}
        # With capitals, a town after it tells as well.
      | (?!(?:19|20)\d\d,){_HOUSE},?[ ](?!(?i:{_DATES})\b){_NAME}(?:\.?[ ]{_NAME}){{0,3}}
        (?=,\s\p{{Lu}}|\n\p{{Lu}}){_TOWNS}
      | (?<=(?P<lead>\b(?i:{_FLATS_AND_BOXES})[ ]\#?))
        {_HOUSE}{_SMALL_TOWNS}{_TOWNS}
        # Other languages put the kind of street first, or the number last.
      | {_HOUSE},?[ ](?i:{_BEFORE_NAME}|(?:avenue|boulevard|place)[ ]d[eu]s?)
        [ ][^,.\n]{{1,40}}+{_TOWNS}
      | (?<=(?P<lead>
            \b(?i:{_BEFORE_NAME})(?:[ ][\p{{L}}'’-]{{1,30}}){{1,4}},?[ ]
          | (?:{_NAME}[ ](?=\p{{Lu}})[\p{{L}}-]{{0,30}}|\b[\p{{L}}-]{{2,30}})(?i:{_ENDINGS})[ ]
          | (?:{_NAME}[ ]){{1,3}}(?:Street|Road|Avenue|Lane)[ ]
        )){_HOUSE}{_TOWNS}
      | (?={_HOUSE},?\s\d{{4,5}}[ ]\p{{Lu}})(?<=(?P<lead>(?:{_NAME}[ ]){{1,3}})){_HOUSE}{_TOWNS}
    )
  | (?:{_POSTCODE})(?<=(?P<lead>
        (?:{_NAME},?\s|\b\d{{1,5}}(?:[ ]\w{{1,30}}){{1,3}},[ ]|\b\w{{1,30}},[ ]){{0,4}}
        \b\w{{2,5}}[ ][\w-]{{3,10}}
    )){_TOWNS}
    # A card or account number in groups, some of which may be letters.
  | (?:(?<=(?P<lead>\b[A-Z]{{2}}))\d\d|\b\d{{4}})(?:[ -][A-Z\d]{{4}}){{2,7}}\b
)"""
_WITHOUT_NUMBER = rf"""
    ,(?=\s\p{{Lu}})(?<=(?P<lead>(?:{_NAME}[ ]){{1,3}}(?=\p{{Lu}})(?i:{STREETS})),)\s{_NAME}{_TOWNS}
"""
_SPELLED_MAIL = r"""
    (?:at|AT)(?<=[ \[(]..)[\])]?[ ](?!www)\w{1,40}+
    (?:(?:[ ][\[(]?(?i:dot)[\])]?[ ]|\.(?=[a-z]{2}))\w++){1,5}
"""
_BEFORE_AT = r"\b\w{1,40}(?:[ ][\[(]?(?i:dot)[\])]?[ ]\w{1,40}){0,3}[ ][\[(]?"
_PATTERNS = [
    regex.compile(source, regex.VERBOSE)
    for source in (
        _FROM_A_NUMBER,
        _WITHOUT_NUMBER,
        rf"(?P<rest>{_SPELLED_MAIL})(?<=(?P<lead>{_BEFORE_AT})(?P=rest))",
    )
]


def addresses(text: str) -> Iterator[tuple[int, int]]:
    for pattern in _PATTERNS:
        for found in pattern.finditer(text):
            yield found.start("lead" if found["lead"] else 0), found.end()
