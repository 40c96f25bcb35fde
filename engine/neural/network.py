"""Run the built graph on one CPU thread, computing only the tokens that are new."""

import os
from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path

import numpy as np

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.neural.layout import BLOCK, GRAPH, MAX_TOKENS, PACKED, ZERO_POINT

Tokens = tuple[int, ...]

# A long text is read in pieces, between which a newer request can take over.
_PIECE = 32
_ERRORS_ONLY = 3
_UNSEEN = -1e9  # as a bias of attention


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
        self._start_cache()

    def _start_cache(self) -> None:
        import onnxruntime

        self._pass_options = onnxruntime.RunOptions()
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
        self._token_count: int = self._session.get_outputs()[0].shape[-1]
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
            # An odd token takes another path through onnxruntime, which rounds differently. The
            # odds would then depend on how the text was typed. So one more is read, or made up.
            first = max(0, start - (len(self._cached) - start) % 2)
            piece = self._cached[first:]
            even = piece + piece[-1:] * (len(piece) % 2)
            positions = np.arange(first, first + len(even))
            bias = np.zeros((len(even), first + len(even)), np.float32)
            odds: Floats = self._run(even, positions, bias, [len(piece) - 1])[0]
        return odds

    def fork(self, prefix: Tokens, continuations: Sequence[Tokens]) -> list[Floats]:
        """Give, for each continuation, the next token's odds after the prefix and after each token.

        One pass serves them all. They stand one behind another, each seeing only the prefix and
        itself, and share the tokens that they begin with. All that must fit in `MAX_TOKENS`.
        """
        first = self.next_token(prefix)
        assert first is not None
        odds = {(): first} | self.look_ahead(prefix, continuations)
        return [
            np.stack([odds[each[:end]] for end in range(len(each) + 1)]) for each in continuations
        ]

    def look_ahead(self, prefix: Tokens, continuations: Sequence[Tokens]) -> dict[Tokens, Floats]:
        """Do as `fork`, by the tokens after the prefix. That is not read again if it just was."""
        paths = sorted({each[:end] for each in continuations for end in range(1, len(each) + 1)})
        if len(prefix) + len(paths) > MAX_TOKENS:
            raise ValueError("the continuations do not fit behind the prefix")
        if self._cached[: len(prefix)] != prefix:
            self.next_token(prefix)
        self._cached = prefix
        return dict(zip(paths, self._branch(paths), strict=True)) if paths else {}

    def score(self, prefix: Tokens, continuations: Sequence[Tokens]) -> list[float]:
        """Give the log probability with which each continuation follows the prefix."""
        forks = self.fork(prefix, [each[:-1] for each in continuations])
        return [
            float(np.log(odds[range(len(each)), each]).sum())
            for odds, each in zip(forks, continuations, strict=True)
        ]

    def _branch(self, paths: list[Tokens]) -> Floats:
        """Run each path's last token behind the text that was read. Parents come first."""
        read = len(self._cached)
        bias = np.zeros((len(paths), read + len(paths)), np.float32)
        bias[:, read:] = [[_UNSEEN * (path[: len(it)] != it) for it in paths] for path in paths]
        positions = np.array([read + len(path) - 1 for path in paths])
        return self._run(tuple(path[-1] for path in paths), positions, bias, range(len(paths)))

    def _run(
        self, tokens: Tokens, positions: Integers, bias: Floats, asked: Sequence[int]
    ) -> Floats:
        """`bias` has a row for each of the `tokens`, and a column for each that they may see."""
        length = np.array([bias.shape[1]], np.int32)
        inputs = {
            "embeddings": self._embed(tokens),
            "last_position": length - 1,
            "length": length,
            "positions": positions.astype(np.int64)[None],
            "bias": bias[None, None],
            "asked": np.array(asked, np.int64),
        }
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        odds = np.empty((len(asked), self._token_count), np.float32)
        shape = (1, *odds.shape)
        self._binding.bind_output("probabilities", "cpu", 0, np.float32, shape, odds.ctypes.data)
        self._session.run_with_iobinding(self._binding, self._pass_options)
        return odds

    def _embed(self, tokens: Tokens) -> Floats:
        """Read the few rows from disk: onnxruntime's copy is rearranged, and another adds 32 MB."""
        shape = len(tokens), -(-self._width // BLOCK)
        codes, scales = np.empty((*shape, BLOCK), np.uint8), np.empty((*shape, 1), "<f4")
        with self._packed.open("rb", buffering=0) as file:
            for start, rows in ((0, codes), (self._token_count * codes[0].nbytes, scales)):
                for token, row in zip(tokens, rows, strict=True):
                    file.seek(start + token * row.nbytes)
                    file.readinto(row.data)
        padded = (codes.astype(np.float32) - ZERO_POINT) * scales
        return np.ascontiguousarray(padded.reshape(1, len(tokens), -1)[..., : self._width])
