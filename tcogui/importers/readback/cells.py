"""The cells that differ from the export, apart from the inputs' values."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, replace
from itertools import groupby

from tcogui.importers.readback.file import Content, Formula, SheetCells, WorkbookFile, address
from tcogui.importers.readback.formulas import same, same_number, tokens
from tcogui.importers.readback.layout import SheetPlaces, header_row, plain

_MOST_NOTES, _MOST_IN_A_ROW, _LONGEST_QUOTE = 30, 6, 200


@dataclass(frozen=True)
class Overwritten:
    """A formula, or a number that formulas read. `now` is empty if the cell was cleared."""

    sheet: str
    cell: str
    label: str
    was: str
    now: str


def by_row(cells: list[Overwritten]) -> list[Overwritten]:
    """For people to read. Many cells of one row are summed up, with the first of their values."""
    rows = []
    for _, group in groupby(cells, lambda c: (c.sheet, "".join(filter(str.isdigit, c.cell)))):
        own = list(group)
        if len(own) <= _MOST_IN_A_ROW:
            rows += own
            continue
        values = list(dict.fromkeys(cell.now or "empty" for cell in own))
        now = "; ".join(values[:3]) + " and others" * (len(values) > 3)
        span = f"{len(own)} cells from {own[0].cell} to {own[-1].cell}"
        rows.append(replace(own[0], cell=span, now=now))
    return rows


def shown(content: Content | None) -> str:
    if isinstance(content, Formula):
        return f"={content.text}"
    return f"{content:.15g}" if isinstance(content, float) else content or ""


def quote(content: Content | None) -> str:
    text = " ".join(shown(content).split())
    return f"“{text[:_LONGEST_QUOTE]}{'…' * (len(text) > _LONGEST_QUOTE)}”"


class CellComparison:
    """`read` holds the cells that were read already: a sheet as exported, a row and a column today."""

    def __init__(
        self,
        file: WorkbookFile,
        layouts: dict[str, SheetPlaces],
        read: Container[tuple[str, int, int]],
    ) -> None:
        self.overwritten: list[Overwritten] = []
        self.warnings: list[str] = []
        # Words in cells that were empty: a sheet, a row and a column today, and the words.
        self.added: list[tuple[str, int, int, str]] = []
        self._read = read
        self._layouts, self._notes = layouts, list[str]()
        self._astray, self._broken = Counter[str](), Counter[str]()
        self._unmoved = len(layouts) == len(file.export.sheets) and all(
            name == layout.name
            and all(a == b for axis in (layout.rows, layout.columns) for a, b in axis.items())
            for name, layout in layouts.items()
        )
        for name, old in file.export.sheets.items():
            if (layout := layouts.get(name)) is None:
                self.warnings.append(f"The sheet “{name}” was deleted, so it was not checked.")
                continue
            if layout.name != name:
                self.warnings.append(f"The sheet “{name}” is now called “{layout.name}”.")
            self._compare_sheet(name, old, file.sheets[layout.name])
        known = {layout.name for layout in layouts.values()}
        self.warnings += [
            f"The sheet “{name}” was added. Nothing is read from it."
            for name in file.sheets
            if name not in known
        ]
        self._sum_up()

    def _compare_sheet(self, name: str, old: SheetCells, new: SheetCells) -> None:
        layout, seen = self._layouts[name], set()
        for row, cells in old.items():
            label = _label(cells, row)
            if (now_row := layout.rows.get(row)) is None:
                self._notes.append(f"{layout.name}: the row {quote(label)} was deleted.")
                continue
            for column, was in cells.items():
                if (now_column := layout.columns.get(column)) is None:
                    continue
                seen.add(place := (now_row, now_column))
                now = new.get(now_row, {}).get(now_column)
                if (name, *place) in self._read or self._is_intact(name, was, now):
                    continue
                cell = address(*place)
                if isinstance(was, str):
                    how = "was cleared" if now is None else f"now says {quote(now)}"
                    self._notes.append(
                        f"{layout.name}, cell {cell} said {quote(was)} and {how}. That is not taken."
                    )
                else:
                    found = Overwritten(layout.name, cell, label, shown(was), shown(now))
                    self.overwritten.append(found)
        if lost := {c for cells in old.values() for c in cells} - set(layout.columns):
            header = old[header_row(old)].get(min(lost))
            first = f", first {quote(header)}" if isinstance(header, str) else ""
            self.warnings.append(f"{layout.name}: columns were deleted ({len(lost)}{first}).")
        for row, cells in new.items():
            for column, now in cells.items():
                if (row, column) in seen or (name, row, column) in self._read:
                    continue
                if isinstance(now, str):
                    self.added.append((layout.name, row, column, now))
                else:
                    self._notes.append(
                        f"{layout.name}, cell {address(row, column)} was empty and now says "
                        f"{quote(now)}. That is not taken."
                    )

    def _is_intact(self, sheet: str, was: Content, now: Content | None) -> bool:
        """A formula that suffers from an edit elsewhere is counted, and not listed."""
        if isinstance(was, float):
            return isinstance(now, float) and same_number(was, now)
        if isinstance(was, str):
            return not isinstance(now, Formula) and plain(was) == plain(now)
        if not isinstance(now, Formula):
            return False
        if self._unmoved and was.text.replace("'", "") == now.text.replace("'", ""):
            return True
        name = self._layouts[sheet].name
        found = tokens(now.text, name)
        if same(tokens(was.text, sheet, self._layouts), found):
            return True
        if "#REF!" in now.text:
            self._broken[name] += 1
        elif same(tokens(was.text, name), found):
            self._astray[name] += 1
        else:
            return False
        return True

    def _sum_up(self) -> None:
        for counts, cause in (
            (self._astray, "did not follow cells that were sorted, moved or renamed"),
            (self._broken, "refer to cells that were deleted"),
        ):
            if counts:
                self.warnings.append(
                    f"Do not rely on the workbook's own results: formulas {cause} "
                    f"({counts.total():,} on {', '.join(counts)})."
                )
        self.warnings += self._notes[:_MOST_NOTES]
        if (more := len(self._notes) - _MOST_NOTES) > 0:
            self.warnings.append(f"Other texts and rows that differ from the export: {more:,}.")


def _label(cells: dict[int, Content], row: int) -> str:
    first = cells.get(0)
    return first if isinstance(first, str) else f"Row {row + 1}"
