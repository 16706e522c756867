"""What can be wrong with a user's input."""

from collections.abc import Iterable
from dataclasses import dataclass

_MOST_SHOWN = 12


@dataclass(frozen=True)
class Problem:
    """Something to mend or check. `place` says where in the window's words, `key` in the file's."""

    key: str
    message: str
    place: str = ""

    def in_words(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message

    def __str__(self) -> str:
        if self.key and self.place:
            return f"{self.place} ({self.key}): {self.message}"
        return f"{self.key}: {self.message}" if self.key else self.in_words()


class InputError(Exception):
    """Bad input. The text says where, what was found and what to do."""

    def __init__(self, problems: str | Iterable[Problem], where: str = "") -> None:
        self.problems = [Problem("", problems)] if isinstance(problems, str) else list(problems)
        lines = [f"{where}: {p}" if where else str(p) for p in self.problems[:_MOST_SHOWN]]
        if len(self.problems) > _MOST_SHOWN:
            lines.append(f"…and {len(self.problems) - _MOST_SHOWN} more.")
        super().__init__("\n".join(lines))
