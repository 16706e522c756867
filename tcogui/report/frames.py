"""The tables as pandas DataFrames: what `tcogui.tables` returns."""

import pandas as pd

from tcogui.model.results import Results
from tcogui.report.tables.registry import TABLES
from tcogui.report.tables.table import NOTHING, Cell, Table


def frames(results: Results) -> dict[str, pd.DataFrame]:
    return {
        f"{name}.{table.id}" if table.id else name: _frame(table)
        for name, topic in TABLES.items()
        for table in topic.tables(results)
    }


def _frame(table: Table) -> pd.DataFrame:
    columns = {
        column.id or column.text: _plain(table.turned().cells(at))
        for at, column in enumerate(table.columns)
    }
    return pd.DataFrame(columns, index=[row.id or row.text for row in table.rows])


def _plain(cells: list[Cell]) -> list[float] | list[str | None]:
    """In a column of figures, a remark such as "baseline" is a missing figure."""
    if any(cell.unit for cell in cells) or all(cell.text == NOTHING for cell in cells):
        values = (cell.for_programs if cell.value is None else cell.value for cell in cells)
        return [float("nan") if value is None else value for value in values]
    return [None if cell.text == NOTHING else cell.text for cell in cells]
