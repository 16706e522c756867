"""The budget's columns: months, fiscal quarters or fiscal years."""

from dataclasses import dataclass

from tcogui.report.tables.table import Heading
from tcogui.scenario.timeline import Calendar

YEAR, QUARTER, MONTH = "Year", "Quarter", "Month"
_LENGTHS = {YEAR: 12, QUARTER: 3}


@dataclass(frozen=True)
class Span:
    """Columns of the model. The day of signing belongs with month 1."""

    heading: Heading
    first: int
    last: int


def spans(calendar: Calendar, by: str) -> list[Span]:
    if by == MONTH:
        return [
            Span(Heading(calendar.label(month)), month if month > 1 else 0, month)
            for month in range(1, calendar.horizon + 1)
        ]
    found = []
    for period in calendar.fiscal_periods(quarters=by == QUARTER):
        first = max(1, period.first)
        months = " to ".join(dict.fromkeys(map(calendar.label, (first, period.last))))
        heading, count = Heading(str(period), months), period.last - first + 1
        if count < _LENGTHS[by]:
            part = f"{count} of {_LENGTHS[by]} months"
            heading = Heading(f"{period} ({part})", months, brief=f"{period}\n{part}")
        found.append(Span(heading, period.first, period.last))
    return found
