"""The tables of results: which figures stand where."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tcogui.formula import Line
from tcogui.gui.charts.marks import place_of_option
from tcogui.gui.tables.grid import Cell, Grid, Heading, figure_cell
from tcogui.model.build import OptionLines
from tcogui.model.categories import CATEGORIES
from tcogui.model.explain import Figure
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.model.verdict import recurring_name, why_not_eligible
from tcogui.text import display

Pick = Callable[[OptionLines], Line | None]

# A higher one says only that next to nothing is invested.
_HIGHEST_IRR = 10
_NO_OUTLAY = "Next to nothing is invested, so a return says little. Go by the saving and payback."

MONTHLY_MEASURES: dict[str, Pick] = {
    "Total cost": lambda o: o.totals.monthly,
    "Cash": lambda o: o.totals.cash,
    "Expense": lambda o: o.totals.expense,
    "Cumulative cost": lambda o: o.totals.cumulative,
    "Cumulative saving": lambda o: o.saving.cumulative if o.saving else None,
}
_COMPARED: dict[str, tuple[str, Pick]] = {
    "Present cost": (
        "Every month's cost, discounted to the day of signing. Options are ranked by it.",
        lambda o: o.totals.present_cost,
    ),
    "Saving (+) or loss (−)": (
        "The baseline's present cost less this option's.",
        lambda o: o.saving.present if o.saving else None,
    ),
    "Payback": (
        "The month from which this option has cost no more in all than the baseline.",
        lambda o: o.saving.payback_month if o.saving else None,
    ),
    "IRR": (
        "The yearly return on switching from the baseline, where there is just one. “n/a” where "
        "next to nothing is invested.",
        lambda o: o.saving.irr if o.saving else None,
    ),
    "Total cost": ("Not discounted.", lambda o: o.totals.total),
    "One-time cost": (
        "The part of the total that comes once: moving, less credits, and one-off amounts.",
        lambda o: o.totals.one_time,
    ),
    "Recurring cost": (
        "The rest of the total: bills, staff and running costs, and any hardware bought, less "
        "its residual value.",
        lambda o: o.totals.recurring,
    ),
    "Cash at signing": ("Paid before the first month.", lambda o: o.totals.cash_at_signing),
    "Owed after horizon": (
        "Contracts' bills that fall after the last month. Not a part of the total.",
        lambda o: o.owed_after_horizon,
    ),
    "Utilisation": ("The share of paid chip-hours that do work.", lambda o: o.usage.utilisation),
}


def in_rank_order(results: Results) -> list[OptionLines]:
    return results.ranked() + [o for o in results.options if not results.is_eligible(o)]


def _headings(results: Results, options: Sequence[OptionLines]) -> list[Heading]:
    return [Heading(o.name, _standing(results, o), place_of_option(results, o.id)) for o in options]


def _standing(results: Results, option: OptionLines) -> str:
    if reason := why_not_eligible(results, option):
        return f"Ruled out: it {reason}."
    return "The baseline." if option.saving is None else ""


def ranking(results: Results) -> Grid:
    options, best = in_rank_order(results), results.recommended

    def cell(row: int, column: int) -> Cell:
        option = options[row]
        eligible, cost = results.is_eligible(option), option.totals.present_cost
        look = Cell(
            figure=Figure(cost),
            tone="" if eligible else "muted",
            bold=option is best,
            help="\n".join(filter(None, (option.name, _standing(results, option)))),
        )
        if column == 0:
            return replace(
                look, text=option.name, words=True, place=place_of_option(results, option.id)
            )
        if column == 1 and not eligible:
            why = Figure(option.eligibility.eligible)
            return replace(look, text="ruled out", tone="error", figure=why)
        if column == 1:
            return replace(look, text="" if option.saving else "baseline", tone="muted", bold=False)
        text = display.short_money(results.number(cost), results.model.currency)
        return replace(look, text=text, plain=figure_cell(results, cost).plain)

    columns = [Heading("Option"), Heading("Note"), Heading("Present cost")]
    return Grid([Heading("")] * len(options), columns, cell)


def comparison(results: Results) -> Grid:
    options, picks = in_rank_order(results), [pick for _, pick in _COMPARED.values()]

    def cell(row: int, column: int) -> Cell:
        option = options[row]
        reason = why_not_eligible(results, option)
        if column == len(picks):
            text, tone = (f"No: {reason}", "error") if reason else ("Yes", "")
            return Cell(text, Figure(option.eligibility.eligible), tone=tone, words=True, help=text)
        line, saving = picks[column](option), option.saving
        shown = figure_cell(results, line, bold=option is results.recommended and column < 2)
        if saving is None and column == 1:
            shown = replace(shown, text="Baseline")
        elif saving and line is saving.present and abs(results.number(line)) >= 0.5:
            shown = replace(shown, tone="good" if results.number(line) > 0 else "error")
        elif saving and line is saving.payback_month and not results.month(line):
            never = results.month(line) is None
            shown = replace(shown, text="Not in horizon" if never else "At once")
        elif saving and line is saving.irr and results.number(line) > _HIGHEST_IRR:
            shown = replace(shown, text="n/a", plain="", tone="muted", help=_NO_OUTLAY)
        return replace(shown, tone="muted") if reason else shown

    owning = (
        {"Recurring cost": recurring_name(*options)} if any(o.owns_chips for o in options) else {}
    )
    columns = [Heading(owning.get(text, text), help) for text, (help, _) in _COMPARED.items()]
    columns.append(Heading("Eligible", "A failed gate, or too few chips, rules an option out."))
    return Grid(_headings(results, options), columns, cell)


def by_option(results: Results, rows: Sequence[tuple[Heading, Pick]]) -> Grid:
    options = in_rank_order(results)

    def cell(row: int, column: int) -> Cell:
        heading, pick = rows[row]
        return figure_cell(results, pick(options[column]), bold=heading.bold)

    return Grid([heading for heading, _ in rows], _headings(results, options), cell)


def _used_categories(results: Results, options: Sequence[OptionLines]) -> list[str]:
    used = {
        key
        for option in options
        for key, line in option.totals.categories.items()
        if abs(results.series(line)).max() >= HALF_CENT
    }
    return [key for key in CATEGORIES if key in used]


def categories(results: Results) -> Grid:
    def category(key: str) -> tuple[Heading, Pick]:
        return Heading(*CATEGORIES[key]), lambda o: o.totals.category_totals.get(key)

    rows = [category(key) for key in _used_categories(results, results.options)]
    beside = "Shown beside the total: it is inside hardware, power and upkeep already."
    rows.append((Heading("Total cost", bold=True), lambda o: o.totals.total))
    owned: list[tuple[Heading, Pick]] = [
        (Heading("Of which idle owned chips", beside), lambda o: o.usage.idle_owned_cost),
        (Heading("Idle owned chip-hours"), lambda o: o.usage.idle_owned_hours),
    ]
    if any(option.owns_chips for option in results.options):
        rows += owned
    return by_option(results, rows)


def unit_costs(results: Results) -> Grid:
    def pair(workload: str) -> list[tuple[Heading, Pick]]:
        name = results.model.shared.demands[workload].name
        sample = results.model.baseline.unit_costs[workload]
        per = sample.all_in.unit.text
        return [
            (
                Heading(f"{name}: all in, {per}", sample.all_in.reason),
                lambda o: o.unit_costs[workload].all_in,
            ),
            (
                Heading(f"{name}: chips only, {per}", sample.chips_only.reason),
                lambda o: o.unit_costs[workload].chips_only,
            ),
        ]

    return by_option(results, [row for each in results.model.shared.demands for row in pair(each)])


def months_of_all(results: Results, measure: str) -> Grid:
    options = in_rank_order(results)
    lines = [MONTHLY_MEASURES[measure](option) for option in options]
    return _by_month(results, _headings(results, options), lines)


def months_of_one(results: Results, option: OptionLines) -> Grid:
    keys = _used_categories(results, [option])
    headings = [Heading("Total cost", bold=True), *(Heading(*CATEGORIES[key]) for key in keys)]
    lines = [option.totals.monthly, *(option.totals.categories[key] for key in keys)]
    return _by_month(results, headings, lines)


def _by_month(results: Results, columns: list[Heading], lines: Sequence[Line | None]) -> Grid:
    calendar = results.model.calendar
    sizes = (abs(results.series(line)).max() for line in lines if line is not None)
    return Grid(
        [Heading(calendar.heading(month)) for month in range(calendar.horizon + 1)],
        columns,
        lambda month, at: figure_cell(results, lines[at], month, bold=columns[at].bold),
        display.money(-max(sizes, default=0), results.model.currency),
    )
