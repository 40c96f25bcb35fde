"""The window and its worker thread."""

import builtins
from importlib import import_module

# PySide hooks every later import, and reads each module's source, to serve `from __feature__`.
_import = builtins.__import__
import_module("PySide6.QtCore")
builtins.__import__ = _import
