"""Tell a secret by its shape, in a stretch of text without white space."""

import regex

from wordpilot.engine.text.words import UNKNOWN, WORD, is_ideograph, is_word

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


def safe_tokens(chunk: str, tokens: list[str]) -> list[str]:
    """Give a chunk's tokens if it is only words and punctuation, and otherwise placeholders."""
    if (chunk.isascii() and chunk.rstrip(".,").isalpha()) or _PLAIN.fullmatch(chunk):
        return tokens
    if not chunk.isascii() and any(map(is_ideograph, tokens)):
        # In a script without spaces the chunk is a sentence, whose other letters may be a code.
        return [token if is_ideograph(token) or not is_word(token) else UNKNOWN for token in tokens]
    kinds = [token for token in tokens if token.startswith("<")]
    return kinds if kinds and not any(map(is_word, tokens)) else [UNKNOWN, *kinds[-1:]]


def looks_scrambled(word: str) -> bool:
    """Tell whether an unknown word is likelier a password: "xKqPzLmw", "blue-walrus-piano"."""
    return _SCRAMBLED.match(word) is not None
