import os
import subprocess
import sys
import threading
import time

from hypothesis import given
from hypothesis import strategies as st

from wordpilot.engine import Assistant
from wordpilot.engine.neural.network import Network
from wordpilot.engine.neural.tokens import Translator


def test_any_text_gets_three_allowed_words(installed_neural, tiny_model, chips):
    assistant = Assistant.load(tiny_model, neural=True)

    @given(st.text(st.characters(), max_size=30), st.sampled_from([1, 200]))
    def check(text, repeats):
        chips(text * repeats, 3, assistant)
        words = chips(text * repeats + " ", 3, assistant)
        assert len({word.lower() for word in words}) == 3

    check()
    assert chips("What the fu", 9, assistant) == ["future"]


def test_the_tables_answer_a_late_key_and_the_network_a_later_one(
    installed_neural, tiny_model, chips, monkeypatch
):
    tables = chips("The ", 9, Assistant.load(tiny_model))
    mixed = chips("The ", 9, Assistant.load(tiny_model, neural=True))
    assert tables != mixed
    go_on, next_token = threading.Event(), Network.next_token
    monkeypatch.setattr(
        Network, "next_token", lambda *a, **k: go_on.wait(9) and next_token(*a, **k)
    )
    assistant = Assistant.load(tiny_model)
    assistant.use_neural(installed_neural, patience=0.01)
    assert chips("The ", 9, assistant) == tables
    go_on.set()
    deadline = time.monotonic() + 9
    while chips("The ", 9, assistant) != mixed:
        assert time.monotonic() < deadline


def test_the_libraries_load_only_when_used():
    code = (
        "import sys; from wordpilot.gui.window import Assistant;"
        "Assistant.load().suggest('a '); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"onnx", "onnxruntime", "tokenizers", "requests", "scipy"} & set(loaded)


def test_onnxruntime_keeps_no_telemetry(installed_neural, tmp_path):
    """With telemetry on, it stores a device id and a queue of events in the user's cache."""
    user = tmp_path / "user"
    user.mkdir()
    env = os.environ | {
        "HOME": str(user),
        "XDG_CACHE_HOME": str(user),
        "ORT_DISABLE_TELEMETRY": "0",
    }
    env.pop("CI", None)
    code = (
        "import pathlib, sys; from wordpilot.engine.neural.network import Network;"
        "Network(pathlib.Path(sys.argv[1]))"
    )
    subprocess.run([sys.executable, "-c", code, installed_neural.folder], env=env, check=True)
    assert list(user.iterdir()) == []


def test_the_network_reads_an_excerpt_of_the_topic_first_and_seldom_again(
    installed_neural, tiny_model, monkeypatch
):
    prompts, next_token = [], Network.next_token
    monkeypatch.setattr(
        Network, "next_token", lambda *a, **k: prompts.append(a[1]) or next_token(*a, **k)
    )
    assistant = Assistant.load(tiny_model, neural=True)
    assistant.suggest("The cat sat.\n\nThe dog ")
    pasted = prompts[-1]
    assistant.use_neural(installed_neural)
    assistant.suggest("The dog ", about="The cat sat.")
    assert prompts == [pasted, pasted]

    topic = "".join(f"The {word} sat on the mat. " * 20 for word in ("cat", "dog", "fox", "hen"))
    text = "the dog and the hen and the cat " * 50
    excerpts = []
    prompt = Translator.prompt
    monkeypatch.setattr(Translator, "prompt", lambda *a: excerpts.append(a[2]) or prompt(*a))
    for end in range(0, len(text), 4):
        assistant.suggest(text[:end], about=topic)
    assert all(0 < len(excerpt) <= 1500 for excerpt in excerpts)
    assert 0 < sum(map(str.__ne__, excerpts, excerpts[1:])) <= 5
