"""A date as people type it. One that could be two different days is refused, never guessed."""

import re
from datetime import date

from tcogui.importers.tables.dates import YEAR_LAST, is_day_first, month_in
from tcogui.importers.tables.reader import folded
from tcogui.text import display

_DAY, _NAME = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?", r"(?P<month>[a-z]+)"
_YEAR, _MONTH = r"(?P<year>\d{4})", r"(?P<month>\d\d?)"
# Matched against the text without its punctuation.
_FORMS = (
    rf"{_DAY} ?(?:of )?{_NAME} ?(?P<year>\d{{4}}|\d\d)",
    rf"{_NAME} (?:{_DAY} )?{_YEAR}",
    rf"{_YEAR} {_NAME}(?: {_DAY})?",
    rf"{_YEAR}(?: {_MONTH}(?: {_DAY})?)?",
    rf"{_MONTH} {_YEAR}",
)


def read_day(text: str, *, exact: bool = True) -> str:
    """In ISO form. Unless `exact`, a month or a year is enough. Raises ValueError."""
    parts = _parts(text.strip())
    if parts is None:
        raise ValueError(f"“{text[:60]}” is not a date. Type it like 31 Mar 2027.")
    try:
        day = date(*[*parts, 1, 1][:3])
    except ValueError:
        raise ValueError(f"“{text}” is not in the calendar. Check the day and month.") from None
    if exact and len(parts) < 3:
        raise ValueError(f"“{text}” names no day. Type it like 31 Mar 2027.")
    return "-".join(day.isoformat().split("-")[: len(parts)])


def _parts(text: str) -> list[int] | None:
    """The year, the month and the day, as far as they are given."""
    if found := YEAR_LAST.fullmatch(text):
        first, second, year = int(found[1]), int(found[3]), _year(found[4])
        day_first = is_day_first([found])
        if day_first is None and first != second and 1 <= first <= 12 and 1 <= second <= 12:
            one, other = (
                display.day(date(year, *order)) for order in ((second, first), (first, second))
            )
            raise ValueError(f"“{text}” could be {one} or {other}. Type the month's name.")
        return [year, second, first] if day_first else [year, first, second]
    for form in _FORMS:
        if found := re.fullmatch(form, folded(text)):
            month, day = found["month"], found.groupdict().get("day")
            if month and not month.isdecimal() and not (month := month_in(month)):
                return None
            return [_year(found["year"]), *(int(part) for part in (month, day) if part)]
    return None


def _year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)
