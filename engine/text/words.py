"""The one definition of a word, shared by training, prediction, picks and the counter.

Nothing here looks across white space, so text may be cut there and handled in pieces.
"""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence

import regex

SENTENCE_START = "<s>"
UNKNOWN = "<unk>"
ADDRESS = "<address>"
OPENING_QUOTE = "“"
CLOSING_QUOTE = "”"

APOSTROPHES = "'’"
HYPHENS = "-‐‑"
AFTER_EVERY_LETTER = "\U0010ffff"
# Nobody picks a longer word: it is a key held down, or data.
LONGEST_WORD = 64

# Scripts that are written without spaces count one word for each character.
_IDEOGRAPH = r"[\p{Han}\p{Hiragana}\p{Katakana}&&\p{L}]"
_LETTER = rf"[\p{{L}}--{_IDEOGRAPH}]"
# Accents, soft hyphens and joiners belong to the letter before them.
_ATTACHED = r"\p{M}\u00ad\u200c\u200d"
_LETTERS = rf"{_LETTER}[{_LETTER}{_ATTACHED}]*+"
# Text from the web has zero-width spaces and marks of direction inside its words. In scripts that
# have no case, such as Thai and Persian, they and the joiners mean something.
_INVISIBLE = r"(?<=\p{Cased}\p{M}{0,4})\p{Default_Ignorable_Code_Point}++"
_MIDDLE_DOT = r"·(?<=[lL]·)(?=[lL])"  # as in Catalan "col·legi"
_JOINER = rf"(?:[{APOSTROPHES}\{HYPHENS}]|{_MIDDLE_DOT}|(?=\p{{Cf}}){_INVISIBLE}(?=\p{{Cased}}))"
_ALPHANUMERIC = rf"[{_LETTER}\p{{N}}][{_LETTER}\p{{N}}{_ATTACHED}]*+"
# Alone, \X counts back through a whole row of flags for each of them.
_CHARACTER = r"(?:\p{Regional_Indicator}{2}(?=\p{Regional_Indicator})|\X)"

WORD = regex.compile(rf"{_LETTERS}(?:{_JOINER}{_LETTERS})*+|{_IDEOGRAPH}\p{{M}}*", regex.V1)

_PIECE = regex.compile(
    rf"""
    (?P<address>
        (?: [a-zA-Z]{{2,12}}:[/\\] | [A-Z]:\\ | (?i:https?:|mailto:|www\.)
          | (?:[a-zA-Z0-9-]{{1,63}}\.){{1,6}}[a-z]{{2,12}}[/:](?!\s)
          | (?<![^\s("'`])(?:[~.]{{0,2}}/|--?(?=[a-zA-Z]))
          | [@\#](?=\w)
        )(?:\S*[^\s.,;:!?"'”’)\]])?
    )
  | (?P<run>
        {_ALPHANUMERIC}(?:(?:{_JOINER}|[.@&+=\\]|[_*]++|(?<=\d)[:,/](?=\d)){_ALPHANUMERIC})*+@?
      | {_IDEOGRAPH}\p{{M}}*
    )
  | (?P<mark>\.{{2,}}|[!?]+|-{{2,}}|[:;]-?[()DP]+(?!\w)|(?=\S){_CHARACTER})
    """,
    regex.V1 | regex.VERBOSE,
)
# Greek asks its questions with a semicolon.
_SENTENCE_END = regex.compile(
    r"""(?:(?<!\.)\.|(?!\.)\p{Sentence_Terminal}|(?<=\p{Greek}\p{Greek}\p{M}?)[;\u037e])"""
    r"""["'”’»“«)\]]*$"""
)
# A full stop after these seldom ends a sentence.
_INITIALS = regex.compile(r"(?<![\w.'’])(?:(?!I)\p{Lu}|(?![aApP]\.[mM])\p{L}(?:\.\p{L}){1,4})\.$")
_BEFORE_STOP = regex.compile(r"(?<![\w.'’])(?:\p{L}[\p{L}\p{M}]*+|\d\d?)(?=\.$)")
# The short words of French, Italian and Catalan that lose their vowel before another.
_ELISION = regex.compile(
    r"(?i)(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|(?:a|co|da|de|ne|su|que)ll|(?:nessu|u)n|quest)"
    rf"[{APOSTROPHES}](?=$|[aàâeéèêhiíîïoóòôœuúy])"
)
_NUMBER_KINDS = regex.compile(
    r"(?P<one>1)|(?P<year>(?:19|20)\d\d)|(?P<ordinal>\d+(?:st|nd|rd|th))"
    r"|(?P<time>\d\d?(?::\d\d|(?::\d\d)?[ap]m))|(?P<number>\d[\d.,/-]*)"
)
_INITIALISM = regex.compile(r"\p{L}(?:\.\p{L}){1,4}")
_QUOTE = regex.compile(r"\p{Quotation_Mark}")
_EMOJI = regex.compile(r"[:;].|\p{So}")
_ACCENTS = regex.compile(r"[\u0300-\u036f]")
_CLITIC = regex.compile(r"(?i)'(?:s|d|ll|ve|re)?$")
_STRETCHED = re.compile(r"(.)\1\1+")
# Latin letters and common punctuation are each a character of their own.
_MAY_JOIN = re.compile("[^\0-\u02ff\u2010-\u2027]")
_GRAPHEME = regex.compile(_CHARACTER)
_IDEOGRAPHS = regex.compile(rf"{_IDEOGRAPH}++", regex.V1)
_ADDRESS_SIGN = re.compile(r"[-:/@#]|(?i:www\.)")
_UNSEEN = regex.compile(_INVISIBLE)
_STANDARD = str.maketrans("’‐‑", "'--", "\u00ad") | {
    ord(ligature): unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆĲĳ"
}


