"""Decide what to run your AI on. The names in `__all__` are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tcogui.version import VERSION

if TYPE_CHECKING:
    from tcogui.api import (
        InputError,
        Scenario,
        breakeven,
        estimate,
        export_memo,
        export_slides,
        export_workbook,
        import_file,
        load,
        optimise,
        report,
        risk,
        save,
        tables,
        with_values,
    )

__version__ = VERSION
__all__ = [
    "InputError",
    "Scenario",
    "breakeven",
    "estimate",
    "export_memo",
    "export_slides",
    "export_workbook",
    "import_file",
    "load",
    "optimise",
    "report",
    "risk",
    "save",
    "tables",
    "with_values",
]

# Python names a package here when it first loads it, and report/ would then hide the function.
import_module("tcogui.report")
del globals()["report"]


def __getattr__(name: str) -> Any:
    # On first use, so that importing one part of the package does not load all of it.
    if name not in __all__:
        raise AttributeError(f"module 'tcogui' has no attribute {name!r}")
    from tcogui import api

    return getattr(api, name)
