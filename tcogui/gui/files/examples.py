"""The example scenarios, and the tutorial's files, that ship with the application."""

import json
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from tcogui.scenario.files import from_bytes
from tcogui.scenario.schema import Scenario

# The month from which the tutorial's quotes and budget were written.
TUTORIAL_START = "2027-01"


class Example(NamedTuple):
    """Enough to list it. It is checked only when it is opened."""

    title: str
    summary: str
    content: bytes

    def scenario(self) -> Scenario:
        return from_bytes(self.content)


@cache
def examples() -> list[Scenario]:
    return [example.scenario() for example in listed_examples()]


@cache
def listed_examples() -> list[Example]:
    folder = files("tcogui.data") / "examples"
    found = sorted(
        (item for item in folder.iterdir() if item.name.endswith(".tco")),
        key=lambda item: item.name,
    )
    return [_listed(item.read_bytes()) for item in found]


def tutorial_files() -> list[Path]:
    return sorted(Path(str(files("tcogui.data") / "tutorial")).iterdir())


def _listed(content: bytes) -> Example:
    data = json.loads(content)
    return Example(data["title"], data["notes"].partition("\n")[0], content)