def standard(word: str) -> str:
    """Give composed accents, plain marks and letters, and nothing invisible; keep the case."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _UNSEEN.sub("", word).translate(_STANDARD))


def visible_parts(word: str) -> list[str]:
    """Split at invisible characters, which may stand between two words as well as inside one."""
    return [part for part in _UNSEEN.split(word) if part]


def fold(word: str) -> str:
    """Give the spelling under which a word is counted and compared."""
    return word.lower() if word.isascii() else lower(standard(word))


def lower(text: str) -> str:
    """Python's own would turn "İ" into two characters: "i" and a second dot."""
    return text.replace("İ", "i").lower()


def bare(word: str) -> str:
    """Fold, and drop what a hurried typist leaves out: apostrophes and accents."""
    word = fold(word).replace("'", "")
    if word.isascii():
        return word
    return _ACCENTS.sub("", unicodedata.normalize("NFD", word)).replace("ς", "σ")


def unstretched(word: str) -> set[str]:
    """Give what a word with drawn-out letters may stand for: "sooo" gives "so" and "soo"."""
    if not _STRETCHED.search(word):
        return set()
    return {_STRETCHED.sub(r"\1", word), _STRETCHED.sub(r"\1\1", word)}


def stems(word: str) -> list[str]:
    """Split a compound, and drop clitics such as "'s" and "l'": "ex-chef's" gives "ex", "chef"."""
    return split_elision(_CLITIC.sub("", word))[1].split("-") if "'" in word else word.split("-")


def split_elision(word: str) -> tuple[str, str]:
    """Part an elided word from the one that it leans on: "l'éco" gives "l'" and "éco"."""
    cut = elided.end() if (elided := _ELISION.match(word)) else 0
    return word[:cut], word[cut:]


def is_word(token: str) -> bool:
    """Tell a token that is a word from one that only gives context."""
    return token[0].isalpha()


def is_ideograph(word: str) -> bool:
    """Tell whether the word is a single character of a script written without spaces."""
    return not word.isascii() and regex.match(_IDEOGRAPH, word, regex.V1) is not None


def pieces(text: str) -> Iterator[regex.Match[str]]:
    """Find each "address", each "run" of letters or digits, and each other "mark"."""
    return _PIECE.finditer(text)


