"""The `wordpilot` command."""

import os

# numpy would start a thread for each core, and they spin while the program loads. None is used.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
