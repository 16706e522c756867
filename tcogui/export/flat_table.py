"""The budget's flat table as a CSV file."""

from tcogui.analysis.what_ifs.cases import exported_cases
from tcogui.export.csv_file import as_text, csv_bytes
from tcogui.model.results import Results
from tcogui.report.budget.flat import FLAT_COLUMNS, FlatRow, flat_rows


def flat_table_bytes(results: Results) -> bytes:
    return csv_bytes([FLAT_COLUMNS, *map(_texts, flat_rows(results, exported_cases(results)))])


def _texts(row: FlatRow) -> list[str]:
    # Adding zero turns -0.0 into 0.0.
    amount = f"{round(row.amount, 2) + 0.0:.2f}"
    details = map(as_text, row.details)
    return [row.month.isoformat(), as_text(row.option), row.account, amount, *details]
