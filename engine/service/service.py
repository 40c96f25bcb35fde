"""Own the running `Assistant`, and work with it on threads of its own."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TypeVar

from wordpilot.engine.assistant import Assistant
from wordpilot.engine.base.errors import NeuralError, explain
from wordpilot.engine.neural.catalog import NeuralModel
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.predict.suggestion import Suggestion
from wordpilot.engine.service.advisor import Answer, Lesson, Request
from wordpilot.engine.service.settings import NEURAL_PATIENCE_SECONDS
from wordpilot.engine.text.words import fold

Result = TypeVar("Result")
Call = Callable[[], object]

# A load or prediction that takes longer than this is abandoned at the end.
_STOP_WAIT_SECONDS = 0.5
# The slower parts load once the first chips have been asked for, if that is soon, and shown.
_ASKING_SECONDS, _SHOWING_SECONDS = 0.3, 0.1


class Service:
    """An `Advisor`. One thread predicts, one changes the learned words, and one loads the rest."""

    def __init__(
        self,
        deliver: Callable[[Call], object],
        loaded: Callable[[Assistant], object],
        failed: Callable[[str], object],
    ) -> None:
        """`deliver` has a call made on the front end's thread. Every answer goes through it."""
        self._deliver, self._loaded, self._failed = deliver, loaded, failed
        self._changed = threading.Condition()
        self._load: Call | None = None
        self._loading: Future[Assistant] = Future()
        self._loading.cancel()
        self._request: tuple[Request, Callable[[Answer], None]] | None = None
        self._questions: deque[Callable[[Assistant], None]] = deque()
        self._is_stopped = False
        self._was_asked = threading.Event()
        self._predictions = threading.Thread(target=self._run, name="predictions", daemon=True)
        self._profile_tasks = ThreadPoolExecutor(1, "profile")
        self._slow_loads = ThreadPoolExecutor(1, "slow-loads")
        self._neural: Callable[[Assistant], None] | None = None

    @property
    def assistant(self) -> Assistant | None:
        """Give None while it loads, and if that failed."""
        loading = self._loading
        return loading.result() if loading.done() and not loading.cancelled() else None

    def use(self, load: Callable[[], Assistant]) -> None:
        """Load an engine in place of any other. Lessons go to it from now on, or to none."""
        with self._changed:
            self._loading.cancel()
            self._loading = Future()
            self._load = partial(self._take_on, load, self._loading)
            self._questions.clear()
            self._changed.notify()
        if not self._predictions.ident:
            self._predictions.start()
        self._slow_loads.submit(self._run_task, self._loading, self._load_speller)
        if self._neural:
            self._slow_loads.submit(self._run_task, self._loading, self._neural)

    def use_neural(
        self,
        model: NeuralModel | None,
        then: Callable[[None], object] | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """Load or drop the neural model, for this language and any later one that can use it."""

        def load(assistant: Assistant) -> None:
            if self._neural is load and not self._is_stopped:
                assistant.use_neural(model, NEURAL_PATIENCE_SECONDS)

        self._neural = load
        self._slow_loads.submit(self._run_task, self._loading, load, then, failed)

    def request(self, request: Request, answer: Callable[[Answer], None]) -> None:
        with self._changed:
            self._request = request, answer
            self._changed.notify()
        self._was_asked.set()
        if assistant := self.assistant:
            assistant.interrupt_check()

    def ask(
        self, question: Callable[[Assistant], Result], then: Callable[[Result], object]
    ) -> None:
        """Ask the engine once no chips are due."""

        def answer(assistant: Assistant) -> None:
            self._send(then, self._despite_neural(assistant, partial(question, assistant)))

        with self._changed:
            if self.assistant:
                self._questions.append(answer)
                self._changed.notify()

    def learn(self, lesson: Lesson, then: Callable[[bool], object] | None = None) -> None:
        """`then` hears whether a declined word was added."""
        self.with_profile(partial(teach, lesson), then)

    def with_profile(
        self,
        task: Callable[[Profile], Result],
        then: Callable[[Result], object] | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """Run a task on the learned words, after all earlier ones."""
        self._profile_tasks.submit(
            self._run_task, self._loading, lambda it: task(it.profile), then, failed
        )

    def wait_for_tasks(self) -> None:
        self._profile_tasks.submit(bool).result()

    def stop(self) -> None:
        """Finish the tasks. Nothing is delivered after this."""
        with self._changed:
            self._is_stopped = True
            self._changed.notify()
        if self._predictions.ident:
            self._predictions.join(_STOP_WAIT_SECONDS)
        self._loading.cancel()
        self.wait_for_tasks()

    def _run(self) -> None:
        while work := self._next_work():
            try:
                work()
            except Exception as error:
                self._send(self._failed, explain(error))

    def _next_work(self) -> Call | None:
        with self._changed:
            while not self._is_stopped:
                if load := self._load:
                    self._load = None
                    return load
                assistant = self.assistant
                if self._request and self._loading.done():
                    request, self._request = self._request, None
                    return partial(self._answer, *request, assistant)
                if assistant and self._questions:
                    return partial(self._questions.popleft(), assistant)
                self._changed.wait()
            return None

    def _take_on(self, load: Callable[[], Assistant], loading: Future[Assistant]) -> None:
        try:
            assistant = load()
            with self._changed:
                if not loading.cancelled():
                    loading.set_result(assistant)
                    self._send(self._loaded, assistant)
        finally:
            loading.cancel()  # If it failed, the tasks that wait for it are dropped.

    def _load_speller(self, assistant: Assistant) -> object:
        """Or the chips for the first unknown word would wait for these."""
        self._was_asked.wait(_ASKING_SECONDS)
        time.sleep(_SHOWING_SECONDS)
        import_module("wordpilot.engine.text.secrets")
        return [each.speller for each in assistant.lexicon.alone]

    def _answer(
        self, request: Request, answer: Callable[[Answer], None], assistant: Assistant | None
    ) -> None:
        """Every request that is taken up gets its answer, if only an empty one."""
        suggestions: list[Suggestion] = []
        try:
            if assistant:
                suggest = partial(assistant.suggest, request.text, request.count, request.phrases)
                suggestions = self._despite_neural(assistant, suggest)
                self._pass_notices_on(assistant)
        finally:
            self._send(answer, Answer(suggestions))
        if assistant and request.wants_phrase and self._is_idle():
            find = partial(assistant.suggest_phrase, request.text, wanted=self._is_idle)
            if phrase := self._despite_neural(assistant, find):
                self._send(answer, Answer(phrase=phrase))

    def _despite_neural(self, assistant: Assistant, predict: Callable[[], Result]) -> Result:
        try:
            return predict()
        except NeuralError as error:
            self._send(self._failed, explain(error))
            self._neural = None
            assistant.use_neural(None)
            return predict()

    def _run_task(
        self,
        loading: Future[Assistant],
        task: Callable[[Assistant], Result],
        then: Callable[[Result], object] | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        with suppress(CancelledError):
            assistant = loading.result()
            try:
                result = task(assistant)
            except Exception as error:
                self._send(failed or self._failed, explain(error))
            else:
                if then:
                    self._send(then, result)
            self._pass_notices_on(assistant)

    def _pass_notices_on(self, assistant: Assistant) -> None:
        for notice in assistant.profile.take_notices():
            self._send(self._failed, notice)

    def _is_idle(self) -> bool:
        return self._request is None and not self._is_stopped

    def _send(self, receiver: Callable[[Result], object], value: Result) -> None:
        with self._changed:
            if not self._is_stopped:
                self._deliver(lambda: self._is_stopped or receiver(value))


def teach(lesson: Lesson, profile: Profile) -> bool:
    """Tell whether the lesson added a declined word."""
    word = lesson.declined
    is_added = bool(word) and not profile.lexicon.knows(fold(word))
    if is_added:
        profile.add(word)
    if lesson.text or lesson.instead_of:
        profile.learn(lesson.text, instead_of=lesson.instead_of, uncut=lesson.uncut)
    return is_added
