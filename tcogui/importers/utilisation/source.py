"""Where a log's rows come from: a table in memory, or a file too large to be one."""

from dataclasses import dataclass
from pathlib import Path

from tcogui.importers.findings import Findings
from tcogui.importers.preview import State
from tcogui.importers.tables.reader import Table, TableRow, read_text, table_of
from tcogui.importers.utilisation.rows import LogRows, RowFate, Wanted, batch_of, collect
from tcogui.importers.utilisation.scanning import scanned


@dataclass(frozen=True)
class Log:
    table: Table
    # Given if the table is only the start of this file.
    path: Path | None = None

    def whole(self) -> Table:
        if self.path is None:
            return self.table
        return table_of(read_text(self.path) or "", self.table.separator)

    def rows(self, wanted: Wanted, findings: Findings) -> LogRows:
        """The readings. Every other row is noted."""
        lines = self.table.lines
        if wanted.header:
            at = lines.index(wanted.header)
            for line in lines[:at]:
                findings.note(self.table.place(line), State.SKIPPED, "Above the header")
            findings.note(self.table.place(wanted.header), State.SKIPPED, "The header")
            lines = lines[at + 1 :]
        if self.path:
            rows = scanned(self.path, self.table, wanted, findings.request.progress)
        else:
            rows = collect([batch_of(lines, wanted)], wanted, str)
        self.note(rows.others, findings)
        return rows

    def note(self, fates: dict[RowFate, tuple[int, int]], findings: Findings) -> None:
        """Each has its first row's number, and how many rows there are."""
        for fate, (number, count) in sorted(fates.items(), key=lambda item: item[1]):
            known = (line for line in self.table.lines if line.number == number)
            findings.note(self.table.place(next(known, TableRow(number, []))), *fate, count=count)