def count_words(text: str) -> int:
    """Count words, numbers and addresses."""
    chunks = text.split()
    others = [chunk for chunk in chunks if not (chunk.isascii() and chunk.rstrip(".,").isalnum())]
    return len(chunks) - len(others) + sum(map(_count_pieces, others))


def _count_pieces(chunk: str) -> int:
    # A paragraph of Chinese is one chunk, and to match each of its characters is slow.
    if len(chunk) > LONGEST_WORD and not _ADDRESS_SIGN.search(chunk):
        runs = _IDEOGRAPHS.split(chunk)
        if len(runs) > 1:
            others = (run for run in runs if any(map(str.isalnum, run)))
            return len(chunk) - sum(map(len, runs)) + sum(map(_count_pieces, others))
    return sum(
        piece.lastgroup != "mark" and any(map(str.isalnum, piece[0])) for piece in pieces(chunk)
    )


def characters(text: str) -> Sequence[str]:
    """Split into characters as a reader sees them: an accented letter or an emoji is one."""
    return text if text.isascii() or not _MAY_JOIN.search(text) else _GRAPHEME.findall(text)


def tokenize(text: str, abbreviations: Container[str] = ()) -> list[str]:
    """Split text into words, in their own case, and symbols for everything else."""
    tokens: list[str] = []
    for number, line in enumerate(text.replace("\u2029", "\n").split("\n")):
        if number:
            tokens.append(SENTENCE_START)
        for chunk in line.split():
            tokens += tokenize_chunk(chunk, abbreviations)
    return tokens


def tokenize_chunk(chunk: str, abbreviations: Container[str] = ()) -> list[str]:
    """Tokenize a stretch of text that holds no white space."""
    if chunk.isascii():
        if chunk.isalpha():
            return [chunk]
        # Most of the rest are a word and a comma or a full stop.
        if (word := chunk[:-1]).isalpha():
            if chunk[-1] == ",":
                return [word, ","]
            if chunk[-1] == "." and len(word) > len("www") and word.lower() not in abbreviations:
                return [word, ".", SENTENCE_START]
    tokens: list[str] = []
    opening = chunk[:1] != "»" or chunk[1:2].isalnum()  # French sets a closing one apart
    for piece in pieces(chunk):
        if piece.lastgroup == "mark":
            token = _mark_token(piece[0], opening=opening)
            if token and [token] != tokens[-1:]:
                tokens.append(token)
            opening = token in (OPENING_QUOTE, "(", "[", "¿", "¡", "—", "")
        else:
            tokens.append(_run_token(piece[0]) if piece.lastgroup == "run" else ADDRESS)
            opening = False
    if _SENTENCE_END.search(chunk) and not (
        _INITIALS.search(chunk) or ends_in_abbreviation(chunk, abbreviations)
    ):
        tokens.append(SENTENCE_START)
    return tokens


def ends_in_abbreviation(chunk: str, abbreviations: Container[str]) -> bool:
    return (word := _BEFORE_STOP.search(chunk)) is not None and word[0].lower() in abbreviations


def ends_sentence(chunk: str, abbreviations: Container[str]) -> bool:
    """Tell whether a stretch of text without white space is the last of its sentence."""
    return SENTENCE_START in tokenize_chunk(chunk, abbreviations)


def _run_token(run: str) -> str:
    if WORD.fullmatch(run):
        return standard(run)
    if number := _NUMBER_KINDS.fullmatch(run.lower()):
        return f"<{number.lastgroup}>"
    if _INITIALISM.fullmatch(run):
        return f"<{run.lower()}>"
    return ADDRESS if "." in run or "@" in run else UNKNOWN


def _mark_token(mark: str, *, opening: bool) -> str:
    if _QUOTE.match(mark):
        return OPENING_QUOTE if opening else CLOSING_QUOTE
    if _EMOJI.match(mark):
        return "<emoji>"
    if mark.startswith(".."):
        return "…"
    if mark.startswith(("--", "–")):
        return "—"
    # Invisible characters say nothing about the next word.
    return mark[0] if mark[0].isprintable() and not mark[0].isalpha() else ""
