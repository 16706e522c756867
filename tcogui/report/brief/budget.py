"""The effect on the budget: in brief, by fiscal year and by fiscal quarter."""

from dataclasses import replace

from tcogui.analysis.what_ifs.cases import Case
from tcogui.model.results import Results
from tcogui.report.brief.blocks import Block, Columns, Grid, Series, Text, caption, note
from tcogui.report.brief.findings import Findings, counted, shortened
from tcogui.report.brief.grids import grid, renamed
from tcogui.report.budget.periods import QUARTER, YEAR, Span, spans
from tcogui.report.budget.statement import BEFORE_TAX, HEADLINES, TOTAL, budget, signs
from tcogui.report.charts import axis
from tcogui.report.tables.accounts import LEASES_NOTE
from tcogui.report.tables.table import Cell, Heading, Table, stacked

_BALANCES = ("assets", "prepaid", "debt")
_CASES_ON_A_SLIDE, _MOST_YEARS = 2, 6
# By year, with the last years of a long horizon taken together.
_FIRST_YEARS = "first years"


def _statement(results: Results, option_id: str, by: str, *, compared: bool = False) -> Table:
    baseline = results.model.baseline if compared else None
    return budget(results, results.model.options[option_id], _spans(results, by), baseline)


def _spans(results: Results, by: str) -> list[Span]:
    found = spans(results.model.calendar, YEAR if by == _FIRST_YEARS else by)
    if by != _FIRST_YEARS or len(found) <= _MOST_YEARS:
        return found
    later = found[_MOST_YEARS - 1 :]
    return [*found[: _MOST_YEARS - 1], Span(Heading("Later years"), later[0].first, later[-1].last)]


def _starred(table: Table) -> Table:
    """With a star in place of the count of months, for a period that the horizon cuts."""
    columns = [
        replace(c, text=c.brief.split("\n")[0] + "*") if c.brief else c for c in table.columns
    ]
    return replace(table, columns=columns)


def _notes(found: Findings, by: str) -> list[Text]:
    starred = any(span.heading.brief for span in _spans(found.results, by))
    basis = "Undiscounted, and before tax and any value at the horizon."
    return note(
        signs(None), basis, f"*\u00a0Part of a {'quarter' if by == QUARTER else 'year'}." * starred
    )


def _by_period(found: Findings, results: Results, by: str, *more: str) -> Table:
    """A row a period: EBITDA, cash and any more that it has, then the first two against the baseline."""
    own = _starred(_statement(results, found.subject.id, by)).turned()
    names = {
        c.id: HEADLINES.get(c.id, c.text) for c in own.columns if c.id in ("opex", "cash", *more)
    }
    shown = renamed(own, names)
    if found.subject.saving:
        compared = _statement(results, found.subject.id, by, compared=True).turned()
        against = {key: f"{HEADLINES[key]} vs baseline" for key in ("opex", "cash")}
        shown = shown.beside(renamed(compared, against))

    def cell(row: int, column: int) -> Cell:
        return replace(shown.cell(row, column), bold=False)

    rows = [replace(row, text="Total") if row.id == TOTAL else row for row in own.rows]
    return replace(shown, rows=rows, cell=cell, corner=QUARTER if by == QUARTER else YEAR)


def in_brief(found: Findings) -> list[Block]:
    years = grid(_by_period(found, found.results, _FIRST_YEARS), every_row=True)
    return [caption("Effect on the budget"), *years, *_notes(found, _FIRST_YEARS)] if years else []


def in_full(found: Findings) -> list[Block]:
    option, results = found.subject, found.results
    blocks: list[Block] = [
        caption(f"“{option.name}” by fiscal year"),
        *grid(_statement(results, option.id, YEAR).brief()),
        *note(signs(None), BEFORE_TAX, LEASES_NOTE),
    ]
    if option.saving:
        blocks += [
            caption(f"The same, against “{found.baseline.name}”"),
            *grid(_statement(results, option.id, YEAR, compared=True).brief()),
            *note(signs(found.baseline)),
        ]
    for case in [Case("", "", results), *found.cases]:
        if case.results is None:
            blocks += note(f"What-if “{case.name}”: {case.description}")
            continue
        title = (
            f"By fiscal quarter, in the what-if “{case.name}”" if case.name else "By fiscal quarter"
        )
        quarters = grid(_by_period(found, case.results, QUARTER, "ebit", *_BALANCES))
        blocks += [caption(title), *quarters, *_notes(found, QUARTER)]
    return blocks


def for_a_slide(found: Findings) -> list[Grid | Text]:
    """By fiscal year, with the what-ifs that were chosen for the exports."""
    option = found.subject

    def rows(results: Results, words: str, *ids: str, compared: bool = False) -> Table:
        table = _starred(_statement(results, option.id, _FIRST_YEARS, compared=compared))
        kept = table.with_rows(at for at, row in enumerate(table.rows) if row.id in ids)
        names = [
            replace(row, text=HEADLINES.get(row.id, row.text) + words, bold=False)
            for row in kept.rows
        ]
        return replace(kept, rows=names, cell=lambda r, c: replace(kept.cell(r, c), bold=False))

    parts = [rows(found.results, "", *HEADLINES, *_BALANCES)]
    if option.saving:
        parts.append(rows(found.results, " vs baseline", "opex", "cash", compared=True))
    costed = [(case.name, case.results) for case in found.cases if case.results]
    for name, results in costed[:_CASES_ON_A_SLIDE]:
        parts.append(rows(results, f" if “{shortened(name, 30)}”", "opex", "cash"))
    more = "The memo has the other what-ifs." * (len(costed) > _CASES_ON_A_SLIDE)
    shown = grid(replace(stacked(*parts), corner="Effect on"))
    return [*shown, *_notes(found, _FIRST_YEARS), *note(more)]


def cash_chart(found: Findings) -> tuple[str, Columns]:
    """By quarter, or by year where quarters would be too many to read."""
    by = QUARTER if found.calendar.horizon <= 48 else YEAR
    periods, series = spans(found.calendar, by), []
    for option in dict.fromkeys([found.subject, found.baseline]):
        cash = _statement(found.results, option.id, by).pick_rows("cash").cells(0)[:-1]
        tone = "accent" if option is found.subject else "muted"
        series.append(Series(shortened(option.name), [-(cell.value or 0) for cell in cash], tone))
    ticks, scale = axis([v for each in series for v in each.values], found.results.model.currency)
    names = [span.heading.brief.split("\n")[0] or span.heading.text for span in periods]
    return f"Cash paid by fiscal {by.lower()}", Columns(names, series, ticks, scale)


def in_words(found: Findings) -> str:
    """The headline of the slide."""
    compared = found.subject.saving is not None
    statement = _statement(found.results, found.subject.id, YEAR, compared=compared)
    ebitda, cash = (statement.pick_rows(key).cells(0)[-1].value or 0 for key in ("opex", "cash"))
    months = (
        counted(found.calendar.horizon, "month") + " as entered" * found.risks.standing.in_doubt
    )
    if not compared:
        return f"Over {months} it takes {found.short(-cash)} of cash and {found.short(-ebitda)} of EBITDA"

    def change(name: str, amount: float) -> str:
        if abs(amount) < 0.5:
            return f"{name} is the same"
        return f"{name} is {found.short(abs(amount))} {'higher' if amount > 0 else 'lower'}"

    return (
        f"Over {months}, {change('EBITDA', ebitda)} and {change('cash', cash)} against the baseline"
    )
