"""Whether a stored sentence may be offered. The writer's choices may have changed since."""

from functools import cache

from wordpilot.engine.language.harm import REACH
from wordpilot.engine.personal.routes import Saying
from wordpilot.engine.personal.usage import Usage
from wordpilot.engine.personal.vetting import Vetting
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.words import SENTENCE_START, fold, is_word, tokenize_chunk


class Screen:
    def __init__(self, lexicon: Lexicon, usage: Usage) -> None:
        self._pack, self._added = lexicon.pack, usage.choices.added
        self._vetting = vetting = Vetting(lexicon, usage)
        self._allows = cache(lambda token: vetting.allows(token, token, ""))

    def barred_to(self, saying: Saying) -> int:
        """Count the words that the writer must write before the rest may be offered."""
        if saying.is_kept and _has_secret(saying.text):
            return len(saying.text)
        barred, recent = 0, [SENTENCE_START]
        for number, chunk in enumerate(saying.text.split(" "), 1):
            for token in tokenize_chunk(chunk, self._pack.abbreviations):
                if is_word(token) and self._is_barred(token, recent, saying.is_kept):
                    barred = number
                recent.append(fold(token))
        return barred

    def _is_barred(self, token: str, recent: list[str], is_kept: bool) -> bool:
        """A message that the writer chose to keep may swear, as a word that they added may."""
        word, pack = fold(token), self._pack
        if word in self._added:
            return False
        if self._vetting.is_hidden(word) or self._vetting.is_forgotten(word):
            return True
        return not is_kept and (
            not self._allows(token)
            or pack.blocklist.blocks(word, recent[-1])
            or word.removesuffix("'s") in pack.harm.after(recent[-REACH:])
        )


def _has_secret(text: str) -> bool:
    # Its patterns are slow to compile.
    from wordpilot.engine.text.secrets import secret_passages

    return any(secret_passages(text))
