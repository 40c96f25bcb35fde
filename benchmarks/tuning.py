"""Name each tuned weight as GROUP.NAME, and load an assistant with other values for some."""

import pkgutil
from contextlib import ExitStack, contextmanager
from dataclasses import fields, is_dataclass, replace
from importlib import import_module
from unittest.mock import patch

from wordpilot.engine import Assistant, assistants, personal, spelling, writing
from wordpilot.engine.predict.weights import Weights


def _values(weights):
    return {each.name: getattr(weights, each.name) for each in fields(weights)}


def _modules_with_weights():
    for package in (assistants, personal, spelling, writing):
        for found in pkgutil.iter_modules(package.__path__):
            module = import_module(f"{package.__name__}.{found.name}")
            if is_dataclass(getattr(module, "_WEIGHTS", None)):
                yield found.name, module


# A group is `Weights` itself, one of its fields, or a module's own `_WEIGHTS`.
_NESTED = {name: value for name, value in _values(Weights()).items() if is_dataclass(value)}
_MODULES = dict(_modules_with_weights())
GROUPS = {"predict": Weights(), **_NESTED, **{n: m._WEIGHTS for n, m in _MODULES.items()}}
SHIPPED = {
    f"{group}.{name}": value
    for group, weights in GROUPS.items()
    for name, value in _values(weights).items()
    if not is_dataclass(value)
}


@contextmanager
def assistant_with(changes, neural=False, language=None):
    """Give a new assistant, in which `changes` stand for the shipped values of their names."""
    groups = dict(GROUPS)
    for full_name, value in changes.items():
        group, name = full_name.split(".")
        groups[group] = replace(groups[group], **{name: value})
    weights = replace(groups["predict"], **{name: groups[name] for name in _NESTED})
    with ExitStack() as stack:
        for name, module in _MODULES.items():
            stack.enter_context(patch.object(module, "_WEIGHTS", groups[name]))
        yield Assistant.load(neural=neural, language=language, weights=weights)
