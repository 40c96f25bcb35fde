"""Write a sentence plainly, so that one pattern finds a cue however it was written."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from wordpilot.engine.text.secrets.other_languages import PASSWORD_IN_ONE_PIECE
from wordpilot.engine.text.words import lower, standard

# Words that carry grammar. No secret that is told in a sentence begins so, and no street's name.
GRAMMAR = (
    "a|an|the|this|that|these|those|my|your|his|her|its|our|their|i|you|he|she|it|we|they|to|of|in"
    "|on|at|by|for|from|with|about|as|into|and|or|but|so|if|not|no|is|are|was|were|be|been|has|have"
    "|had|will|would|can|what|which|who|how|when|where|why|very|too|more|most|all|some|any|here"
    "|there|out|up|down|off|also|only|each|every|either|other|than"
)

_RESPELLED = (
    "password passwords passphrase passcode credentials mnemonic memorable recovery security "
    "encryption combination username private secret maiden address"
).split()
_INITIALS, _ENDINGS = {cue[0] for cue in _RESPELLED}, {cue[-3:] for cue in _RESPELLED}
# Other words that are as near to those as a slip would be.
_NEIGHBOURS = re.compile(r"passport|paraphra|postcod|compil|remov|primat|severi|secrets|securel")
_SHORTEST, _LONGEST = 5, 14
_LONGEST_REMEMBERED, _MOST_REMEMBERED = 30, 1 << 16
_LONG = 8  # a word of so many letters may have two slips, after its first
# "Password" with signs for letters, in scripts that have no spaces, or as a picture.
_DISGUISED = re.compile(
    rf"p[a@4*][s$5*]{{1,3}}w[o0*]?r?d|{PASSWORD_IN_ONE_PIECE}|🔑|🔐", re.IGNORECASE
)
_PART = re.compile(
    r"[A-Z]{2,}+s?(?![a-z])|[A-Z]{1,9}(?=[A-Z][a-z])|[A-Z]?[^\W\d_A-Z]+|[A-Z]|\d+|\S"
)
_ACCENTED_WORD = re.compile(r"\b[A-Za-z]*+[^\W\d_A-Za-z][^\W\d_]*+")
_SIGNS = dict.fromkeys(":=>—–：", ":") | dict.fromkeys(",;|(", ",") | {s: s for s in "/?@"}
# These mean more as they are written than "pin" or a hyphen does.
_AS_WRITTEN = {"PIN": "password", "PINs": "passwords", "-": ":", "--": ":"}


def plainly(chunks: Iterable[str]) -> str:
    """Give the words of some chunks in lower case, with 0 for a number and only a few signs.

    Each has a space after it. "dbPasswrod=12" gives "db password : 0 ".
    """
    return "".join(map(_PLAIN_CHUNKS.__getitem__, chunks))


class _PlainChunks(dict[str, str]):
    """A cache that keeps no long chunk, and is read without a call into Python."""

    def __missing__(self, chunk: str) -> str:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        plain = _plain_chunk(chunk)
        if len(chunk) <= _LONGEST_REMEMBERED:
            self[chunk] = plain
        return plain


_PLAIN_CHUNKS = _PlainChunks()


def _plain_chunk(chunk: str) -> str:
    if not chunk.isascii():
        chunk = normalize("NFKC", standard(chunk))
        # Only English capitals part a name such as "dbPassword", so the others must not.
        chunk = _ACCENTED_WORD.sub(lambda word: lower(word[0]), chunk)
    elif (word := chunk.rstrip(".,")).isalpha() and (word.islower() or word.istitle()):
        return _respelled(word.lower()) + (" , " if chunk[-1] == "," else " ")
    if chunk in _AS_WRITTEN:
        return f"{_AS_WRITTEN[chunk]} "
    return "".join(map(_plain_part, _PART.findall(_DISGUISED.sub(_undisguised, chunk))))


def _undisguised(found: re.Match[str]) -> str:
    return found[0] if found[0].lower() == "password" else " password "


def _plain_part(part: str) -> str:
    if part.isalpha():
        return f"{_AS_WRITTEN.get(part) or _respelled(part.lower())} "
    if part.isdigit():
        return "0 "
    return f"{_SIGNS[part]} " if part in _SIGNS else ""


def _respelled(word: str) -> str:
    """Give the cue that a word is a misspelling of, or else the word."""
    if "passw" in word and word not in _RESPELLED:
        return "password"
    if not (_SHORTEST <= len(word) <= _LONGEST and (word[0] in _INITIALS or word[-3:] in _ENDINGS)):
        return word
    nearest = extractOne(word, _RESPELLED, scorer=OSA.distance, score_cutoff=2)
    if not nearest or _NEIGHBOURS.match(word):
        return word
    cue, slips, _ = nearest
    return cue if slips <= 1 or (len(cue) >= _LONG and cue[0] == word[0]) else word
