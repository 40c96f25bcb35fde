"""Windows in memory: the real gate and follower, round a program that takes its keys late."""

from collections import deque

from in_memory import Notebook

from wordpilot.desktop.windows.follower import Follower, Keys
from wordpilot.desktop.windows.gate import Gate
from wordpilot.desktop.windows.keys import Effect, Event, Key, Modifiers, Stroke
from wordpilot.desktop.windows.sighting import Box, Sighting, around
from wordpilot.engine import Suggestion
from wordpilot.engine.service.advisor import Answer
from wordpilot.engine.text.edits import Edit
from wordpilot.engine.writing.writing import Options

F9, LEFT, DEAD_KEY = 0x78, 0x25, 0xDD
TICK = 0.005
WINDOW = 7


class Engine(Notebook):
    """It offers `words`, whatever is typed."""

    words_on_offer = ()

    def request(self, request, answer):
        super().request(request, answer)
        answer(Answer([Suggestion(word) for word in self.words_on_offer]))


class Desk:
    def __init__(self, *offers, lag=0.0, tells_text=True, **options):
        self.before = self.after = ""
        self.keys = []  # that reached the program and typed nothing
        self.lag, self.tells_text = lag, tells_text
        self.is_ordinary = self.is_multiline = self.is_tray_alive = True
        self.field, self.focus, self.modifiers = "body", WINDOW, Modifiers.NONE
        self.rewrite = lambda before: before  # the program's own corrections
        self.now, self.engine = 0.0, Engine()
        self.engine.words_on_offer = offers
        self._events, self._queue, self._accent, self._next_look = [], deque(), "", None
        self.gate = Gate(
            self._events.append, lambda: self.modifiers, lambda: self.focus, self._time
        )
        self.hold, self.release = self.gate.want_hold, self.gate.release
        self.follower = Follower(self, self.engine, bool, self._time)
        self.follower.options, self.follower.keys = Options(**options), Keys(pause=F9)
        self.move_focus("body")

    @property
    def text(self):
        self.wait(2)
        return self.before + self.after

    @property
    def shown(self):
        return [each.text for each in self.follower.chips.ranked]

    def follow(self, orders):
        self.gate.orders = orders

    def move_focus(self, field):
        self.field = field
        self.gate.moved(Event(Effect.MOVE))
        self.wait(0.1)

    def type(self, text, gap=0.06):
        for character in text:
            key = {"\n": Key.ENTER, "\b": Key.BACKSPACE}.get(character, Key.PACKET)
            self.press(key, ord(character), gap)

    def press(self, key, scan=0, gap=0.06):
        for is_down in (True, False):
            self.send(Stroke(key, scan, is_down))
        self.wait(gap)

    def send(self, stroke):
        if not self.gate.swallows(stroke):
            self._post(stroke)

    def wait(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            while self._queue and self._queue[0][0] <= self.now:
                self._take(self._queue.popleft()[1])
            is_due = self._events or (self._next_look is not None and self._next_look <= self.now)
            if self.is_tray_alive and is_due:
                self.look()
            for stroke in iter(self.gate.next_due, None):
                self._post(stroke)

    def look(self):
        text = around(self.before, self.after) if self.tells_text else None
        box, character = Box(0, 0, 0, 0), lambda key: chr(key.scan) if key.scan else ""
        sighting = Sighting(
            self.field, WINDOW, text, self.is_multiline, lambda: box, self._send_edit, character
        )
        events, self._events[:] = self._events[:], []
        self.follower.step(sighting if self.is_ordinary else None, events)
        seconds = self.follower.seconds_to_next_look
        self._next_look = None if seconds is None else self.now + seconds

    def _time(self):
        return self.now

    def _send_edit(self, edit):
        """Each key of it shows by itself, a tick after the last."""
        steps = [Edit(0, "", 1)] * edit.delete_after + [Edit(1, "")] * edit.delete_before
        for number, step in enumerate([*steps, *(Edit(0, each) for each in edit.insert)]):
            self._queue.append((self.now + self.lag + number * TICK, step))

    def _post(self, stroke):
        if stroke.is_down:
            self._queue.append((self.now + self.lag, stroke))

    def _take(self, what):
        match what:
            case Edit(back, insert, forward):
                self.before = self.before[: len(self.before) - back] + insert
                self.after = self.after[forward:]
            case Stroke(Key.BACKSPACE):
                self.before = self.before[:-1]
            case Stroke(Key.PACKET | Key.ENTER, scan):
                character = {"^e": "ê"}.get(self._accent + chr(scan), self._accent + chr(scan))
                self.before, self._accent = self.rewrite(self.before + character), ""
            case Stroke(key) if key == DEAD_KEY:
                self._accent = "^"
            case Stroke(key) if key == LEFT:
                self.before, self.after = self.before[:-1], self.before[-1:] + self.after
            case Stroke(key):
                self.keys.append(key)
