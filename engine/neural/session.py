"""The loaded graph, on one CPU thread, and the caches of what it has read."""

import math
import mmap
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.base.errors import NeuralError
from wordpilot.engine.neural.layout import BLOCK, GRAPH, PACKED, ZERO_POINT

Tokens = tuple[int, ...]

UNSEEN = -1e9  # as a bias of attention
_ERRORS_ONLY, _FATAL_ONLY = 3, 4


class Session:
    """The weights, which any number of caches share."""

    def __init__(self, built: Path) -> None:
        # Official builds report usage to Microsoft unless this is set before they are imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = _ERRORS_ONLY
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_cpu_mem_arena = False
        options.enable_mem_pattern = False
        self.graph = onnxruntime.InferenceSession(
            built / GRAPH, options, providers=["CPUExecutionProvider"]
        )
        self.token_count: int = self.graph.get_outputs()[0].shape[-1]
        self._width: int = self.graph.get_inputs()[0].shape[-1]
        self._packed = built / PACKED

    def embed(self, tokens: Tokens) -> Floats:
        """Read the few rows from disk: onnxruntime's copy is rearranged, and another adds 32 MB."""
        shape = len(tokens), -(-self._width // BLOCK)
        codes, scales = np.empty((*shape, BLOCK), np.uint8), np.empty((*shape, 1), "<f4")
        try:
            with self._packed.open("rb", buffering=0) as file:
                for start, rows in ((0, codes), (self.token_count * codes[0].nbytes, scales)):
                    for token, row in zip(tokens, rows, strict=True):
                        file.seek(start + token * row.nbytes)
                        file.readinto(row.data)
        except OSError as error:
            raise NeuralError(f"The neural model cannot be read: {error.strerror}.") from error
        padded = (codes.astype(np.float32) - ZERO_POINT) * scales
        return np.ascontiguousarray(padded.reshape(1, len(tokens), -1)[..., : self._width])


class Cache:
    """The keys and values of one text. Each pass adds to them, or overwrites their end."""

    def __init__(self, session: Session) -> None:
        import onnxruntime

        self.tokens: Tokens = ()  # the text that it holds, as its user last noted
        self._session = session
        self._options = onnxruntime.RunOptions()
        self._options.log_severity_level = _FATAL_ONLY  # A stopped pass would be an error.
        self._binding = session.graph.io_binding()
        self._arrays = []
        for value in session.graph.get_inputs():
            if value.name.startswith("past."):
                # One buffer for past and present, which the graph then updates in place.
                self._arrays.append(_untouched(value.shape))
                buffer = onnxruntime.OrtValue.ortvalue_from_numpy(self._arrays[-1])
                self._binding.bind_ortvalue_input(value.name, buffer)
                self._binding.bind_ortvalue_output(value.name.replace("past", "present"), buffer)

    def interrupt(self) -> None:
        """From any thread, have the pass that is running, or else the next, raise `Interrupted`."""
        self._options.terminate = True

    def run(
        self, tokens: Tokens, positions: Integers, bias: Floats, asked: Sequence[int]
    ) -> Floats:
        """Give the next token's odds after each of the `asked` ones among the `tokens`.

        `bias` has a row for each of the `tokens`, and a column for each that they may see.
        """
        length = np.array([bias.shape[1]], np.int32)
        inputs = {
            "embeddings": self._session.embed(tokens),
            "last_position": length - 1,
            "length": length,
            "positions": positions.astype(np.int64)[None],
            "bias": bias[None, None],
            "asked": np.array(asked, np.int64),
        }
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        odds = np.empty((len(asked), self._session.token_count), np.float32)
        shape = (1, *odds.shape)
        self._binding.bind_output("probabilities", "cpu", 0, np.float32, shape, odds.ctypes.data)
        try:
            self._session.graph.run_with_iobinding(self._binding, self._options)
        except RuntimeError as error:
            if not self._options.terminate:
                raise
            self._options.terminate = False
            raise Interrupted from error
        return odds


def _untouched(shape: Sequence[int]) -> Floats:
    """Give zeros that take memory only as far as a text fills them, which `np.zeros` may not."""
    size = math.prod(shape) * np.float32().nbytes
    return np.ndarray(shape, np.float32, mmap.mmap(-1, size, access=mmap.ACCESS_COPY))


class Interrupted(Exception):
    """A pass was cut short, and may be run again."""
