"""CSV files that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable


def as_text(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text


def csv_bytes(rows: Iterable[Iterable[str]]) -> bytes:
    content = io.StringIO()
    csv.writer(content).writerows(rows)
    # With the mark by which Excel knows UTF-8.
    return content.getvalue().encode("utf-8-sig")
