"""When a budget's periods begin, and how long each lasts."""

from itertools import pairwise

from tcogui.common.errors import InputError
from tcogui.importers.budget.layout import Layout
from tcogui.importers.findings import Findings
from tcogui.scenario.records.finance import MONTH_NAMES
from tcogui.text.dates import parse_date, read_year_month
from tcogui.text.periods import WrittenPeriod

_YEARS = {"calendar": "Calendar years", "fiscal": "Fiscal years"}
_NAMED = {"end": "The year in which it ends", "start": "The year in which it starts"}


def dates_of(layout: Layout, findings: Findings, usual: int | None) -> tuple[int | None, list[int]]:
    """The first month, counted from January of year 0 or None while in doubt, and the lengths.

    `usual` is the first month of periods whose headings give no year.
    """
    periods = layout.periods
    opening, earlier = _fiscal_year(periods, findings)
    starts = _starts(periods, opening or 1)
    months = _lengths(layout, starts, known=opening is not None)
    if periods[0].year is None:
        return _undated_start(periods[0], findings, usual), months
    if opening is None:
        return None, months
    day = parse_date(layout.headings[0]) if periods[0].months is None else None
    # 31 March stands for the quarter that ends then.
    at_end = day is not None and max(day.day or 0, day.month or 0) >= 28
    return starts[0] + 12 * earlier - (months[0] - 1) * at_end, months


def _fiscal_year(periods: list[WrittenPeriod], findings: Findings) -> tuple[int | None, bool]:
    """The month in which the headings' years start, and whether they are named after that month's year."""
    scenario = findings.request.scenario
    own = scenario.finance.fiscal_year_start if scenario else None
    if not any(period.fiscal for period in periods):
        if not any(p.year and p.fiscal is None and p.month is None for p in periods):
            return 1, False
        doubt = "The headings do not say “FY”, so they were read as calendar years."
        text = "Are its years calendar or fiscal years?"
        warning = doubt if own not in (None, 1) else ""
        if findings.ask("years", text, _YEARS, "calendar", warning=warning) == "calendar":
            return 1, False
    answer = findings.ask(
        "fiscal_year_start",
        "In which month does the fiscal year start?",
        {str(number): name for number, name in enumerate(MONTH_NAMES, start=1)},
        str(own) if own else None,
        warning="The fiscal year was taken to start in January, as on the Basics page. "
        "If yours does not, choose its month here, and change it there too."
        if own == 1
        else "",
    )
    if answer in (None, "1"):
        return (1 if answer else None), False
    named = findings.ask("fiscal_year_name", "A fiscal year is named after", _NAMED, "end")
    return int(answer or 1), named == "start"


def _starts(periods: list[WrittenPeriod], opening: int) -> list[int]:
    starts: list[int] = []
    for period in periods:
        start = period.start(opening if period.fiscal is not False else 1)
        if period.year is None and starts:
            # After Q4 comes the next year's Q1.
            start += max(0, (starts[-1] - start) // 12 + 1) * 12
        starts.append(start)
    return starts


def _lengths(layout: Layout, starts: list[int], *, known: bool) -> list[int]:
    gaps = [later - earlier for earlier, later in pairwise(starts)]
    months = [
        p.months or gap for p, gap in zip(layout.periods, [*gaps, *gaps[-1:], 1], strict=False)
    ]
    if len(set(gaps)) == 1 and gaps[0] in (3, 6, 12) and all(p.month for p in layout.periods):
        # Jan, Apr, Jul and Oct stand for quarters.
        months = [gaps[0]] * len(starts)
    # Months' names have no place among fiscal years until it is known when those start.
    if known or not any(period.month for period in layout.periods):
        for at, gap in enumerate(gaps):
            if gap != months[at] or gap < 1:
                one, other = layout.headings[at : at + 2]
                raise InputError(
                    f"“{other}” does not follow straight after “{one}”. Give each period once, "
                    "in order and with none left out."
                )
    return months


def _undated_start(first: WrittenPeriod, findings: Findings, usual: int | None) -> int | None:
    if usual is not None and first.month:
        usual += (first.month - 1 - usual) % 12
    answer = findings.ask(
        "first_month",
        "In which month does it begin? Type it like Jan 2027.",
        usual=None if usual is None else month_text(usual),
        warning="The headings give no year. Check the month in which it begins.",
    )
    if answer is None:
        return None
    try:
        year, month = read_year_month(answer)
    except ValueError as error:
        raise InputError(str(error)) from None
    return year * 12 + month - 1


def month_text(month: int) -> str:
    return f"{month // 12}-{month % 12 + 1:02}"
