"""Dates as people type them and programs write them. Day and month are never guessed apart."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import NamedTuple

from babel.dates import get_month_names

from tcogui.text import display
from tcogui.text.folding import folded

_GAP, _NAME = r"[\W_]", r"(?P<month>[^\W\d_]+)"
_YEAR, _MONTH = r"(?P<year>\d{4})", r"(?P<month>\d\d?)"
_DAY, _ANY_YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?", r"(?P<year>\d{4}|\d\d)"
_YEAR_LAST = rf"(?P<month>\d\d?)(?P<mark>[./-])(?P<day>\d\d?)[./-]{_ANY_YEAR}"
_DAY_FORMS = (
    _YEAR_LAST,
    rf"{_YEAR}{_GAP}+{_MONTH}{_GAP}+{_DAY}",
    rf"{_DAY}{_GAP}*(?:of )?{_NAME}{_GAP}*{_ANY_YEAR}",
    rf"{_NAME}{_GAP}+{_DAY}{_GAP}+{_YEAR}",
)
_OTHER_FORMS = (
    rf"{_YEAR}{_GAP}+{_NAME}(?:{_GAP}+{_DAY})?",
    rf"{_YEAR}(?:{_GAP}+{_MONTH})?",
    rf"{_MONTH}{_GAP}+{_YEAR}",
    rf"{_NAME}(?:{_GAP}+|(?=19|2)){_YEAR}",
    r"(?P<year>2[01]\d\d)(?P<month>\d\d)(?P<day>\d\d)?",
)
_CLOCK = (
    r"(?:[T, ]+(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?\s*(?P<half>[AP]M)?)?"
    r"\s*(?:Z|UTC|GMT)?(?:(?P<sign>[-+])(?P<hours>\d\d):?(?P<minutes>\d\d)?)?"
)
# Left to be compiled when first used, since doing so would slow the start.
_ALONE = [f"(?i){_GAP}*{form}{_GAP}*" for form in (*_DAY_FORMS, *_OTHER_FORMS)]
_TIMED = [f"(?i){form}{_CLOCK}" for form in _DAY_FORMS]
_WITHIN = [rf"\b{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}(?!\d)", rf"\b{_YEAR_LAST}\b"]


class WrittenDate(NamedTuple):
    """As far as it is given, and not yet checked against the calendar."""

    text: str
    year: int
    month: int | None
    day: int | None
    # The mark of a date like 03/04/2027, whose month and day may be the other way round.
    mark: str = ""

    @property
    def has_two_orders(self) -> bool:
        return bool(self.mark) and self.month != self.day

    def ordered(self, day_first: bool | None) -> "WrittenDate":
        return self._replace(month=self.day, day=self.month) if self.mark and day_first else self

    def as_day(self) -> date:
        """Raises ValueError."""
        return date(self.year, self.month or 0, self.day or 0)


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


def _month(word: str) -> int | None:
    """From its number, its name, or enough of its name."""
    if word.isdecimal():
        return int(word)
    begun = {month for name, month in _months().items() if name.startswith(folded(word))}
    return month_in(word) or (begun.pop() if len(begun) == 1 and len(word) > 2 else None)


def _written(found: re.Match[str]) -> WrittenDate:
    parts = found.groupdict()
    year = int(parts["year"]) + 2000 * (len(parts["year"]) == 2)
    month = _month(parts["month"]) if parts["month"] else None
    day = int(parts["day"]) if parts.get("day") else None
    return WrittenDate(found[0], year, month, day, parts.get("mark", ""))


def parse_date(text: str) -> WrittenDate | None:
    """A text that is a day, a month or a year, and nothing else."""
    found = next(filter(None, (re.fullmatch(form, text) for form in _ALONE)), None)
    if found is None or (found["month"] and _month(found["month"]) is None):
        return None
    return _written(found)


def date_in_words(text: str) -> WrittenDate | None:
    """A month's name, a year and perhaps a day, anywhere among other words."""
    plain, month = folded(text), month_in(re.sub(r"\d", " ", text))
    year = re.search(r"\b2[01]\d\d\b", plain)
    day = re.search(rf"\b{_DAY}\b", plain)
    if not month or not year:
        return None
    return WrittenDate(text, int(year[0]), month, int(day["day"]) if day else None)


def find_date(text: str) -> WrittenDate | None:
    """The date in a sentence."""
    found = next(filter(None, (re.search(form, text) for form in _WITHIN)), None)
    return _written(found) if found else date_in_words(text) or parse_date(text)


def spreadsheet_date(count: int) -> WrittenDate:
    day = date(1899, 12, 30) + timedelta(count)
    return WrittenDate(str(count), day.year, day.month, day.day)


def is_day_first(dates: Iterable[WrittenDate | None]) -> bool | None:
    """What dates that are written the same way prove. None if they prove neither order, or both."""
    marked = [each for each in dates if each and each.mark]
    day_first = any((each.month or 0) > 12 or each.mark == "." for each in marked)
    month_first = any((each.day or 0) > 12 for each in marked)
    return day_first if day_first != month_first else None


def read_moment(text: str, *, day_first: bool) -> float:
    """A day and any time of day, as seconds since 1970. Without a zone, UTC. Raises ValueError."""
    found = next(filter(None, (re.fullmatch(form, text) for form in _TIMED)), None)
    if found is None:
        raise ValueError(text)
    written = _written(found).ordered(day_first)
    # A log follows its machine's language, in which most months begin as ours do.
    day = written._replace(month=written.month or month_in(found["month"][:3])).as_day()
    hour, minute, hours, minutes = (
        int(found[part] or 0) for part in ("hour", "minute", "hours", "minutes")
    )
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"].upper() == "PM")
    ahead = (hours * 3600 + minutes * 60) * (-1 if found["sign"] == "-" else 1)
    start = datetime(day.year, day.month, day.day, hour, minute, tzinfo=UTC).timestamp()
    return start + float((found["second"] or "0").replace(",", ".")) - ahead


def read_day(text: str, *, exact: bool = True) -> str:
    """A typed date in ISO form. Unless `exact`, a month or a year is enough. Raises ValueError."""
    written = parse_date(text.strip())
    if written is None:
        raise ValueError(f"“{text[:60]}” is not a date. Type it like 31 Mar 2027.")
    day_first = is_day_first([written])
    parts = [part for part in written.ordered(day_first)[1:4] if isinstance(part, int)]
    try:
        day = date(*[*parts, 1, 1][:3])
    except ValueError:
        raise ValueError(f"“{text}” is not in the calendar. Check the day and month.") from None
    if written.has_two_orders and day_first is None and day.day <= 12:
        one, other = display.day(written.ordered(True).as_day()), display.day(day)
        raise ValueError(f"“{written.text}” could be {one} or {other}. Type the month's name.")
    if exact and len(parts) < 3:
        raise ValueError(f"“{text}” names no day. Type it like 31 Mar 2027.")
    return "-".join(day.isoformat().split("-")[: len(parts)])


def read_year_month(text: str) -> tuple[int, int]:
    """A typed month: Jul 2027, July 27, 2027-07 or 7/2027. Raises ValueError."""
    written = parse_date(re.sub(r"^([A-Za-z]+\W*)(\d\d)$", r"\g<1>20\2", text.strip()))
    year, month = (written.year, written.month or 0) if written and not written.mark else (0, 0)
    if not (1 <= month <= 12 and 1900 <= year <= 2999):
        raise ValueError(f"“{text}” is not a month. Type it like Jul 2027.")
    return year, month
