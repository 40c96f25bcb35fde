"""Programs in memory, each with a session and its engine."""

from collections import deque

from wordpilot.desktop.bearings import Caret, Landing
from wordpilot.desktop.session import Session
from wordpilot.engine.service.advisor import Answer
from wordpilot.engine.text.edits import Edit, Surroundings
from wordpilot.engine.writing.writing import Options


class Program:
    def __init__(self, assistant, *, reports=True, text="", **options):
        self.text, self.cursor = text, len(text)
        self.choices, self.lessons, self.asked, self.deleted = [], [], [], []
        self.lags = self.trims = False
        self._reported = None
        self.now = 0.0
        self._assistant, self.reports, self._inbox = assistant, reports, deque()
        self.session = Session(self, self, clock=lambda: self.now)
        self.session.options = Options(**options)

    @property
    def words(self):
        return [choice.caption for choice in self.choices]

    def apply(self, edit):
        self._inbox.append((edit, True))

    def can_hold(self):
        return False

    def show(self, choices):
        self.choices = choices

    def request(self, request, answer):
        self.asked.append(request.text)
        answer(Answer(self._assistant.suggest(request.text, request.count, request.phrases)))

    def learn(self, lesson):
        self.lessons.append(lesson.text)

    def type(self, keys):
        for key in keys:
            if not (self.session.backspace() if key == "\b" else self.session.type(key)):
                self.take_key(Edit(1, "") if key == "\b" else Edit(0, key))
            self._pass_time()

    def take_key(self, edit):
        self._inbox.append((edit, False))

    def pick(self, word):
        assert self.session.pick(self.words.index(word))
        self._pass_time()

    def click(self, cursor):
        self.catch_up()
        self.now += 1
        self.cursor = cursor
        self.report()

    def move(self, steps):
        """Press an arrow key."""
        self.session.leave(Landing.ANYWHERE)
        self.catch_up()
        self.click(min(max(0, self.cursor + steps), len(self.text)))

    def report(self):
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        caret = Caret(8 * len(before.rpartition("\n")[2]), 16 * before.count("\n"), 0, 16)
        if self.reports:
            before = before.rstrip(" ") if self.trims and not after else before
            around = Surroundings(before.rpartition("\n")[2], after.partition("\n")[0])
            if around != self._reported:  # IBus passes on only what has changed.
                self._reported = around
                self.session.report(around)
        if caret != getattr(self, "_caret", None):
            self._caret = caret
            self.session.caret_moved(caret)

    def catch_up(self):
        while self._inbox:
            edit, is_ours = self._inbox.popleft()
            start, end = max(0, self.cursor - edit.delete_before), self.cursor + edit.delete_after
            if is_ours and start < end:
                self.deleted.append((self.text[:start], self.text[start:end]))
            self.text = self.text[:start] + edit.insert + self.text[end:]
            self.cursor = start + len(edit.insert)
            self.report()

    def _pass_time(self):
        if not self.lags:
            self.catch_up()
        self.now += 0.01 if self.lags else 0.2


class Browser(Program):
    """It gives no reports, deletes nothing, and shows pre-edit, which it keeps at a click."""

    def __init__(self, assistant, **manner):
        self.held = ""
        super().__init__(assistant, reports=False, **manner)
        self.report()

    @property
    def seen(self):
        return self.text[: self.cursor] + self.held + self.text[self.cursor :]

    def apply(self, edit):
        assert edit == Edit(0, edit.insert)
        self.held = ""
        super().apply(edit)

    def can_hold(self):
        return True

    def hold(self, text):
        self.held = text

    def take_key(self, edit):
        assert not self.held, "a page ignores the keys that it gets during pre-edit"
        super().take_key(edit)

    def click(self, cursor):
        if self.held:
            self.apply(Edit(0, self.held))
            self.session.let_go()
            self.session.leave()
        super().click(cursor)
