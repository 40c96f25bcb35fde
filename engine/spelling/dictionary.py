"""The English dictionary, which knows many words that the tables lack."""

from collections.abc import Container, Iterable, Iterator
from importlib.resources import files

from wordpilot.engine.text.words import fold, is_word

# Other languages share short words with English, but they make up under two thirds of a text.
_ENGLISH_SHARE = 0.75


def english_bands() -> Iterator[list[str]]:
    """Yield the words, in their usual case, in bands from the commonest to the rarest."""
    text = files("wordpilot.models").joinpath("dictionary.txt").read_text(encoding="utf-8")
    return map(str.split, text.splitlines())


def english_words() -> set[str]:
    """Give them all in lower case. They take 15 MB, so no copy is kept here."""
    return {word.lower() for band in english_bands() for word in band}


def looks_english(
    uses: Iterable[tuple[str, float]],
    share: float = _ENGLISH_SHARE,
    known: Container[str] | None = None,
) -> bool:
    """Judge a text by its tokens, each with its uses. For many texts, pass `english_words()`."""
    words = [(fold(token).removesuffix("'s"), use) for token, use in uses if is_word(token)]
    if known is None:
        asked = {word for word, _ in words}
        known = set().union(*(asked.intersection(map(str.lower, band)) for band in english_bands()))
    english = sum(use for word, use in words if word in known)
    return english >= share * sum(use for _, use in words)
