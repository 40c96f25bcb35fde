"""Which words may go on a chip."""

from wordpilot.engine.language import Language
from wordpilot.engine.personal.history import History
from wordpilot.engine.text.blocklist import Blocklist
from wordpilot.engine.text.case import names_in
from wordpilot.engine.text.context import Context
from wordpilot.engine.text.words import fold


class Gate:
    def __init__(self, language: Language, blocklist: Blocklist, history: History) -> None:
        self._language = language
        self._blocklist = blocklist
        self._history = history

    def allows(self, spelling: str, context: Context) -> bool:
        word, usage = fold(spelling), self._history.usage
        if word in usage.choices.added:
            return True
        if usage.choices.is_hidden(word) or self._blocklist.blocks(word, context.tokens[-1]):
            return False
        if word in self._language.misspellings:
            return False
        if word in self._language.model.vocabulary.ids or word in usage.ids:
            return True
        # Any other word comes from the dictionary, the document or the neural model.
        if usage.choices.is_forgotten(word):
            return False
        is_misspelled = self._language.is_misspelled
        return not is_misspelled(spelling) or not is_misspelled(
            spelling, spelling in names_in(context.text)
        )
