"""A bill's numbers, dates and labels, where they are not as the supplier wrote them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from tcogui.importers.bills.charges import by_wording
from tcogui.importers.findings import Findings
from tcogui.importers.tables.numbers import MARKS, Ambiguous, Mark, is_missing, read_number
from tcogui.scenario.records.finance import MONTH_NAMES
from tcogui.text.dates import (
    WrittenDate,
    date_in_words,
    find_date,
    is_day_first,
    parse_date,
    spreadsheet_date,
)

TOTAL = r"(?i)\b(?:sub)?totals?\b|\b(?:gesamt|zwischen)?summe\b|\bgesamt|\bsum\b"
LARGEST = 1e15
_ORDERS = {"month": "Month first, as in 12/31/2026", "day": "Day first, as in 31/12/2026"}


@by_wording
def is_total(text: str) -> bool:
    return bool(re.search(TOTAL, text))


def in_words(month: str) -> str:
    return f"{MONTH_NAMES[int(month[5:]) - 1]} {month[:4]}"


def month_above(titles: Iterable[str]) -> str:
    """Of a line such as “Billing period: 1 to 30 November 2026”, if it is within one month."""
    label = r"(?i)(?:(?:billing|usage|service) (?:period|month)|^period|zeitraum)\W*(.{4,80})"
    found = next(filter(None, (re.search(label, title[:500]) for title in titles)), None)
    ends = re.split(r" (?:-|to|through|bis) |[–—]", found[1].strip()) if found else [""]
    last = find_date(ends[-1])
    if last is None:
        return ""
    # The first end may leave out the year, or be only a day.
    dates = [
        find_date(end) or find_date(f"{end} {last.ordered(None)[1]}")
        for end in ends
        if not re.fullmatch(r"\s*\d\d?\.?\s*", end)
    ]
    day_first = is_day_first(dates)
    if not all(d and (day_first is not None or not d.has_two_orders) for d in dates):
        return ""
    (year, month), *others = {d.ordered(day_first)[1:3] for d in dates if d}
    return f"{year}-{month:02}" if month and not others else ""


@dataclass
class NumberReader:
    findings: Findings
    separator: str

    def read(self, text: str, mark: Mark | None) -> float | None:
        """None for an empty cell. Raises ValueError."""
        if is_missing(text):
            return None
        try:
            value = read_number(text, mark)
        except Ambiguous:
            # Between commas, 1.624 is as every supplier writes it.
            usual = "." if self.separator == "," and "," not in text else None
            question = "Which decimal mark does the file use?"
            answer = self.findings.ask("decimal_mark", question, MARKS, usual)
            if answer is None:
                raise
            value = read_number(text, "." if answer == "." else ",")
        if not abs(value) < LARGEST:
            raise ValueError(f"“{text[:40]}” is too large.")
        return value


class MonthReader:
    """Whether the day or the month comes first is decided once, from all of a file's dates."""

    def __init__(self, dates: Iterable[str], findings: Findings, stated: str) -> None:
        self._findings = findings
        self._day_first = is_day_first(map(_written, set(map(_day, dates))))
        # Google names a report after its first and last days.
        named = set(re.findall(r"(20\d\d-\d\d)-\d\d", findings.request.path.name))
        ranged = len(re.findall(r"20\d\d-\d\d-\d\d", findings.request.path.name)) == 2
        self._named = stated or (named.pop() if ranged and len(named) == 1 else None)

    def read(self, text: str) -> tuple[str, int]:
        """The month as YYYY-MM, and the day or 0. Raises ValueError."""
        if not text:
            typed = self._findings.ask(
                "month", "Which month are the rows without a date for?", usual=self._named
            )
            if typed and (found := self._parts(typed)):
                return found[0], 0
            self._findings.reopen("month")
            raise ValueError("It has no date. Say which month it is for, like 2026-11.")
        if found := self._parts(_day(text)):
            return found
        raise ValueError(f"“{text[:40]}” is not a date. Write it like 2026-11-30.")

    def _parts(self, text: str) -> tuple[str, int] | None:
        if not (written := _written(text)):
            return None
        day_first = self._day_first
        if day_first is None and written.has_two_orders:
            order = self._findings.ask("date_order", "How does the file write dates?", _ORDERS)
            if order is None:
                raise ValueError("Its date could be day first or month first. Say which.")
            day_first = order == "day"
        _, year, month, day, _ = written.ordered(day_first)
        fits = 2000 <= year < 2200 and month and month <= 12
        return (f"{year}-{month:02}", day or 0) if fits else None


def is_date(text: str) -> bool:
    return bool(_written(_day(text)))


@by_wording
def _written(text: str) -> WrittenDate | None:
    if counted := re.fullmatch(r"([3-6]\d{4})([.,]\d+)?", text):
        return spreadsheet_date(int(counted[1]))
    # Unix time, in seconds or in milliseconds.
    if seconds := re.fullmatch(r"(1\d{9})(\d{3})?([.,]0*)?", text):
        day = datetime.fromtimestamp(int(seconds[1]), UTC)
        return WrittenDate(text, day.year, day.month, day.day)
    # Of a period such as “2026-11-01 to 2026-11-30”, the start.
    return parse_date(text) or date_in_words(text) or find_date(text[:80])


@by_wording
def _day(text: str) -> str:
    return re.sub(r",?[ T]\d\d?:\d\d.*", "", text).strip()
