"""A tiny random model in SmolLM2's published form, a hub that serves it, and the real model."""

import hashlib
import json
import os
import shutil
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from wordpilot.engine import Assistant
from wordpilot.engine.neural import catalog
from wordpilot.engine.neural.download import install
from wordpilot.engine.neural.storage import copy_for_bundle

WIDTH, INNER, HEADS, SHARED_HEADS, LAYERS = 128, 192, 4, 2, 2


@pytest.fixture(scope="session")
def runtime():
    if not catalog.has_runtime():
        pytest.skip("needs onnxruntime, which has no wheel for this system and Python")


@pytest.fixture(scope="session")
def published(runtime, tmp_path_factory, tiny_text):
    folder = tmp_path_factory.mktemp("published")
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=320,
        special_tokens=["<|endoftext|>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
    )
    tokenizer.train_from_iterator([tiny_text], trainer)
    tokenizer.save(str(folder / "tokenizer.json"))
    config = {
        "hidden_size": WIDTH,
        "num_attention_heads": HEADS,
        "num_key_value_heads": SHARED_HEADS,
        "num_hidden_layers": LAYERS,
        "rms_norm_eps": 1e-5,
        "rope_theta": 1000,
        "vocab_size": tokenizer.get_vocab_size(),
    }
    (folder / "config.json").write_text(json.dumps(config))

    chance = np.random.default_rng(0)
    shared = WIDTH // HEADS * SHARED_HEADS
    weights = {
        "embed_tokens": chance.normal(0, 0.1, (config["vocab_size"], WIDTH)),
        "norm": chance.uniform(0.5, 1.5, WIDTH),
    }
    for layer in range(LAYERS):
        for name in ("input_layernorm", "post_attention_layernorm"):
            weights[f"layers.{layer}.{name}"] = chance.uniform(0.5, 1.5, WIDTH)
        for name, shape in {
            "self_attn.q": (WIDTH, WIDTH),
            "self_attn.k": (shared, WIDTH),
            "self_attn.v": (shared, WIDTH),
            "self_attn.o": (WIDTH, WIDTH),
            "mlp.gate": (INNER, WIDTH),
            "mlp.up": (INNER, WIDTH),
            "mlp.down": (WIDTH, INNER),
        }.items():
            weights[f"layers.{layer}.{name}_proj"] = chance.normal(0, 0.09, shape)
    tensors = {f"model.{n}.weight": w.astype(ml_dtypes.bfloat16) for n, w in weights.items()}
    save_file(tensors, folder / "model.safetensors")
    return folder


@pytest.fixture
def tiny_neural(published, monkeypatch):
    """Stands in for the standard model. It is not yet downloaded."""
    files = {}
    for name in catalog.STANDARD.files:
        content = (published / name).read_bytes()
        files[name] = catalog.File(len(content), hashlib.sha256(content).hexdigest())
    model = replace(catalog.STANDARD, files=files, adapter=None, disk_mb=1)
    monkeypatch.setitem(catalog.MODELS, model.name, model)
    monkeypatch.setattr("wordpilot.gui.controllers.neural.STANDARD", model)
    return model


@pytest.fixture
def installed_neural(tiny_neural, published):
    install(tiny_neural, lambda count: None, published)
    return tiny_neural


@pytest.fixture
def bundled_neural(installed_neural, home, tmp_path, monkeypatch):
    """The tiny model as an installer ships it, with nothing in WordPilot's folder."""
    copy_for_bundle(installed_neural, tmp_path / "bundles")
    shutil.rmtree(home)
    monkeypatch.setattr(catalog, "BUNDLES", tmp_path / "bundles")
    return installed_neural


class _HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.paths.append(self.path)
        hub.headers.append(self.headers)
        content = (hub.folder / self.path.rpartition("/")[2]).read_bytes()
        hub.flowing.wait()
        status = hub.first_statuses.pop(0) if hub.first_statuses else hub.status
        asked = self.headers["Range"]
        if status == 200 and asked and hub.takes_ranges:
            status, content = 206, content[int(asked.removeprefix("bytes=").rstrip("-")) :]
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(hub.spoil(content))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(published, monkeypatch):
    """Serves the tiny model on this machine. `spoil` changes what it sends; `flowing` stalls it.

    The client does not wait between its tries: `waits` has the seconds that it would have.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _HubHandler) as server:
        server.folder, server.paths, server.headers, server.waits = published, [], [], []
        server.first_statuses, server.status, server.takes_ranges = [], 200, True
        server.spoil = lambda content: content
        server.flowing = threading.Event()
        server.flowing.set()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        clock = SimpleNamespace(sleep=server.waits.append)
        monkeypatch.setattr("huggingface_hub.utils._http.time", clock)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server
        server.flowing.set()
        server.shutdown()


@pytest.fixture
def no_runtime(monkeypatch):
    """As on a system for which onnxruntime has no wheel."""
    monkeypatch.setitem(sys.modules, "onnxruntime", None)


@pytest.fixture(scope="session")
def real_folder(runtime):
    """Set up before any test moves WordPilot's folder."""
    if not catalog.STANDARD.is_installed:
        pytest.skip("needs the real neural model: run `python3 packaging/start.py download`")
    return catalog.STANDARD.folder


@pytest.fixture(scope="session")
def real_assistant(real_folder):
    return Assistant.load(neural="135M")
