"""What the graph's builder and its runner agree on."""

# As published.
CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
WEIGHTS = "model.safetensors"

# As built.
GRAPH = "graph.onnx"
PACKED = "graph.data"  # begins with the embeddings: every token's codes, then their scales
OPENINGS = "openings-{}.msgpack"  # one for each vocabulary

# As an installer ships them, with the size of each file.
SIZES = "sizes.json"

# A weight is (its one-byte code - ZERO_POINT) * its block's scale.
# These blocks are a fifth faster than blocks of 64, though rows must be padded to fit.
BLOCK = 128
ZERO_POINT = 128

MAX_TOKENS = 512
