"""The headings of a budget's periods, as people write them."""

import re
from functools import lru_cache
from typing import NamedTuple

from tcogui.text.dates import month_in, parse_date
from tcogui.text.folding import folded

# What a heading says about its figures, and not about its dates.
_REMARKS = re.compile(r"\b(budget|plan|forecast|fcst|fc|actuals?|act|est|ist|bud|[abefp]$)\b")
_PARTS = {"q": 3, "qtr": 3, "quarter": 3, "quartal": 3, "t": 3, "h": 6, "hj": 6, "half": 6}
_PARTS |= {"p": 1, "period": 1, "m": 1, "month": 1, "monat": 1, "y": 12, "year": 12, "jahr": 12}
_PART = "|".join(_PARTS)
_YEAR = re.compile(
    r"(?P<kind>fy|gj|fiscal year|fiscal|cy|year)? ?(?P<year>(?:19|2[01])?\d\d)(?: (?P<end>(?:2[01])?\d\d))?"
)
_PART_FORMS = (
    rf"(?P<part>{_PART}) ?(?P<number>\d\d?)(?: (?P<rest>.+))?",
    r"(?P<part>q) (?P<number>\d)(?P<rest>\d\d|\d{4})",
    rf"(?P<number>\d) (?P<part>{_PART})(?: (?P<rest>.+))?",
    rf"(?P<rest>.+?) (?P<part>{_PART}) (?P<number>\d\d?)",
)


class WrittenPeriod(NamedTuple):
    """Either a `month` of the calendar, or so many months into a year. Either may lack the year."""

    # None for a day, whose period shows only in the distance to the next.
    months: int | None
    year: int | None = None
    month: int | None = None
    into_year: int = 0
    # None where the heading does not say.
    fiscal: bool | None = None

    def in_year(self, other: "WrittenPeriod") -> "WrittenPeriod":
        return self._replace(year=other.year, fiscal=other.fiscal)

    def start(self, fiscal_year_start: int) -> int:
        """Counted from January of year 0. A fiscal year is named after the year in which it ends."""
        january = (self.year or 0) * 12
        opening = january - (13 - fiscal_year_start) % 12
        if self.month is None:
            return opening + self.into_year
        if self.fiscal:
            return opening + (self.month - fiscal_year_start) % 12
        return january + self.month - 1


@lru_cache(maxsize=4096)
def read_period(text: str, *, day_first: bool | None = None) -> WrittenPeriod | None:
    """Q4 FY27, 1H27, FY2027/28, 2027E, Jan-27, Jan–Mar 2027, a date, Q3, March or Year 2."""
    if len(text) > 40:
        return None
    day = parse_date(re.sub(r"[ T]00:00(:00)?$", "", text.strip()))
    if day and day.month and 1990 <= day.year <= 2199:
        day = day.ordered(day_first)
        if 1 <= (day.month or 0) <= 12:
            return WrittenPeriod(None if day.day else 1, day.year, day.month)
    spaced = re.sub(r"(?<=\d)(?=[^\W\d])|(?<=[^\W\d])(?=\d)", " ", folded(text))
    words = " ".join(_REMARKS.sub("", spaced).split())
    return _part(words) or _months(words) or _year(words, alone=True)


def _year(words: str, *, alone: bool = False) -> WrittenPeriod | None:
    found = _YEAR.fullmatch(words)
    if not found or (alone and not found["kind"] and len(found["year"]) < 4):
        return None
    year = int(found["year"]) + 2000 * (len(found["year"]) == 2)
    if found["end"]:
        follows = int(found["end"]) % 100 == (year + 1) % 100
        return WrittenPeriod(12, year + 1, fiscal=True) if follows else None
    fiscal = None if found["kind"] in (None, "year") else found["kind"] != "cy"
    return WrittenPeriod(12, year, fiscal=fiscal) if year >= 1990 else None


def _part(words: str) -> WrittenPeriod | None:
    for form in _PART_FORMS:
        if not (found := re.fullmatch(form, words)) or not int(found["number"]):
            continue
        months = _PARTS[found["part"]]
        period = WrittenPeriod(months, into_year=(int(found["number"]) - 1) * months)
        if not found["rest"]:
            return period
        if (year := _year(found["rest"])) and period.into_year < 12:
            return period.in_year(year)
    return None


def _months(words: str) -> WrittenPeriod | None:
    parts = [(word, month_in(word)) for word in words.split() if word not in ("to", "bis")]
    named = [month for _, month in parts if month]
    rest = " ".join(word for word, month in parts if not month)
    if not 1 <= len(named) <= 2:
        return None
    period = WrittenPeriod((named[-1] - named[0]) % 12 + 1, month=named[0])
    if not rest:
        return period
    years = rest.split()
    if len(named) == len(years) == 2 and (opening := _year(years[0])):
        return period.in_year(opening)
    if not (year := _year(rest)) or year.year is None:
        return None
    # In "Nov–Jan 2028" the year is the last month's.
    earlier = named[-1] < named[0] and not year.fiscal
    return period._replace(year=year.year - earlier, fiscal=year.fiscal)
