import pytest

from wordpilot.engine import Assistant
from wordpilot.engine.neural.network import Network
from wordpilot.engine.neural.rereader import Rereader

TEXT = tuple(range(5, 45))
BRANCHES = [(3, (7, 8, 9)), (39, (4, 5)), (20, (6,)), *((n, (n, 2, 3, 4)) for n in range(1, 30))]
LETTER = "They forgot there tickets, and the ferry was to late \ud800 for my freind."


@pytest.fixture
def network(installed_neural):
    return Network(installed_neural.built)


def finish(steps, between=lambda: None):
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            return stop.value
        between()


def scores(rereader, between=lambda: None):
    asked = {(depth, own[0]) for depth, own in BRANCHES}
    firsts = finish(rereader.read(TEXT, asked), between)
    rests = finish(rereader.follow(TEXT, BRANCHES), between)
    return [firsts[depth, own[0]] + rests[depth, own].sum() for depth, own in BRANCHES]


def test_a_branch_scores_as_it_would_alone(network):
    alone = [network.score(TEXT[:depth], [own])[0] for depth, own in BRANCHES]
    assert scores(Rereader(network, str)) == pytest.approx(alone, abs=0.1)


def test_stopped_passes_and_other_readings_change_nothing(network):
    rereader, turns = Rereader(network, str), []
    undisturbed = scores(rereader)

    def disturb():
        turns.append(len(turns))
        if len(turns) % 2:
            finish(rereader.read(TEXT[::-1], set()))
            rereader.interrupt()

    assert scores(rereader, disturb) == pytest.approx(undisturbed, abs=0.1)
    calm = []
    scores(Rereader(network, str), lambda: calm.append(None))
    assert len(turns) > len(calm)


def test_the_typing_context_stays_read(network):
    typed = (9, 8, 7, 6, 5, 4)
    before = network.next_token(typed)
    scores(Rereader(network, str))
    assert network.unread(typed) == 1
    assert network.next_token(typed) == pytest.approx(before, abs=1e-6)


def test_a_check_goes_on_after_keys_and_interruptions(installed_neural):
    assistant = Assistant.load(neural=True)
    whole, findings = assistant.check(LETTER), []
    for number, step in enumerate(assistant.check_in_steps(LETTER)):
        findings += [step] if step else []
        if number % 2:
            assistant.interrupt_check()
            assistant.suggest("The ferry ")
    assert findings == whole
    assert LETTER[whole[-1].start : whole[-1].end] == "freind"
