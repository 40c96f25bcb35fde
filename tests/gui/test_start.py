import subprocess
import sys

SLOW = """
import builtins, sys
plain = builtins.__import__
import wordpilot.gui.app
print(builtins.__import__ is plain, *sys.modules)
"""


def test_nothing_slow_is_imported_or_hooked_before_the_window():
    printed = subprocess.check_output([sys.executable, "-c", SLOW], text=True)
    is_plain, *modules = printed.split()
    assert is_plain == "True"
    assert not {"rapidfuzz", "onnxruntime", "tokenizers", "polars", "scipy"} & {*modules}
