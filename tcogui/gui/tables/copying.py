"""How a table reads when it is copied to a spreadsheet."""

from babel.numbers import get_decimal_symbol

from tcogui.formula import Style
from tcogui.gui.copying import as_text
from tcogui.report.tables.table import NOTHING, Cell, Table
from tcogui.text import display


def _copied(cell: Cell) -> str:
    style = cell.unit and cell.unit.style
    if cell.value is None or style in (None, Style.MONTH) or cell.beyond_ceiling:
        return "" if cell.text == NOTHING else as_text(cell.text)
    plain = (
        f"{cell.value:z.{6 if style is Style.PRICE else 2}{'%' if style is Style.PERCENT else 'f'}}"
    )
    return plain.replace(".", get_decimal_symbol(display.locale()))


def copied_rows(table: Table, chosen: set[tuple[int, int]]) -> list[list[str]]:
    """These cells, with their headings if there are several."""
    rows, columns = (sorted(set(axis)) for axis in zip(*chosen, strict=True))
    lines = [[_copied(table.cell(r, c)) if (r, c) in chosen else "" for c in columns] for r in rows]
    if len(chosen) > 1:
        lines.insert(0, [as_text(table.columns[column].text) for column in columns])
        labels = ["", *(as_text(table.rows[row].text) for row in rows)]
        if any(labels):
            lines = [[label, *cells] for label, cells in zip(labels, lines, strict=True)]
    return lines
