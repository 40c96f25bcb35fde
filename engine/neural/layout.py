"""What the graph's builder and its runner agree on."""

# As published.
CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
WEIGHTS = "model.safetensors"

# As built.
GRAPH = "graph.onnx"
PACKED = "graph.data"
EMBEDDINGS = "embeddings.f16"

MAX_TOKENS = 512
