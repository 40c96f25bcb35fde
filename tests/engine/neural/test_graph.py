"""Checks the built graph against Llama's arithmetic, written out in numpy."""

import json

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from wordpilot.engine.neural.graph import build
from wordpilot.engine.neural.network import Network

TOKENS = tuple(np.random.default_rng(1).integers(0, 300, 70).tolist())
# Embeddings, weights and activations are rounded to 8 bits.
ROUNDING = 0.35


def softmax(scores):
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def by_definition(folder, tokens, changes=None):
    config = json.loads((folder / "config.json").read_text())
    weights = {
        name.removeprefix("model.").removesuffix(".weight"): weight.astype(float)
        for name, weight in load_file(folder / "model.safetensors").items()
    }
    for name, change in (changes or {}).items():
        weights[name] += change
    size = config["hidden_size"] // config["num_attention_heads"]
    angles = np.outer(range(len(tokens)), config["rope_theta"] ** (-np.arange(0, size, 2) / size))

    def norm(x, name):
        return x / np.sqrt((x**2).mean(axis=-1, keepdims=True) + 1e-5) * weights[name]

    def linear(x, name):
        return x @ weights[f"layers.{layer}.{name}_proj"].T

    def heads(x):
        x = x.reshape(len(tokens), -1, size).transpose(1, 0, 2)
        return x.repeat(config["num_attention_heads"] // len(x), axis=0)

    def turn(x):
        a, b = np.split(x, 2, axis=-1)
        cos, sin = np.cos(angles), np.sin(angles)
        return np.concatenate((a * cos - b * sin, b * cos + a * sin), axis=-1)

    state = weights["embed_tokens"][list(tokens)]
    for layer in range(config["num_hidden_layers"]):
        x = norm(state, f"layers.{layer}.input_layernorm")
        q, k, v = (heads(linear(x, f"self_attn.{part}")) for part in "qkv")
        scores = turn(q) @ turn(k).transpose(0, 2, 1) / np.sqrt(size)
        attended = softmax(np.where(np.tri(len(tokens)), scores, -np.inf)) @ v
        state = state + linear(np.hstack(attended), "self_attn.o")
        x = norm(state, f"layers.{layer}.post_attention_layernorm")
        gate = linear(x, "mlp.gate")
        state = state + linear(gate / (1 + np.exp(-gate)) * linear(x, "mlp.up"), "mlp.down")
    return softmax(norm(state[-1], "norm") @ weights["embed_tokens"].T)


def test_the_graph_agrees_however_the_text_grows_or_changes(published, tmp_path):
    build(published, None, tmp_path)
    network = Network(tmp_path)
    for tokens in (
        TOKENS[:1],
        TOKENS[:2],
        TOKENS,
        TOKENS,
        TOKENS[:9],
        (*TOKENS[:5], 7, 8),
        TOKENS[3:],
    ):
        expected = by_definition(published, tokens)
        assert network.next_token(tokens) == pytest.approx(expected, rel=ROUNDING)


def test_the_odds_are_the_same_to_the_bit_however_the_text_came(published, tmp_path):
    build(published, None, tmp_path)
    network = Network(tmp_path)
    for end in range(1, len(TOKENS) + 1):
        typed = network.next_token(TOKENS[:end])
    assert np.array_equal(typed, Network(tmp_path).next_token(TOKENS))


@pytest.mark.parametrize("length", [1, 40])
def test_continuations_in_a_batch_get_the_odds_that_they_get_alone(published, tmp_path, length):
    build(published, None, tmp_path)
    network, alone, prefix = Network(tmp_path), Network(tmp_path), TOKENS[:length]
    continuations = [(5, 6, 7), (9,), (5, 8, 7, 7), (200, 6, 7), (5, 6)]
    for each, odds in zip(continuations, network.look_ahead(prefix, continuations), strict=True):
        assert odds == pytest.approx(alone.next_token(prefix + each), rel=0.1)
    assert network.next_token(TOKENS) == pytest.approx(alone.next_token(TOKENS), rel=1e-4)


@pytest.mark.parametrize("read", [0, 7, 8, 9])
@pytest.mark.parametrize("others", [[(9,)], [(9,), (5, 8)]])
def test_looking_ahead_does_not_depend_on_what_was_read(published, tmp_path, read, others):
    build(published, None, tmp_path)
    network, prefix, continuations = Network(tmp_path), TOKENS[:9], [(5,), *others]
    network.next_token((*prefix[:read], 3))
    found = network.look_ahead(prefix, continuations)
    assert np.array_equal(found, Network(tmp_path).look_ahead(prefix, continuations))
    assert np.array_equal(found[0], Network(tmp_path).next_token((*prefix, 5)))


def test_continuations_that_do_not_fit_are_refused(published, tmp_path):
    build(published, None, tmp_path)
    with pytest.raises(ValueError, match="do not fit"):
        Network(tmp_path).look_ahead(TOKENS, [TOKENS * 7])


def test_an_abandoned_pass_does_not_spoil_the_next(published, tmp_path):
    build(published, None, tmp_path)
    network = Network(tmp_path)
    assert network.next_token(TOKENS, wanted=iter([True, False]).__next__) is None
    expected = by_definition(published, TOKENS)
    assert network.next_token(TOKENS) == pytest.approx(expected, rel=ROUNDING)


def test_an_adapter_is_merged_in(published, tmp_path):
    chance = np.random.default_rng(2)
    up, down = chance.normal(0, 0.3, (128, 2)), chance.normal(0, 0.3, (2, 192))
    layer = "layers.1.mlp.down_proj"
    save_file({f"model.{layer}.up": up, f"model.{layer}.down": down}, tmp_path / "adapter")
    build(published, tmp_path / "adapter", tmp_path)
    found = Network(tmp_path).next_token(TOKENS)
    assert found == pytest.approx(
        by_definition(published, TOKENS, {layer: up @ down}), rel=ROUNDING
    )
    assert found != pytest.approx(by_definition(published, TOKENS), rel=ROUNDING)
