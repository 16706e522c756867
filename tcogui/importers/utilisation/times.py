"""A column of moments, as seconds since 1970. The order of day and month holds for all of it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from tcogui.importers.findings import Findings
from tcogui.text.dates import read_moment

# From 2000 to 2100: anything else is a counter or damage.
EARLIEST, LATEST = 946_684_800, 4_102_444_800
_EXCEL_DAYS_TO_1970 = 25_569
# What the tools themselves write, which is worth reading quickly.
_AS_LOGGED = re.compile(r"\d{4}[-/]\d\d[-/]\d\d[ T]\d\d:\d\d:\d\d(\.\d+)?")
_YEAR_LAST = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d")
_ORDERS = {"day_first": "Day first: 01/02 is 1 February", "month_first": "Month first: January 2"}
UNREADABLE = "Its time cannot be read. Write it like 2027-03-31 14:00:00."


def read_times(cells: Iterable[str], findings: Findings) -> dict[str, float] | None:
    """The cells that can be read. None while the order of day and month is open."""
    distinct = set(cells)
    day_first = _all(distinct, day_first=True)
    if not any(map(_YEAR_LAST.match, distinct)):
        return day_first
    month_first = _all(distinct, day_first=False)
    proved = None
    if day_first.keys() > month_first.keys() or day_first == month_first:
        proved = "day_first"
    elif month_first.keys() > day_first.keys():
        proved = "month_first"
    text = "Does the day or the month come first in its dates?"
    order = findings.ask("date_order", text, _ORDERS, proved)
    return {"day_first": day_first, "month_first": month_first}[order] if order else None


def _all(cells: set[str], *, day_first: bool) -> dict[str, float]:
    return {cell: at for cell in cells if (at := moment(cell, day_first=day_first)) is not None}


def moment(text: str, *, day_first: bool = True) -> float | None:
    """A time with no zone is taken as it stands."""
    with suppress(ValueError):
        seconds = _seconds(text, day_first)
        return seconds if EARLIEST <= seconds < LATEST else None
    return None


def _seconds(text: str, day_first: bool) -> float:
    if _AS_LOGGED.fullmatch(text):
        return datetime.fromisoformat(f"{text.replace('/', '-')}Z").timestamp()
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return round((float(text.replace(",", ".")) - _EXCEL_DAYS_TO_1970) * 86_400, 2)
    if unix := re.fullmatch(r"(\d{10})(?:[.,](\d+)|((?:\d{3}){0,3})(?:[.,]0+)?)", text):
        return float(f"{unix[1]}.{unix[2] or unix[3] or 0}")
    return read_moment(text, day_first=day_first)


def as_datetime(seconds: float) -> datetime:
    return datetime(1970, 1, 1) + timedelta(seconds=seconds)


def as_text(seconds: float) -> str:
    return as_datetime(seconds).isoformat(" ", "seconds")
