"""Columns as dates. Month 1 is `finance.start`; column 0 is the day of signing."""

from dataclasses import dataclass
from datetime import date

from tcogui.scenario.records.finance import MONTH_NAMES, Finance


@dataclass(frozen=True)
class Period:
    """A fiscal year, or a quarter of one, and its columns."""

    year: int
    quarter: int | None
    first: int
    last: int

    def __str__(self) -> str:
        return f"FY{self.year}" + (f" Q{self.quarter}" if self.quarter else "")


@dataclass(frozen=True)
class Calendar:
    first_month: int  # counted from January of year 0
    horizon: int
    fiscal_year_start: int = 1

    @classmethod
    def of(cls, finance: Finance) -> "Calendar":
        """While the first month is missing, this month stands in for it."""
        year, month = map(int, (finance.start or f"{date.today():%Y-%m}").split("-"))
        return cls(year * 12 + month - 1, finance.horizon_months or 1, finance.fiscal_year_start)

    def first_day(self, column: int) -> date:
        year, month = divmod(self.first_month + column - 1, 12)
        return date(year, month + 1, 1)

    def column(self, year: int, month: int) -> int:
        return year * 12 + month - self.first_month

    def label(self, column: int, *, long: bool = False) -> str:
        """Jul 2027, or July 2027."""
        day = self.first_day(column)
        name = MONTH_NAMES[day.month - 1]
        return f"{name if long else name[:3]} {day.year}"

    def span(self, first: int, last: int) -> str:
        """Jul 2027 to Jun 2028, or Jul 2027."""
        return " to ".join(dict.fromkeys(map(self.label, (first, last))))

    def heading(self, column: int) -> str:
        return self.label(column) if column else "Signing"

    def fiscal_periods(self, *, quarters: bool = False) -> list[Period]:
        """Each is named after the year in which it ends. Column 0 belongs with month 1."""
        spans: dict[tuple[int, int | None], list[int]] = {}
        to_january = (13 - self.fiscal_year_start) % 12
        for column in range(self.horizon + 1):
            year, month = divmod(self.first_month + max(column, 1) - 1 + to_january, 12)
            spans.setdefault((year, month // 3 + 1 if quarters else None), []).append(column)
        return [Period(*name, columns[0], columns[-1]) for name, columns in spans.items()]
