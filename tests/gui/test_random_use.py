"""Random keys, picks and commands in the real window, with the real engine."""

import pytest
from fuzzing import check_pick, fresh, runs
from hypothesis import event, given
from hypothesis import strategies as st
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from wordpilot.engine.base.messages import plural
from wordpilot.engine.documents import draftfile
from wordpilot.engine.text.words import count_words
from wordpilot.gui.controllers.draft import Draft

pytestmark = pytest.mark.fuzz

NONE, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
CONTROL = Qt.KeyboardModifier.ControlModifier
PARAGRAPH = "We saw 😀 the old ferry. " * 166
STARTS = [
    "|",
    "It is a beau|tiful day.",
    "Dear Zoe\u0308,\n\nthe cafe\u0301 👩\u200d💻 is o|pen 🇫🇮 (well-known).\n\n'Yes,'\u00a0I said.",
    "𝐀𝐁𝐂𝐃 😀 𝐀𝐁𝐂𝐃 👍🏽 𝐀|𝐁 😀😀 कि שלום x.org/a\n",
    # The editor holds this as two blocks, which meet at the cursor.
    f"{PARAGRAPH}We saw 😀 the old |{PARAGRAPH}",
    # The text that the engine is shown begins in the middle of an emoji.
    f"a{'😀' * 1200} {PARAGRAPH * 3}th|",
]
TYPED = [
    *("th", "wor", "Tomor", "recie", "don'", "dog-fr", "caf", "é", "e\u0301", "\u0301", "語"),
    *("😀", "👍🏽", "👩\u200d💻", " ", " ", ". ", ",", '"', "’", "'s ", ")", "1", "\u00a0"),
]
MOVES = st.sampled_from(["Left", "Left", "Right", "Up", "Down", "Home", "End"])
PICKS = st.tuples(st.just("pick"), st.integers(1, 3), st.booleans())
KEYS = st.tuples(st.just("type"), st.sampled_from(TYPED))
STEPS = st.lists(
    st.one_of(
        PICKS,
        KEYS,
        st.tuples(st.just("move"), MOVES, st.sampled_from([NONE, SHIFT, CONTROL, CONTROL | SHIFT])),
        st.tuples(st.sampled_from(["paste", "compose"]), st.sampled_from([*TYPED, "a\nb😀\n"])),
        st.tuples(st.just("press"), st.sampled_from(["Backspace", "Delete", "Return"])),
        st.tuples(st.just("press"), st.sampled_from(["Backspace", "Delete"]), st.just(CONTROL)),
        st.tuples(st.sampled_from(["undo", "undo", "redo", "clear", "select_all", "cut"])),
    ),
    min_size=8,
    max_size=25,
)


class Writer:
    """Each step checks what it did to the text."""

    def __init__(self, user):
        self.user, self.editor = user, user.editor

    @property
    def text(self):
        return self.editor.toPlainText()

    def sides(self):
        """Give the text on each side of the selection. Half of an emoji raises an error."""
        units, cursor = self.text.encode("utf-16-le"), self.editor.textCursor()
        halves = units[: 2 * cursor.selectionStart()], units[2 * cursor.selectionEnd() :]
        return [half.decode("utf-16-le") for half in halves]

    def settle(self):
        """The worker takes a question only when it has sent the chips."""
        answered = []
        self.user.window.worker.service.ask(bool, answered.append)
        while not answered:
            QApplication.processEvents()

    def type(self, text):
        for character in text:
            before, after = self.sides()
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                QApplication.sendEvent(self.editor, QKeyEvent(kind, 0, NONE, character))
            self.check_typed(before + character + after)

    def compose(self, text):
        before, after = self.sides()
        self.user.compose("x")
        self.user.press("F1")
        self.user.compose("", text)
        assert self.text == before + text + after

    def check_typed(self, expected):
        # A pick's space may move.
        assert self.text.replace(" ", "").replace("\u00a0", "") == (
            expected.replace(" ", "").replace("\u00a0", "")
        )

    def pick(self, number, by_mouse):
        self.settle()
        start, (before, after), word = self.text, self.sides(), self.user.chips[number - 1]
        self.user.click(f"chip{number}") if by_mouse else self.user.press(f"F{number}")
        picked = self.text
        if not word:
            assert picked == start
            return
        event("picked")
        check_pick(before, after, word, picked)
        assert self.sides()[0].rstrip().endswith(word)
        if by_mouse:
            self.undo()
            assert self.text == start
            self.redo()
            assert self.text == picked

    def move(self, key, modifiers):
        start = self.text
        self.user.press(key, modifiers)
        assert self.text == start

    def press(self, key, modifiers=NONE):
        before, after = self.sides()
        self.user.press(key, modifiers)
        if key == "Return":
            self.check_typed(f"{before}\n{after}")
        else:
            now_before, now_after = self.sides()
            assert before.startswith(now_before)
            assert after.endswith(now_after)
            assert now_after == after if key == "Backspace" else now_before == before

    def paste(self, text):
        before, after = self.sides()
        QApplication.clipboard().setText(text)
        self.user.control("V")
        assert self.text == before + text + after

    def cut(self):
        start, (before, after) = self.text, self.sides()
        self.user.control("X")
        assert self.text == before + after
        assert start in (self.text, before + QApplication.clipboard().text() + after)

    def select_all(self):
        self.user.control("A")

    def clear(self):
        self.user.click("clear")
        assert self.text == ""

    def undo(self):
        self.user.control("Z")

    def redo(self):
        self.user.redo()


@runs(0.3)
@given(st.sampled_from(STARTS), STEPS)
def test_picks_change_only_their_word_and_undo_restores_the_start(writer, home, start, steps):
    user, document = writer.user, writer.editor.document()
    user.start_with(start)
    for name, *arguments in steps:
        getattr(writer, name)(*arguments)
        before, after = writer.sides()
        around = writer.editor.surroundings
        assert before.endswith(around.before)
        assert after.startswith(around.after)
    end, steps_done = writer.text, document.availableUndoSteps()
    assert user.find("wordCount").text().startswith(plural(count_words(end), "word"))
    while document.isUndoAvailable():
        writer.undo()
    assert writer.text == start.replace("|", "")
    while document.availableUndoSteps() < steps_done:
        writer.redo()
    assert writer.text == end
    assert user.window.findChild(Draft).save()
    drafts = [draftfile.read(path).text for path in home.glob("drafts/*.json")]
    assert drafts == [end] * bool(end)
    assert user.notice == ""


@pytest.fixture
def writer(open_window, english, qtbot):
    user = open_window(lambda model: fresh(english.lexicon))
    qtbot.waitUntil(lambda: all(user.chips))
    return Writer(user)
