"""A table as rows of text, with what its reader would see of their looks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tcogui.text.folding import folded

_HEADER_WITHIN = 50
# The name of the one table of a Word or PDF file.
DOCUMENT = "Document"


@dataclass(frozen=True)
class TableRow:
    number: int  # as the user's program counts it, from 1
    cells: list[str]
    # Where it stands, if it is not in a sheet's row: "Page 2, line 5".
    place: str = ""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass
class Looks:
    """Rows are given by their numbers, and columns by their places in a row's cells."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    struck: set[tuple[int, int]] = field(default_factory=set)
    # The rows and the columns of each. Only its first cell has the text.
    merged: list[tuple[range, range]] = field(default_factory=list)
    # The place and the words of what stands outside the cells, such as a page's footer.
    margins: list[tuple[str, str]] = field(default_factory=list)
    comments: list[tuple[str, str]] = field(default_factory=list)
    # The places of what is on show but has no text, such as a scanned page.
    pictures: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Table:
    """The rows that are not empty. `name` is the sheet's, or empty for text."""

    name: str
    lines: list[TableRow]
    separator: str = ""
    looks: Looks = field(default_factory=Looks)

    def place(self, line: TableRow) -> str:
        return line.place or (
            f"{self.name}, row {line.number}" if self.name else f"Row {line.number}"
        )

    def header_at(self, score: Callable[[Sequence[str]], int]) -> int | None:
        """The place in `lines` of the first row near the top whose folded cells score highest."""
        scores = [
            score([folded(cell) for cell in line.cells]) for line in self.lines[:_HEADER_WITHIN]
        ]
        return scores.index(max(scores)) if scores and max(scores) > 0 else None
