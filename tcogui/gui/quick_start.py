"""Spares the start of the window some work that Python and the libraries do unasked."""

import builtins
import gc
import os
import sys
from functools import partial
from importlib import import_module
from types import ModuleType


def before_loading() -> None:
    """Before the window's code is imported."""
    # Nearly all that is made now stays, so looking for garbage among it only takes time.
    gc.disable()
    # Otherwise pydantic reads the description of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Analyses use the other cores through processes. These threads would only spin at the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import PySide6.QtCore  # noqa: F401

    # PySide's own reads the source of every module, for `__feature__` imports, which we do not use.
    builtins.__import__ = vars(builtins).get("__orig_import__", builtins.__import__)
    for name in ("QtCore", "QtGui", "QtWidgets"):
        _mirror_on_demand(import_module(f"PySide6.{name}"), f"pyqtgraph.Qt.{name}")


def _mirror_on_demand(original: ModuleType, name: str) -> None:
    """pyqtgraph copies all that Qt's modules list, and PySide then builds 600 unused classes."""
    mirror = sys.modules.setdefault(name, ModuleType(name))
    vars(mirror)["__getattr__"] = partial(getattr, original)
    vars(original)["__dir__"] = list
