"""Where a budget's periods and figures are in a table, whether it runs across or down."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import pairwise, zip_longest

from tcogui.importers.tables.numbers import is_missing, split_number
from tcogui.importers.tables.reader import Table, TableRow
from tcogui.importers.tables.sheets import UnsavedFormula
from tcogui.text.dates import is_day_first, parse_date, spreadsheet_date
from tcogui.text.folding import folded
from tcogui.text.periods import WrittenPeriod, read_period

_HEADINGS_WITHIN, _MOST_LINES = 30, 700
_TOTAL = re.compile(r"\b(totals?|sum|summe|gesamt|ytd|average|avg|full year|fy$)\b")
_SUM = re.compile(r"\b(totals?|sum|summe|gesamt|full year|fy$)\b")


def is_total(heading: str) -> bool:
    return bool(_TOTAL.search(folded(heading)))


@dataclass(frozen=True)
class Figures:
    """A row or a column with a cell for each period."""

    place: str
    name: str
    cells: list[str]
    # Under each total's heading: the cell, and the periods that it may add up, nearest first.
    totals: list[tuple[str, str, list[int]]] = field(default_factory=list)
    # "hidden" or "struck through", if its reader would not take it for live.
    look: str = ""


@dataclass(frozen=True)
class Layout:
    title: str
    headings: list[str]
    periods: list[WrittenPeriod]
    figures: list[Figures]
    # The other headings that have figures: totals, and what was not understood.
    totals: list[str]
    strangers: list[str]
    # Whether the headings were a spreadsheet's counts of days.
    were_counts: bool = False


def layouts_in(tables: Sequence[Table]) -> list[Layout]:
    """The likeliest reading of each table that has one."""
    found = (
        max(_readings(table), key=lambda layout: len(layout.periods), default=None)
        for table in tables
    )
    return [layout for layout in found if layout]


def _readings(table: Table) -> Iterator[Layout]:
    lines, sheet = table.lines[:_MOST_LINES], f"{table.name}, " if table.name else ""
    across = [line.cells for line in lines]
    down = [list(cells) for cells in zip_longest(*across, fillvalue="")]
    columns = [f"{sheet}column {at + 1}" for at in range(len(down))]
    columns = [place[0].upper() + place[1:] for place in columns]
    looks = _looks(table, lines, columns)
    for grid, places in (
        (across, [table.place(line) for line in lines]),
        (down, columns),
        # The periods may stand to the right of their figures.
        (down[::-1], columns[::-1]),
    ):
        for at in range(min(len(grid), _HEADINGS_WITHIN)):
            if layout := _under(grid, places, at):
                figures = [replace(row, look=looks.get(row.place, "")) for row in layout.figures]
                yield replace(layout, figures=figures)
                # Further down, 2000 and 2100 are figures, and not years.
                if any(period.months != 12 for period in layout.periods):
                    break


def _looks(table: Table, lines: list[TableRow], columns: list[str]) -> dict[str, str]:
    """By place, the rows and columns that are hidden, or whose figures are mostly struck through."""
    looks, found = table.looks, {}
    if not (looks.struck or looks.hidden_rows or looks.hidden_columns):
        return {}
    struck: dict[str, list[bool]] = defaultdict(list)
    for line in lines:
        if line.number in looks.hidden_rows:
            found[table.place(line)] = "hidden"
        for column in (at for at, cell in enumerate(line.cells) if _is_number(cell)):
            for place in (table.place(line), columns[column]):
                struck[place].append((line.number, column) in looks.struck)
    found |= {place: "hidden" for at, place in enumerate(columns) if at in looks.hidden_columns}
    return found | {place: "struck through" for place, s in struck.items() if sum(s) * 2 > len(s)}


def _with_dates(line: list[str]) -> list[str]:
    """Dates that lost their format are counts of days: 46388 is 1 January 2027.

    Amounts have five digits too, but do not all fall on the first or last days of months.
    """
    found = (re.fullmatch(r"([3-5]\d)[,. ']?(\d{3})(?:[.,]0+)?", cell) for cell in line)
    days = {at: spreadsheet_date(int(n[1] + n[2])).as_day() for at, n in enumerate(found) if n}
    firsts = [day + timedelta(day.day > 1) for day in days.values()]
    steps = {(b.year - a.year) * 12 + b.month - a.month for a, b in pairwise(firsts)}
    if (
        not {abs(step) for step in steps} & {1, 3, 6, 12}
        or any(day.day > 1 for day in firsts)
        or len({day.day > 1 for day in days.values()}) > 1
    ):
        return line
    return [days[at].isoformat() if at in days else cell for at, cell in enumerate(line)]


def _is_figure(cell: str) -> bool:
    return isinstance(cell, UnsavedFormula) or bool(split_number(cell)[0])


def _is_number(cell: str) -> bool:
    return _is_figure(cell) and split_number(cell)[1] in ("", "%")


def _under(grid: list[list[str]], places: list[str], at: int) -> Layout | None:
    """The budget whose headings are the line `at`, if they are."""
    line = _with_dates(grid[at])
    dated = _dated(line, grid[at - 1] if at else [])
    if len(dated) < 2 or (at and not _could_be_headings(line, dated)):
        return None
    first = min(dated)
    totals = _subtotals(dated)
    kept = {place: period for place, period in dated.items() if place not in totals}
    if _runs_backwards(list(kept.values())):
        kept = dict(reversed(kept.items()))
    summed = _summed(line, list(kept), totals)
    figures, used = [], set[int]()
    for cells, place in zip(grid[at + 1 :], places[at + 1 :], strict=True):
        padded = [*cells, *[""] * len(line)]
        own = [padded[column] for column in kept]
        if any(map(_is_figure, own)):
            names = [cell for cell in padded[:first] if cell and not _is_number(cell)]
            sums = [(line[column], padded[column], part) for column, part in summed.items()]
            figures.append(Figures(place, " ".join(names[-2:]), own, sums))
            used |= {column for column in range(len(line)) if _is_number(padded[column])}
    others = [column for column in sorted(used) if column not in kept]
    totals |= {column for column in others if is_total(line[column])}
    above = [cell for cells in grid[:at] for cell in cells]
    title = " ".join(cell for cell in (*above, *line[:first]) if cell and not _is_figure(cell))
    layout = Layout(
        title,
        [line[column] for column in kept],
        list(kept.values()),
        figures,
        [line[column] or "no heading" for column in others if column in totals],
        [line[column] or "no heading" for column in others if column not in totals],
        were_counts=line != grid[at],
    )
    return layout if figures else None


def _summed(line: list[str], kept: list[int], subtotals: set[int]) -> dict[int, list[int]]:
    """For each total's place, the periods before it, as their places in `kept`, nearest first."""
    places = {at for at, cell in enumerate(line) if _SUM.search(folded(cell))} | subtotals
    order = sorted(range(len(kept)), key=lambda at: -kept[at])
    return {place: [at for at in order if kept[at] < place] or order for place in sorted(places)}


