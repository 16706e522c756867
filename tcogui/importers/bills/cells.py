"""A bill's numbers, dates and labels, where they are not as the supplier wrote them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from tcogui.importers.bills.charges import Notes
from tcogui.importers.tables.dates import YEAR_LAST, is_day_first, month_in, spreadsheet_day
from tcogui.importers.tables.numbers import MARKS, Ambiguous, Mark, is_missing, read_number

TOTAL = r"(?i)\b(?:sub)?totals?\b|\b(?:gesamt|zwischen)?summe\b|\bgesamt|\bsum\b"
LARGEST = 1e15
_ORDERS = {"month": "Month first, as in 12/31/2026", "day": "Day first, as in 31/12/2026"}
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?|(\d\d)(\d\d)?)")


def is_total(text: str) -> bool:
    return bool(re.search(TOTAL, text))


@dataclass
class NumberReader:
    notes: Notes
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
            answer = self.notes.ask("decimal_mark", question, MARKS, usual)
            if answer is None:
                raise
            value = read_number(text, "." if answer == "." else ",")
        if not abs(value) < LARGEST:
            raise ValueError(f"“{text[:40]}” is too large.")
        return value


class MonthReader:
    """Whether the day or the month comes first is decided once, from all of a file's dates."""

    def __init__(self, dates: Iterable[str], notes: Notes) -> None:
        self._notes = notes
        found = [match for text in set(dates) if (match := YEAR_LAST.fullmatch(_day(text)))]
        self._order = {True: "day", False: "month", None: None}[is_day_first(found)]

    def read(self, text: str) -> tuple[str, int]:
        """The month as YYYY-MM, and the day or 0. Raises ValueError."""
        if not text:
            typed = self._notes.ask("month", "Which month are the rows without a date for?", {})
            if typed and (found := self._parts(typed)):
                return found[0], 0
            self._notes.reopen("month")
            raise ValueError("It has no date. Say which month it is for, like 2026-11.")
        if found := self._parts(_day(text)):
            return found
        raise ValueError(f"“{text[:40]}” is not a date. Write it like 2026-11-30.")

    def _parts(self, text: str) -> tuple[str, int] | None:
        year = month = day = 0
        if found := _YEAR_FIRST.fullmatch(text):
            year, month, day = (
                int(found[1]),
                int(found[2] or found[4]),
                int(found[3] or found[5] or 0),
            )
        elif found := YEAR_LAST.fullmatch(text):
            month, day, year = int(found[1]), int(found[3]), int(found[4])
            order = self._order
            if order is None and month != day:
                order = self._notes.ask("date_order", "How does the file write dates?", _ORDERS)
                if order is None:
                    raise ValueError("Its date could be day first or month first. Say which.")
            year += 2000 * (year < 100)
            month, day = (day, month) if order == "day" else (month, day)
        elif re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):
            year, month, day = spreadsheet_day(int(text[:5])).timetuple()[:3]
        elif found := re.search(r"\b(\d{4})\b|^\d\d?\W+[^\W\d]+\W+(\d\d)$", text):
            year = int(found[1]) if found[1] else 2000 + int(found[2])
            month = month_in(re.sub(r"\d", " ", text)) or 0
            day = int(next(iter(re.findall(r"\b\d\d?\b", text)), 0))
        return (f"{year}-{month:02}", day) if 2000 <= year < 2200 and 1 <= month <= 12 else None


def _day(text: str) -> str:
    return re.sub(r",?[ T]\d\d?:\d\d.*", "", text).strip()
