"""Find what is wrong in finished text, and what may have been meant."""

from collections.abc import Iterator

from wordpilot.engine.base.progress import Progress
from wordpilot.engine.predict.predictor import Predictor
from wordpilot.engine.proofread.doubts import doubtful_words
from wordpilot.engine.proofread.finding import Fault, Finding
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.context import split_compound, window_start
from wordpilot.engine.text.words import fold


class Proofreader:
    def __init__(self, lexicon: Lexicon, predictor: Predictor) -> None:
        self._lexicon, self._predictor = lexicon, predictor

    def check(self, text: str, progress: Progress | None) -> list[Finding]:
        return [found for found in self.steps(text, 0, len(text)) if found]

    def steps(self, text: str, start: int, end: int) -> Iterator[Finding | None]:
        for first, last in self.doubts(text):
            if start <= first < end:
                found = self.corrections(text[:first], text[first:last], 5)
                yield Finding(first, last, found, Fault.MISSPELLING)
                yield None

    def interrupt(self) -> None:
        """End the step that is running."""

    def doubts(self, text: str) -> list[tuple[int, int]]:
        self._predictor.catch_up()
        vouched = self._predictor.mixer.topic_source or ()
        found = doubtful_words(text, self._lexicon, self._predictor.history.usage)
        return [(start, end) for start, end in found if fold(text[start:end]) not in vouched]

    def corrections(self, before: str, word: str, count: int) -> list[str]:
        head, last_part = split_compound(word)
        if head and not self.doubts(head):
            parts = self.corrections(f"{before}{head[:-1]} ", last_part, count)
            return [head + part for part in parts]
        self._predictor.catch_up()
        return self._predictor.imagine(before[window_start(len(before)) :], word).corrections(
            word, count
        )
