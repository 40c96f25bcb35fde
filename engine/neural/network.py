"""Run the built graph on one CPU thread, computing only the tokens that are new."""

import os
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path

import numpy as np

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.neural.layout import BLOCK, GRAPH, PACKED, ZERO_POINT

Tokens = tuple[int, ...]

# A long text is read in pieces, between which a newer request can take over.
_PIECE = 32
_ERRORS_ONLY = 3


class Network:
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
        self._session = onnxruntime.InferenceSession(
            built / GRAPH, options, providers=["CPUExecutionProvider"]
        )
        self._packed = built / PACKED
        self._binding = self._session.io_binding()
        self._caches = []
        for value in self._session.get_inputs():
            if value.name == "embeddings":
                self._width: int = value.shape[-1]
            elif value.name.startswith("past."):
                # One buffer for past and present, which the graph then updates in place.
                self._caches.append(np.zeros(value.shape, np.float32))
                buffer = onnxruntime.OrtValue.ortvalue_from_numpy(self._caches[-1])
                self._binding.bind_ortvalue_input(value.name, buffer)
                self._binding.bind_ortvalue_output(value.name.replace("past", "present"), buffer)
        self._output = np.zeros(self._session.get_outputs()[0].shape, np.float32)
        output = onnxruntime.OrtValue.ortvalue_from_numpy(self._output)
        self._binding.bind_ortvalue_output("probabilities", output)
        self._cached: Tokens = ()

    def unread(self, tokens: Tokens) -> int:
        """Give how many of the last `tokens` a pass would have to compute."""
        pairs = zip(self._cached, tokens[:-1], strict=False)
        return len(tokens) - sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    def next_token(
        self, tokens: Tokens, wanted: Callable[[], bool] = lambda: True
    ) -> Floats | None:
        """Give each token's probability of following `tokens`, unless it is no longer `wanted`."""
        for start in range(len(tokens) - self.unread(tokens), len(tokens), _PIECE):
            if not wanted():
                return None
            self._cached = tokens[: start + _PIECE]
            # A lone token takes another path through onnxruntime, which rounds differently. The
            # odds would then depend on how the text was typed.
            first = max(0, min(start, len(self._cached) - 2))
            length = np.array([len(self._cached)], np.int32)
            embeddings, last_position = self._embed(self._cached[first:]), length - 1
            self._binding.bind_cpu_input("embeddings", embeddings)
            self._binding.bind_cpu_input("last_position", last_position)
            self._binding.bind_cpu_input("length", length)
            self._session.run_with_iobinding(self._binding)
        return self._output.flatten()

    def _embed(self, tokens: Tokens) -> Floats:
        """Read the few rows from disk: onnxruntime's copy is rearranged, and another adds 32 MB."""
        shape = len(tokens), -(-self._width // BLOCK)
        codes, scales = np.empty((*shape, BLOCK), np.uint8), np.empty((*shape, 1), "<f4")
        with self._packed.open("rb", buffering=0) as file:
            for start, rows in ((0, codes), (self._output.size * codes[0].nbytes, scales)):
                for token, row in zip(tokens, rows, strict=True):
                    file.seek(start + token * row.nbytes)
                    file.readinto(row.data)
        padded = (codes.astype(np.float32) - ZERO_POINT) * scales
        return np.ascontiguousarray(padded.reshape(1, len(tokens), -1)[..., : self._width])
