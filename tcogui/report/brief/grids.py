"""Report tables as a reader wants them on paper: rounded, and without rows of nothing."""

from collections.abc import Sequence
from dataclasses import replace

from tcogui.formula import Style
from tcogui.report.brief.blocks import Grid
from tcogui.report.tables.table import NOTHING, Cell, Table, words
from tcogui.text.scale import Scale, scale_for


def _is_amount(cell: Cell) -> bool:
    is_money = cell.unit is not None and cell.unit.style is Style.MONEY
    return is_money and cell.value is not None and cell.value not in cell.named


def _is_nothing(cell: Cell) -> bool:
    return cell.text in ("", NOTHING) or (_is_amount(cell) and abs(cell.value or 0) < 0.5)


def in_scale(cell: Cell, scale: Scale) -> Cell:
    """As plain text, which is not rounded again."""
    if not _is_amount(cell) or _is_nothing(cell):
        return cell
    return replace(cell, text=replace(scale, signed=cell.signed).text(cell.value or 0), unit=None)


def _told_apart(exact: Sequence[Cell], rounded: Sequence[Cell]) -> list[Cell]:
    """One column of options, with more digits if two that differ would read alike."""
    amounts = [
        (cell, short) for cell, short in zip(exact, rounded, strict=True) if _is_amount(cell)
    ]
    currencies = {cell.unit.currency for cell, _ in amounts if cell.unit}
    shown = {short.text for _, short in amounts}
    if len(currencies) != 1 or len(shown) >= len({cell.text for cell, _ in amounts}):
        return list(rounded)
    scale = scale_for(currencies.pop(), [cell.value or 0 for cell, _ in amounts])
    return [in_scale(cell, scale) for cell in exact]


def grid(
    table: Table, *, every_row: bool = False, exact: bool = False, most_columns: int = 8
) -> list[Grid]:
    """Nothing, if it says nothing. Too many columns go on in another grid."""
    table = table.turned().where(lambda cells: not all(map(_is_nothing, cells))).turned()
    if not every_row:
        table = table.where(lambda cells: not all(map(_is_nothing, cells)))
    if not (table.rows and table.columns):
        return []
    return [_grid(part, part if exact else part.rounded()) for part in table.split(most_columns)]


def _grid(table: Table, shown: Table) -> Grid:
    exact, rounded = table.turned(), shown.turned()
    columns = [rounded.cells(at) for at in range(len(table.columns))]
    if len({row.place for row in table.rows} - {None}) == len(table.rows):
        columns = [_told_apart(exact.cells(at), cells) for at, cells in enumerate(columns)]
    rows = [
        [
            replace(cell, bold=cell.bold or row.bold)
            for cell in (words(row.text), *(_without_zero(column[at]) for column in columns))
        ]
        for at, row in enumerate(table.rows)
    ]
    return Grid([table.corner, *(column.text for column in table.columns)], rows)


def _without_zero(cell: Cell) -> Cell:
    return Cell(tone="muted") if _is_amount(cell) and _is_nothing(cell) else cell


def renamed(table: Table, names: dict[str, str]) -> Table:
    """These columns, by id, under these names."""
    picked = table.pick(*names)
    return replace(picked, columns=[replace(c, text=names[c.id]) for c in picked.columns])


def listing(header: Sequence[str], rows: Sequence[Sequence[str]], figures: int = 0) -> list[Grid]:
    """A table of text, whose last so many columns are figures. Empty columns are left out."""
    kept = [at for at in range(len(header)) if any(row[at] for row in rows)]
    cells = [[Cell(row[at], words=at < len(header) - figures) for at in kept] for row in rows]
    return [Grid([header[at] for at in kept], cells)] if rows else []
