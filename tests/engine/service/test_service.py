from queue import SimpleQueue
from threading import Event

import pytest

from wordpilot.engine import Suggestion, WordPilotError
from wordpilot.engine.base.errors import NeuralError
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.service.advisor import Answer, Lesson, Request
from wordpilot.engine.service.service import Service, teach

SECONDS = 20  # Only a test that fails waits so long.


class Gate:
    """Holds one of the service's threads until the test opens it."""

    def __init__(self):
        self.reached, self.opened = Event(), Event()

    def __call__(self, result=None):
        self.reached.set()
        assert self.opened.wait(SECONDS)
        return result


class Engine:
    """Suggests the text that it is given, and the name of its neural model."""

    def __init__(self, lexicon):
        self.lexicon, self.profile = lexicon, Profile(lexicon, None)
        self.neural, self.asked = None, []
        self.before_answer = lambda: None

    def use_neural(self, model, patience=None):
        self.neural = model

    def interrupt_check(self):
        pass

    def suggest(self, text, count, *manner):
        self.asked.append(text)
        self.before_answer()
        if self.neural == "broken":
            raise NeuralError("The model is broken.")
        return [Suggestion(f"{text} by {self.neural or 'tables'}")]

    def suggest_phrase(self, text, wanted):
        return ["and", "so", "on"]

    @property
    def learned(self):
        return [word.spelling for word in self.profile.words()]


class FrontEnd:
    """Makes the calls that the service delivers, on the test's thread."""

    def __init__(self):
        self.calls, self.loaded, self.failures = SimpleQueue(), [], []
        self.service = Service(self.calls.put, self.loaded.append, self.failures.append)

    def wait_for(self, results, count=1):
        while len(results) < count:
            self.calls.get(timeout=SECONDS)()
        return results

    def request(self, text, wants_phrase=False):
        answers = []
        self.service.request(Request(text, 3, wants_phrase), answers.append)
        return answers

    def chips(self, text):
        return [each.text for each in self.wait_for(self.request(text))[0].suggestions]

    def use_neural(self, model):
        self.service.use_neural(model, (done := []).append)
        self.wait_for(done)

    def switch(self, engine):
        """Return once the new engine has whatever neural model it is due."""
        self.service.use(lambda: engine)
        self.service._slow_loads.submit(bool).result(SECONDS)


@pytest.fixture
def front():
    front = FrontEnd()
    yield front
    front.service.stop()


@pytest.fixture
def gate(front):
    gate = Gate()
    yield gate
    gate.opened.set()


@pytest.fixture
def engine(english):
    return Engine(english.lexicon)


@pytest.fixture
def other(english):
    return Engine(english.lexicon)


def fail_to_load():
    raise WordPilotError("No such tables.")


def test_only_the_newest_of_the_waiting_requests_is_worked_on(front, engine, gate):
    engine.before_answer = gate
    front.service.use(lambda: engine)
    front.request("a")
    assert gate.reached.wait(SECONDS)
    front.request("ab")
    newest = front.request("abc")
    gate.opened.set()
    front.wait_for(newest)
    assert engine.asked == ["a", "abc"]


def test_a_phrase_follows_the_chips_unless_a_newer_request_waits(front, engine, gate):
    engine.before_answer = gate
    front.service.use(lambda: engine)
    first = front.request("a", wants_phrase=True)
    assert gate.reached.wait(SECONDS)
    second = front.request("ab", wants_phrase=True)
    gate.opened.set()
    assert front.wait_for(second, 2)[1] == Answer(phrase=["and", "so", "on"])
    assert first == [Answer([Suggestion("a by tables")])]


def test_what_is_asked_and_taught_during_a_load_goes_to_the_new_engine(front, engine, other, gate):
    front.switch(engine)
    front.service.learn(Lesson("otters"))
    front.service.wait_for_tasks()
    front.service.use(lambda: gate(other))
    front.service.learn(Lesson("badgers"))
    answers = front.request("a")
    assert gate.reached.wait(SECONDS)
    gate.opened.set()
    front.wait_for(answers)
    front.service.wait_for_tasks()
    assert (engine.learned, other.learned, other.asked) == (["otters"], ["badgers"], ["a"])


def test_a_waiting_lesson_goes_to_the_engine_that_it_was_written_with(front, engine, other, gate):
    front.switch(engine)
    front.service.with_profile(gate)
    front.service.learn(Lesson("otters"))
    front.switch(other)
    gate.opened.set()
    front.service.wait_for_tasks()
    assert (engine.learned, other.learned) == (["otters"], [])


def test_after_a_failed_load_chips_are_empty_and_lessons_go_nowhere(front, engine, other):
    front.switch(engine)
    front.service.use(fail_to_load)
    front.service.learn(Lesson("otters"))
    assert (front.chips("a"), front.failures) == ([], ["No such tables."])
    front.switch(other)
    front.service.wait_for_tasks()
    assert (front.chips("a"), engine.learned, other.learned) == (["a by tables"], [], [])


def test_a_load_that_another_overtakes_is_never_used(front, engine, other, gate):
    front.service.use(lambda: gate(engine))
    assert gate.reached.wait(SECONDS)
    front.service.use(lambda: other)
    gate.opened.set()
    front.chips("a")
    assert (front.loaded, engine.asked, front.failures) == ([other], [], [])


def test_a_question_for_one_engine_is_not_put_to_the_next(front, engine, other, gate):
    engine.before_answer = gate
    front.service.use(lambda: engine)
    front.request("a")
    assert gate.reached.wait(SECONDS)
    front.service.ask(lambda assistant: "old", (answers := []).append)
    front.service.use(lambda: other)
    gate.opened.set()
    front.wait_for(front.loaded, 2)
    front.service.ask(lambda assistant: "new", answers.append)
    assert front.wait_for(answers) == ["new"]


def test_an_error_is_reported_and_the_next_request_is_answered(front, engine):
    front.service.use(lambda: engine)
    engine.before_answer = fail_to_load
    assert (front.chips("a"), front.wait_for(front.failures)) == ([], ["No such tables."])
    engine.before_answer = bool
    assert front.chips("b") == ["b by tables"]


def test_the_neural_model_carries_over_to_the_next_language(front, engine, other):
    front.service.use(lambda: engine)
    front.use_neural("network")
    front.switch(other)
    assert (front.chips("a"), other.asked) == (["a by network"], ["a"])


def test_a_neural_model_that_fails_is_reported_once_and_dropped_for_good(front, engine, other):
    front.service.use(lambda: engine)
    front.use_neural("broken")
    assert [front.chips(text) for text in "ab"] == [["a by tables"], ["b by tables"]]
    front.switch(other)
    assert (front.chips("c"), front.failures) == (["c by tables"], ["The model is broken."])


def test_a_stop_finishes_the_lessons_and_delivers_nothing_more(front, engine):
    front.service.use(lambda: engine)
    call = front.calls.get(timeout=SECONDS)
    front.service.learn(Lesson("otters"))
    front.service.stop()
    call()
    assert (engine.learned, front.loaded) == (["otters"], [])


@pytest.mark.parametrize(("word", "added"), [("florp", ["florp"]), ("Form", [])])
def test_a_declined_correction_adds_its_word_if_that_is_new(engine, word, added):
    assert teach(Lesson(declined=word), engine.profile) == bool(added)
    assert engine.learned == added
