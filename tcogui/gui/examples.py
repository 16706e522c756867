"""The example scenarios that ship with the application."""

from functools import cache
from importlib.resources import files

from tcogui.scenario.files import from_bytes
from tcogui.scenario.schema import Scenario


@cache
def examples() -> list[Scenario]:
    folder = files("tcogui.data") / "examples"
    found = sorted(
        (item for item in folder.iterdir() if item.name.endswith(".tco")),
        key=lambda item: item.name,
    )
    return [from_bytes(item.read_bytes()) for item in found]
