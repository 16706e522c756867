"""A budget checks itself: its stated totals against the figures that were read."""

from collections.abc import Iterable
from itertools import accumulate

from tcogui.importers.budget.figures import in_percent
from tcogui.importers.budget.layout import Figures, Layout, is_total
from tcogui.importers.findings import Findings
from tcogui.importers.tables.numbers import Mark, decimal_mark, read_number
from tcogui.text.display import significant


def check_totals(layout: Layout, chosen: list[Figures], findings: Findings) -> None:
    answer = findings.request.answers.get("decimal")
    mark = decimal_mark([cell for row in layout.figures for cell in row.cells])
    mark = mark or ("." if answer == "." else "," if answer else None)
    for row in chosen:
        values = [_number(cell, mark) or 0 for cell in row.cells]
        for heading, cell, periods in row.totals:
            # It may be a quarter's, a year's or the whole budget's, and of a level, the mean.
            sums = list(accumulate(values[at] for at in periods))
            means = [total / count for count, total in enumerate(sums, start=1)]
            stated = _number(cell, mark)
            if stated is not None and not _is_among(stated, [*sums, *means], len(sums)):
                findings.warn(
                    f"{row.place}: “{heading}” is {significant(stated, 9)}, but the periods do not add up to that. "
                    "Check that none is missing or mistyped."
                )
    totals = [row for row in layout.figures if is_total(row.name) and not in_percent(row)]
    if len(chosen) > 1 and totals:
        for at, heading in enumerate(layout.headings):
            added, cell = sum(_number(r.cells[at], mark) or 0 for r in chosen), totals[-1].cells[at]
            stated = _number(cell, mark)
            if stated is not None and not _is_among(stated, [added], len(chosen)):
                findings.warn(
                    f"Under “{heading}” the rows add up to {significant(added, 6)}, but "
                    f"“{totals[-1].name}” is {cell}. Check which rows belong in the sum."
                )
                return


def _number(cell: str, mark: Mark | None) -> float | None:
    try:
        return read_number(cell, mark)
    except ValueError:
        return None


def _is_among(stated: float, sums: Iterable[float], parts: int) -> bool:
    """As near as the parts' rounding allows."""
    decimals = len(f"{stated:.6f}".rstrip("0").partition(".")[2])
    return any(abs(stated - total) <= (parts + 1) / 2 / 10**decimals for total in sums)