def _runs_backwards(periods: list[WrittenPeriod]) -> bool:
    # A fiscal year's months have no order until it is known when it starts.
    starts = [each.start(1) for each in periods if each.year and not (each.fiscal and each.month)]
    return len(starts) == len(periods) > 1 and all(a > b for a, b in pairwise(starts))


def _could_be_headings(line: list[str], dated: dict[int, WrittenPeriod]) -> bool:
    """Figures such as 2000, 2100 and 2150 look like years, but do not follow one another."""
    if not all(line[place].isdecimal() and each.months == 12 for place, each in dated.items()):
        return True
    first, second, *_ = (period.year or 0 for period in dated.values())
    return abs(second - first) <= 2


def _dated(line: list[str], above: list[str]) -> dict[int, WrittenPeriod]:
    """By place. A year may stand in the line above, once for all its quarters or months."""
    days = [parse_date(cell) if len(cell) < 40 else None for cell in line]
    day_first = is_day_first(days)
    if day_first is None:
        # In 01/02/2027, 01/03/2027 the part that changes is the month.
        day_first = len({day.month for day in days if day and day.mark}) == 1
    found: dict[int, WrittenPeriod] = {}
    year = None
    for place, (cell, over) in enumerate(zip_longest(line, above[: len(line)], fillvalue="")):
        outer = read_period(over) if over else None
        if outer and outer.months == 12 and outer.year:
            year = outer
        if is_missing(cell) or is_total(cell):
            continue
        period = read_period(cell, day_first=day_first)
        if period and period.year is None and year and period.into_year < 12:
            period = period.in_year(year)
        if period:
            found[place] = period
    return found


def _subtotals(dated: dict[int, WrittenPeriod]) -> set[int]:
    """A year beside its quarters, or a quarter beside its months, only adds them up."""
    found: set[int] = set()
    for place, period in dated.items():
        finer = [each for each in dated.values() if (each.months or 1) < (period.months or 1)]
        if period.months == 12:
            covered = any(each.year in (None, period.year) for each in finer)
        else:
            # Quarters that follow the months go on from them; those between them add them up.
            before = [each for at, each in dated.items() if at < place and each in finer]
            later = any(at > place and each in finer for at, each in dated.items())
            inside = range(period.start(1), period.start(1) + (period.months or 1))
            covered = bool(before) and (later or any(each.start(1) in inside for each in before))
            covered |= bool(found) and place - 1 in dated and dated[place - 1] in finer
        if covered:
            found.add(place)
    return found
