"""Have sentences checked between keys, and remember what was found in each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from wordpilot.engine import Assistant
from wordpilot.engine.proofread.finding import Fault, Finding
from wordpilot.engine.proofread.sentences import sentences
from wordpilot.engine.service.service import Service
from wordpilot.engine.text.words import fold
from wordpilot.gui.editor.stretch import Span, Stretch

# So many characters on each side of a sentence go with it, as its context.
CONTEXT = 1500
_MOST_KNOWN = 5000  # sentences


class Survey(NamedTuple):
    findings: list[Finding]  # in order. An unchecked sentence has only misspellings, uncorrected.
    checked: list[Span]  # sentences
    unchecked: list[Span]


@dataclass
class _Check:
    """One sentence's check, which goes on from where a key stopped it."""

    text: str
    start: int
    end: int
    steps: Iterator[Finding | None] | None = None
    found: list[Finding] = field(default_factory=list)

    @property
    def sentence(self) -> str:
        return self.text[self.start : self.end]

    def step(self, assistant: Assistant) -> list[Finding] | None:
        """At the end, give the findings by their places in the sentence."""
        steps, self.steps = self.steps, None  # After a failure, the next step starts again.
        if steps is None:
            steps, self.found = assistant.check_in_steps(self.text, self.start, self.end), []
        for finding in steps:
            if finding is None:
                self.steps = steps
                return None
            self.found.append(self._as_kept(finding, assistant))
        self.steps = steps  # Any further step gives the same at once.
        return _moved(self.found, -self.start)

    def _as_kept(self, finding: Finding, assistant: Assistant) -> Finding:
        """A misspelling is kept as one word, though its correction may take in a neighbour."""
        if finding.kind is not Fault.MISSPELLING:
            return finding
        written = self.text[finding.start : finding.end]
        doubts = assistant.doubts(written) if " " in written else []
        return replace(finding, phrase=written[slice(*doubts[0])] if doubts else written)


class Checker:
    """Only `survey` may be called off the window's thread."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._known: dict[str, list[Finding]] = {}
        self._wanted: tuple[_Check, int, Callable[[list[Finding]], object]] | None = None
        self._stepping: object = None  # stands for the step whose outcome counts
        self.kept: set[str] = set()  # the folded phrases that are kept, but not stored

    def check(self, text: str, span: Span, then: Callable[[list[Finding]], object]) -> None:
        """Check a sentence of `text`, in place of any other, unless its findings are known."""
        check = _Check(text, *span)
        if self._wanted and self._wanted[0].sentence == check.sentence:
            check = self._wanted[0]
        self._wanted = check, span[0], then
        self._step()

    def cancel(self) -> None:
        self._wanted = self._stepping = None

    def forget(self) -> None:
        """The engine, or what the writer accepts, has changed."""
        self._known = {}
        if self._wanted:
            check, start, then = self._wanted
            self._wanted = replace(check, steps=None), start, then
            self._step()

    def survey(self, stretch: Stretch, assistant: Assistant) -> Survey:
        """Give what is known to be wrong. This takes only a look at each word."""
        text, (first, last) = stretch.text, stretch.wanted
        every = sentences(text, assistant.lexicon.pack.abbreviations)
        spans = [(start, end) for start, end in every if start <= last and end >= first]
        survey, known = Survey([], [], []), []
        for start, end in spans:
            found = self._known.get(text[start:end])
            (survey.unchecked if found is None else survey.checked).append((start, end))
            known += _moved(found or [], start)
        findings = {each.start: each for each in known if each.kind is not Fault.MISSPELLING}
        covering = {place: each for each in known for place in range(each.start, each.end)}
        # Another program may have added a word since, so `doubts` has the last word on those.
        first, last = (spans[0][0], spans[-1][1]) if spans else (0, 0)
        for start, end in assistant.doubts(text[first:last]):
            start, end = first + start, first + end
            bare = Finding(start, end, [], Fault.MISSPELLING, text[start:end])
            finding = covering.get(start, bare)
            findings[finding.start] = finding
        return survey._replace(findings=self._unkept([findings[at] for at in sorted(findings)]))

    def _unkept(self, findings: list[Finding]) -> list[Finding]:
        return [finding for finding in findings if fold(finding.phrase) not in self.kept]

    def _step(self) -> None:
        """Each step waits its turn again, behind the chips and any other question."""
        assert self._wanted
        check = self._wanted[0]
        self._stepping = token = object()
        known = self._known.get(check.sentence)
        self._service.ask(
            partial(self._take_step, check) if known is None else lambda _: known,
            partial(self._go_on, token),
        )

    def _take_step(self, check: _Check, assistant: Assistant) -> list[Finding] | None:
        wanted = self._wanted
        return check.step(assistant) if wanted and wanted[0] is check else None

    def _go_on(self, token: object, found: list[Finding] | None) -> None:
        if token is not self._stepping or not self._wanted:
            return
        if found is None:
            self._step()
            return
        (check, start, then), self._wanted = self._wanted, None
        self._known[check.sentence] = found
        if len(self._known) > _MOST_KNOWN:
            del self._known[next(iter(self._known))]
        then(_moved(self._unkept(found), start))


def _moved(findings: list[Finding], by: int) -> list[Finding]:
    return [replace(each, start=each.start + by, end=each.end + by) for each in findings]
