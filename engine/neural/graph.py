"""Build an 8-bit ONNX graph of a Llama-style model from its published weights."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import ml_dtypes  # noqa: F401 (teaches numpy the weights' bfloat16)
import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper
from safetensors import safe_open
from safetensors.numpy import load_file

from wordpilot.engine.neural.layout import (
    BLOCK,
    CONFIG,
    GRAPH,
    MAX_TOKENS,
    PACKED,
    WEIGHTS,
    ZERO_POINT,
)

_INT8_ARITHMETIC = 4
_ROWS_AT_ONCE = 4096
_CONTRIB = "com.microsoft"
_EMBEDDING = "model.embed_tokens.weight"


def build(published: Path, adapter: Path | None, output: Path) -> None:
    """Write the graph and its weights into the folder `output`.

    The graph takes embeddings and gives the next token's odds after the `asked` ones. Weights go
    to disk one at a time, so building takes little memory.
    """
    config = json.loads((published / CONFIG).read_bytes())
    weights = _Weights(published / WEIGHTS, load_file(adapter) if adapter else {})
    with (output / PACKED).open("wb") as file:
        model = _Builder(config, weights, file).model()
    (output / GRAPH).write_bytes(model.SerializeToString())


class _Weights:
    def __init__(self, path: Path, adapter: Mapping[str, NDArray[Any]]) -> None:
        self._path = path
        self._adapter = adapter

    def whole(self, layer: str) -> NDArray[np.float32]:
        weight = np.concatenate(list(self.rows(f"{layer}.weight")))
        if f"{layer}.up" in self._adapter:
            up, down = (self._adapter[f"{layer}.{part}"] for part in ("up", "down"))
            weight += up.astype(np.float32) @ down.astype(np.float32)
        return weight

    def rows(self, name: str) -> Iterator[NDArray[np.float32]]:
        # Opened each time, so that pages already read do not pile up in memory.
        with safe_open(self._path, "numpy") as file:
            tensor = file.get_slice(name)
            count = tensor.get_shape()[0]
            for start in range(0, count, _ROWS_AT_ONCE):
                yield tensor[start : min(count, start + _ROWS_AT_ONCE)].astype(np.float32)


class _Builder:
    def __init__(self, config: Mapping[str, Any], weights: _Weights, packed: BinaryIO) -> None:
        self._config = config
        self._weights = weights
        self._packed = packed
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def model(self) -> onnx.ModelProto:
        config = self._config
        # The embeddings are also the last layer, so one copy serves for both.
        to_logits = self._linear(self._weights.rows(_EMBEDDING))
        head_size = config["hidden_size"] // config["num_attention_heads"]
        speeds = config["rope_theta"] ** (-np.arange(0, head_size, 2) / head_size)
        angles = np.outer(np.arange(MAX_TOKENS), speeds)
        rotary = [self._constant(turn(angles).astype(np.float32)) for turn in (np.cos, np.sin)]

        state = "embeddings"
        layers = range(config["num_hidden_layers"])
        for layer in layers:
            state = self._layer(layer, state, rotary)
        asked = self._node("Gather", [state, "asked"], axis=1)
        logits = to_logits(self._norm(asked, "model.norm"))
        self._nodes.append(helper.make_node("Softmax", [logits], ["probabilities"]))

        value = helper.make_tensor_value_info
        real, whole = TensorProto.FLOAT, TensorProto.INT32
        caches = [f"{kind}.{layer}" for layer in layers for kind in ("key", "value")]
        shape = [1, config["num_key_value_heads"], MAX_TOKENS, head_size]
        inputs = [
            value("embeddings", real, [1, "tokens", config["hidden_size"]]),
            value("last_position", whole, [1]),
            value("length", whole, [1]),
            value("positions", TensorProto.INT64, [1, "tokens"]),
            value("bias", real, [1, 1, "tokens", "length"]),
            value("asked", TensorProto.INT64, ["asked"]),
            *(value(f"past.{cache}", real, shape) for cache in caches),
        ]
        outputs = [
            value("probabilities", real, [1, "asked", config["vocab_size"]]),
            *(value(f"present.{cache}", real, shape) for cache in caches),
        ]
        return helper.make_model(
            helper.make_graph(self._nodes, "llama", inputs, outputs, self._constants),
            opset_imports=[helper.make_opsetid("", 21), helper.make_opsetid(_CONTRIB, 1)],
            ir_version=10,
        )

    def _layer(self, number: int, state: str, rotary: Sequence[str]) -> str:
        def project(source: str, *names: str) -> str:
            layers = (f"model.layers.{number}.{name}_proj" for name in names)
            return self._linear(map(self._weights.whole, layers))(source)

        normal = self._norm(state, f"model.layers.{number}.input_layernorm")
        packed = project(normal, "self_attn.q", "self_attn.k", "self_attn.v")
        past = [f"past.key.{number}", f"past.value.{number}"]
        attended = f"attended.{number}"
        self._nodes.append(
            helper.make_node(
                "GroupQueryAttention",
                [packed, "", "", *past, "last_position", "length", *rotary, "positions", "bias"],
                [attended, f"present.key.{number}", f"present.value.{number}"],
                domain=_CONTRIB,
                num_heads=self._config["num_attention_heads"],
                kv_num_heads=self._config["num_key_value_heads"],
                do_rotary=1,
            )
        )
        state = self._node("Add", [state, project(attended, "self_attn.o")])
        normal = self._norm(state, f"model.layers.{number}.post_attention_layernorm")
        gate = self._node("QuickGelu", [project(normal, "mlp.gate")], domain=_CONTRIB, alpha=1.0)
        gated = self._node("Mul", [gate, project(normal, "mlp.up")])
        return self._node("Add", [state, project(gated, "mlp.down")])

    def _norm(self, source: str, layer: str) -> str:
        inputs = [source, self._constant(self._weights.whole(layer))]
        epsilon = self._config["rms_norm_eps"]
        return self._node("SimplifiedLayerNormalization", inputs, axis=-1, epsilon=epsilon)

    def _linear(self, parts: Iterator[NDArray[np.float32]]) -> Callable[[str], str]:
        """Store the matrix whose rows come in `parts`, and give a way to multiply by it."""
        widths, *arrays = zip(*((part.shape[1], *_quantise(part)) for part in parts), strict=True)
        codes, scales = map(np.concatenate, arrays)
        stored = [self._external(codes), self._external(scales)]
        rows = len(codes)
        return lambda source: self._node(
            "MatMulNBits",
            [source, *stored],
            domain=_CONTRIB,
            K=widths[0],
            N=rows,
            bits=8,
            block_size=BLOCK,
            accuracy_level=_INT8_ARITHMETIC,
        )

    def _node(self, kind: str, inputs: Sequence[str], **attributes: Any) -> str:
        output = f"{kind}.{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant.{len(self._constants)}"
        self._constants.append(onnx.numpy_helper.from_array(array, name))
        return name

    def _external(self, array: NDArray[Any]) -> str:
        tensor = TensorProto(
            name=f"constant.{len(self._constants)}",
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        place = {"location": PACKED, "offset": self._packed.tell(), "length": array.nbytes}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._packed.write(array.data)
        self._constants.append(tensor)
        return tensor.name


def _quantise(rows: NDArray[np.float32]) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    blocks = np.pad(rows, ((0, 0), (0, -rows.shape[1] % BLOCK))).reshape(len(rows), -1, BLOCK)
    scales = np.abs(blocks).max(axis=2).clip(min=1e-12) / (ZERO_POINT - 1)
    return (np.rint(blocks / scales[..., None]) + ZERO_POINT).astype(np.uint8), scales
