"""Find in a text whatever must not be learned: passwords, numbers and addresses."""

from collections.abc import Iterator

import regex

from wordpilot.engine.text.words import UNKNOWN, WORD, is_ideograph, is_word

# Stands for text that is left out. Like any code, it is read as an unknown token.
GAP = "x0"

_PASSWORD_CUE = regex.compile(
    r"""(?i:\b(?:
        pass(?:word|phrase|code|key|wd)s? | pwd? | passwort | kennwort | salasana\w* | парол\w+
      | (?:wi-?fi|wpa2?|network|secret|api|licen[cs]e|recovery|access|door|alarm|pin)
        [ ](?:keys?|codes?|token|phrase|number)
      | (?:security|secret)[ ]answer | (?:pass|pin|login|user(?:name)?)(?=\**[ ]?[:=]|[ ]is\b)
    )\b) | \bPINs?\b""",
    regex.VERBOSE,
)
# The sentence round a cue, and the next line if the cue introduces it.
_BEFORE_CUE = regex.compile(r"(?r)(?=\S)(?:(?![.!?]\s).){0,200}")
_AFTER_CUE = regex.compile(r"(?:(?![.!?](?:\s|$)).){0,200}(?:(?<=: ?)\n\s{0,4}.{0,60})?")
# Further down, a word that is alone on its line may be a cell in a column of passwords.
_COLUMN_CHARACTERS = 600
_LONE_WORD = regex.compile(r"^ *\S+ *$", regex.M)

_NAME = r"\p{Lu}[\p{L}'’-]{0,30}+"
_PLAIN_STREETS = "street|st|road|rd|avenue|ave|lane|ln|boulevard|blvd|crescent|terrace|hwy|mews"
_OTHER_STREETS = (
    "drive|dr|way|court|ct|place|pl|square|sq|close|gardens|grove|highway|parkway|circle|row|trail"
    "|walk|hill|park|parade|green|loop|house|view|rise|heights|plaza"
)
_MONTHS = "Jan|Feb|Mar(?:ch)?\\b|Apr|May\\b|June?\\b|July?\\b|Aug|Sept?|Oct|Nov|Dec"
_TOWNS = rf"(?:(?:\.?,? ?\n|\.?, | ){_NAME}){{0,8}}"
_POSTCODE = r"[A-Z]{2} \d{5}(?:-\d{4})?|(?i:[a-z]{1,2}\d[a-z\d]? \d[a-z]{2}|[a-z]\d[a-z] \d[a-z]\d)"
_ADDRESSES = regex.compile(
    rf"""\b(?:
        # A number and a name, then a kind of street or a comma.
        \d{{1,5}}[a-zA-Z]?(?<!(?:19|20)\d\d(?=,)),?[ ](?!{_MONTHS})(?:\d+\w\w[ ])?
        {_NAME}(?:\.?[ ]{_NAME}){{0,3}}?
        (?:[ ](?i:{_PLAIN_STREETS}|{_OTHER_STREETS})\b | (?=,\s\p{{Lu}}) | (?=\n\p{{Lu}}))
        (?-x:{_TOWNS})
        # Without capitals, only the plainest kinds of street tell.
      | \d{{1,5}}[a-z]?,?[ ](?:\w{{1,30}}+[ ]){{1,2}}(?i:{_PLAIN_STREETS})\b\.?(?:,[ ]?\w+){{0,3}}
      | (?i:p\.?[ ]?o\.?[ ]box[ ]\d+|\d{{1,5}},?[ ](?:rue|calle)[ ][^,.\n]+|ул(?:\.|ица)[ ][^.\n]+)
        (?-x:{_TOWNS})
        # A street in one word, then its number. To look ahead for that spares most words the test.
      | (?=\p{{L}}++\.?[ ]\d)
        (?i:\p{{L}}{{0,30}}(?:stra(?:ß|ss)e|str\.|weg|platz|gasse|allee|katu|tie|kuja))[ ]\d+\w?
        (?:,?\s\d{{5}})?(?-x:{_TOWNS})
      | (?:{_NAME},?\s){{0,3}}(?-x:{_POSTCODE})\b
        # A card or account number in groups, some of which may be letters.
      | (?:[A-Z]{{2}}\d\d|\d{{4}})(?:[ -][A-Z\d]{{4}}){{2,7}}\b
        # An e-mail address that is spelled out.
      | \w{{1,40}}+(?=[ ][\[(ad])(?:[ ]dot[ ]\w{{1,40}}){{0,3}}[ ][\[(]?at[\])]?[ ]
        \w{{1,40}}(?:(?:[ ][\[(]?dot[\])]?[ ]|\.(?=[a-z]{{2}}))\w+)+
    )""",
    regex.VERBOSE,
)
# Words with ordinary punctuation round them. Any other mix of signs may be a password.
_PLAIN = regex.compile(
    r"[\p{Ps}\p{Quotation_Mark}¿¡*_—–…]*+"
    rf"(?:(?:{WORD.pattern})(?:(?:—|–|--|…|\.\.\.|/)(?:{WORD.pattern})){{0,2}})?"
    r"[\p{Pe}\p{Quotation_Mark}\p{Term}*_—–…\p{So}\p{Sk}\u200d\ufe0f-]*+",
    regex.V1,
)
_SCRAMBLED = regex.compile(
    r"(?=.{8}).*\p{Ll}\p{Lu}.*\p{Ll}\p{Lu}|(?i:[b-df-hj-np-tv-xz]{7,}$)|.*-.*-"
)


def secret_passages(text: str) -> Iterator[tuple[int, int]]:
    """Yield the spans that are secret as a whole, however plain their words are."""
    yield from (address.span() for address in _ADDRESSES.finditer(text))
    for cue in _PASSWORD_CUE.finditer(text):
        before, after = _BEFORE_CUE.match(text, 0, cue.start()), _AFTER_CUE.match(text, cue.end())
        yield (before or cue).start(), (after or cue).end()
        column = _LONE_WORD.finditer(text, cue.end(), cue.end() + _COLUMN_CHARACTERS)
        yield from (cell.span() for cell in column)


def without_secrets(text: str) -> str:
    parts, done = [], 0
    for start, end in sorted(secret_passages(text)):
        parts.append(text[done:start])
        done = max(done, end)
    # Inside a word, the gap spoils the rest of it too.
    return GAP.join([*parts, text[done:]])


def safe_tokens(chunk: str, tokens: list[str]) -> list[str]:
    """Give a chunk's tokens if it is only words and punctuation, and otherwise placeholders."""
    if _PLAIN.fullmatch(chunk):
        return tokens
    if not chunk.isascii() and any(map(is_ideograph, tokens)):
        # In a script without spaces the chunk is a sentence, whose other letters may be a code.
        return [token if is_ideograph(token) or not is_word(token) else UNKNOWN for token in tokens]
    kinds = [token for token in tokens if token.startswith("<")]
    return kinds if kinds and not any(map(is_word, tokens)) else [UNKNOWN, *kinds[-1:]]


def looks_scrambled(word: str) -> bool:
    """Tell whether an unknown word is likelier a password: "xKqPzLmw", "blue-walrus-piano"."""
    return _SCRAMBLED.match(word) is not None
