"""What the readers of dates share: the months' names, and the order of day and month."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache

from babel.dates import get_month_names

from tcogui.importers.tables.reader import folded

YEAR_LAST = re.compile(r"\b(\d\d?)([./-])(\d\d?)[./-](\d{4}|\d\d)\b")


@cache
def _months() -> dict[str, int]:
    names = {
        folded(name): month
        for language in ("en", "de", "fr")
        for width in ("wide", "abbreviated")
        for month, name in get_month_names(width, locale=language).items()
    }
    return {**names, "mrz": 3, "fev": 2, "aou": 8}


def month_in(text: str) -> int | None:
    """The month that a text names in English, German or French."""
    return next((_months()[word] for word in folded(text).split() if word in _months()), None)


def is_day_first(dates: Sequence[re.Match[str]]) -> bool | None:
    """What matches of YEAR_LAST prove. None if they prove neither order, or both."""
    day_first = any(int(found[1]) > 12 or found[2] == "." for found in dates)
    month_first = any(int(found[3]) > 12 for found in dates)
    return day_first if day_first != month_first else None


def spreadsheet_day(count: int) -> date:
    return date(1899, 12, 30) + timedelta(count)
