"""What any import gives: what was understood, what was not, and what it would change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from tcogui.common.progress import Progress, unwatched
from tcogui.scenario.editing import Changes
from tcogui.scenario.schema import Scenario


class State(StrEnum):
    UNDERSTOOD = "understood"
    SKIPPED = "skipped"
    IN_DOUBT = "in doubt"


@dataclass(frozen=True)
class PreviewRow:
    """A row of the file or, in a large file, `count` rows that are alike."""

    place: str
    state: State
    summary: str
    reason: str = ""
    count: int = 1

    @property
    def details(self) -> str:
        return " – ".join(filter(None, (self.summary, self.reason)))


def and_more(first_place: str, count: int) -> str:
    """The place of `count` rows that are alike."""
    return f"{first_place} and {count - 1:,} more" if count > 1 else first_place


@dataclass(frozen=True)
class Question:
    """Something that the user can settle or correct. The file is then read again."""

    id: str
    text: str
    # Values and their labels. Without any, the answer is typed.
    choices: Mapping[str, str] = field(default_factory=dict)
    # The reading in use. None means that it is open, and what depends on it is in doubt.
    answer: str | None = None
    # Whether it holds for other files of the same layout, as a column's meaning does.
    remembered: bool = False


@dataclass(frozen=True)
class Request:
    # A file or a folder. For pasted text, `text` is given and this is only its name.
    path: Path
    text: str | None = None
    answers: Mapping[str, str] = field(default_factory=dict)
    # What it would go into, which gives questions such as "which workload?". The command has none.
    scenario: Scenario | None = None
    progress: Progress = unwatched


@dataclass(frozen=True)
class Preview:
    format: str
    # The same for files that remembered answers apply to.
    layout: str
    summary: str
    rows: list[PreviewRow]
    questions: list[Question]
    warnings: list[str]
    # What `tcogui import --json` prints, besides `skipped`, `warnings` and `questions`.
    data: dict[str, Any]
    # Raises InputError if there is nothing that could come in yet.
    changes: Callable[[Scenario], Changes]
    # What it comes to as a whole: for each heading, its labels and their sentences.
    overview: list[tuple[str, list[tuple[str, str]]]] = field(default_factory=list)
