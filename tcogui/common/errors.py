"""What can be wrong with a user's input."""

import errno
from collections.abc import Iterable
from dataclasses import dataclass

_MOST_SHOWN = 12
OUT_OF_MEMORY = (
    "This computer has too little free memory for that. Close other programs, or try it with "
    "fewer options, months or rows."
)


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


def is_out_of_memory(error: BaseException | None) -> bool:
    """Whether that is what it says, or what led to it. Only some code raises MemoryError."""
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        if (
            isinstance(error, MemoryError)
            or (isinstance(error, OSError) and error.errno == errno.ENOMEM)
            or (isinstance(error, RuntimeError) and "can't start new thread" in str(error))
            or (isinstance(error, ImportError) and "failed to map segment" in str(error))
        ):
            return True
        error = error.__cause__ or error.__context__
    return False
