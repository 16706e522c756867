"""A workbook's cells as text."""

import re
from datetime import date, datetime, time

MOST_ROWS, MOST_COLUMNS = 1_048_576, 400


class ExactNumber(str):
    """A workbook's numeric cell: its decimal mark is a point, whatever the text around it uses."""

    number_format = ""


class UnsavedFormula(str):
    """A workbook's formula that has no stored value. Never empty, and never 0."""


def cell_text(value: object, number_format: str = "") -> str:
    """A workbook's value as the text that a CSV file would hold."""
    if isinstance(value, datetime):
        return value.isoformat(" ") if value.time() != time() else value.date().isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        # A quoted or escaped % is only a label: the value is not a fraction.
        is_fraction = "%" in re.sub(r'"[^"]*"|\\.', "", number_format)
        digits = f"{value * 100:.15g}" if is_fraction else repr(value)
        exact = ExactNumber(digits + "%" * ("%" in number_format))
        exact.number_format = number_format
        return exact
    return "" if value is None else str(value).strip()
