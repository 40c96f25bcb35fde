"""A text field and an advisor in memory, to try `Writing` with no window and no engine."""

from collections import Counter
from itertools import takewhile

from wordpilot.engine import Kind, Suggestion
from wordpilot.engine.text.edits import Edit, Surroundings
from wordpilot.engine.text.secrets import GAP
from wordpilot.engine.writing.field import Change
from wordpilot.engine.writing.writing import Options, Writing


class Notebook:
    """An `Advisor` that keeps the lessons that stand, and leaves each request for the test."""

    def __init__(self):
        self.lessons, self.declined, self.requests = [], [], []

    def request(self, request, answer):
        self.requests.append((request, answer))

    def learn(self, lesson):
        if lesson.instead_of:
            self.lessons.remove(lesson.instead_of)
        if lesson.text:
            self.lessons.append(lesson.text)
        if lesson.declined:
            self.declined.append(lesson.declined)

    @property
    def words(self):
        chunks = " ".join(self.lessons).replace(GAP, " ").split()
        return Counter(word for chunk in chunks if (word := chunk.strip(".,")))


class Page:
    """A `Field` with its writer. `owners` has "w" for each character that the writer wrote."""

    def __init__(self, **options):
        self.text = self.owners = ""
        self.position = self._end = 0
        self._done, self._undone = [], []
        self.notebook = Notebook()
        self.writing = Writing(self, self.notebook)
        self.writing.options = Options(**{"learns": True} | options)

    @property
    def surroundings(self):
        before, after = self.text[: self.position], self.text[self._end :]
        return Surroundings(before, after, has_selection=self.position != self._end)

    def units(self, text):
        return len(text)

    def read(self, start, end):
        return self.text[max(0, start) : max(0, end)]

    def apply(self, edit, *, is_own):
        start, end = self.position - edit.delete_before, self._end + edit.delete_after
        if edit.insert or start < end:
            self._done.append((self.text, self.owners))
            self._undone.clear()
            owners = ("w" if is_own else "-") * len(edit.insert)
            self.text = self.text[:start] + edit.insert + self.text[end:]
            self.owners = self.owners[:start] + owners + self.owners[end:]
            self._report(Change(start, end - start, len(edit.insert), is_own), by_undo=False)
        return True

    def select(self, start, end=None):
        self.position, self._end = start, start if end is None else end
        self.writing.moved()

    def select_text(self, part):
        self.select(start := self.text.index(part), start + len(part))

    def type(self, keys):
        for key in keys:
            if not self.writing.type(key):
                self.apply(Edit(0, key), is_own=True)

    def paste(self, text):
        self.apply(Edit(0, text), is_own=False)

    def pick(self, word, kind=Kind.WORD):
        self.writing.insert(Suggestion(word, kind))

    def backspace(self, times=1):
        for _ in range(times):
            self.apply(Edit(int(0 < self.position == self._end), ""), is_own=False)

    def undo(self):
        self._travel(self._done, self._undone)

    def redo(self):
        self._travel(self._undone, self._done)

    def pause(self):
        self.writing.learner.learn_sentences()

    def finish(self, *, is_whole=False):
        """Give the words that were learned."""
        self.writing.finish(is_whole=is_whole)
        return self.notebook.words

    def _travel(self, source, target):
        if source:
            target.append((old := self.text, self.owners))
            self.text, self.owners = source.pop()
            start = _shared(old, self.text)
            kept = start + _shared(old[start:][::-1], self.text[start:][::-1])
            self._report(Change(start, len(old) - kept, len(self.text) - kept), by_undo=True)

    def _report(self, change, *, by_undo):
        self.position = self._end = change.start + change.added
        self.writing.changed(change, len(self._done), by_undo=by_undo)
        self.writing.moved()


def _shared(one, other):
    """Count the characters that both begin with."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))
