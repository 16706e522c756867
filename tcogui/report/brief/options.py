"""The options side by side: what each costs, commits, and costs in each what-if."""

from collections.abc import Sequence
from dataclasses import replace

from tcogui.analysis.what_ifs.outcomes import as_it_stands
from tcogui.model.build import OptionLines
from tcogui.model.sheet import HALF_CENT
from tcogui.report.brief.blocks import Block, Grid, Lines, Series, caption, note
from tcogui.report.brief.findings import Findings, shortened
from tcogui.report.brief.grids import grid, in_scale, listing, renamed
from tcogui.report.charts import CUMULATIVE_NOTE, axis
from tcogui.report.tables.comparison import (
    DATED,
    LOSES_MONEY,
    any_borrows,
    comparison,
    worth_comparing,
)
from tcogui.report.tables.simulation import simulated
from tcogui.report.tables.table import Cell, Table, place_of_option
from tcogui.report.tables.what_ifs import what_if_costs, what_if_results
from tcogui.text.scale import scale_for

_MOST_LINES, _OPTIONS_ACROSS = 6, 6
COSTS = {
    "present_cost": "NPV of cost",
    "saving": "NPV saving (+) or loss (−)",
    "total": "Total, undiscounted",
    "payback_month": "Payback",
}


def _marked(found: Findings, table: Table, options: Sequence[OptionLines]) -> Table:
    """Bold marks the chosen option, which need not be the recommended one."""
    rows = [
        replace(
            row,
            text=row.text + " (ruled out)" * (not found.results.is_eligible(option)),
            bold=option is found.chosen,
        )
        for row, option in zip(table.rows, options, strict=True)
    ]
    return replace(table, rows=rows, cell=lambda r, c: replace(table.cell(r, c), bold=False))


def costs(found: Findings, options: Sequence[OptionLines], names: dict[str, str]) -> Table:
    table, simulation = renamed(comparison(found.results, options), names), found.risks.simulation

    def cell(row: int, column: int) -> Cell:
        own, key = table.cell(row, column), table.columns[column].id
        saving = simulation.options[options[row].id].saving if simulation else None
        loses = saving is not None and saving.amount.mean < -HALF_CENT
        if key == "payback_month" and loses and own.text != LOSES_MONEY:
            return Cell("loses on average")
        return in_scale(own, found.scale) if key == "present_cost" else own

    shown = replace(table, cell=cell)
    if simulation and len(found.options) > 1:
        chances = simulated(found.results, simulation, options).pick("chance_cheapest")
        shown = shown.beside(chances)
    return _marked(found, shown, options)


def commitments(found: Findings) -> list[Block]:
    results, options = found.results, found.options
    first = any(
        results.number(o.lock_in.committed_first) < results.number(o.lock_in.committed)
        for o in options
    )
    ids = ["cash_at_signing", *["committed_first"] * first, "committed", *DATED]
    ids = worth_comparing(results, options, [*ids, "owed_after_horizon", "decide_by"])
    table = comparison(results, options).pick(*ids)
    shown = grid(_marked(found, table, options))
    said = "The first signing is an option's first new deal on each offer. The rest follow later."
    return (
        [caption("What each option commits, and by when"), *shown, *note(said * first)]
        if shown
        else []
    )


def cumulative_charts(found: Findings) -> list[Block]:
    """The foremost options first. Any more go on in further charts, on the same axis."""
    results, first = found.results, found.foremost(_MOST_LINES)
    series = [
        Series(
            shortened(option.name),
            results.series(option.totals.cumulative).tolist(),
            place=place_of_option(results, option.id),
        )
        for option in dict.fromkeys([*first, *found.options])
    ]
    ticks, scale = axis([v for each in series for v in each.values], results.model.currency)
    months = [found.calendar.heading(month) for month in range(found.calendar.horizon + 1)]
    blocks: list[Block] = []
    for at in range(0, len(series), _MOST_LINES):
        chart = Lines(months, series[at : at + _MOST_LINES], ticks, scale)
        blocks += [caption("Cumulative cost" + ", continued" * bool(at)), chart]
    borrowed = "Hardware on a loan or a lease counts as if bought, plus its interest."
    return [*blocks, *note(CUMULATIVE_NOTE, borrowed * any_borrows(results))]


def spread(found: Findings) -> list[Block]:
    if (simulation := found.risks.simulation) is None:
        return [*note(found.risks.method)]
    names = {"mean": "Average", "p10": "Low", "p50": "Middle", "p90": "High"}
    names |= {"chance_cheapest": "Chance cheapest"}
    table = renamed(simulated(found.results, simulation, found.options), names)
    return [
        caption("NPV of cost across the outcomes"),
        *grid(_marked(found, table, found.options)),
        *note(
            "An outcome reruns the comparison with each uncertain figure picked at random within "
            "its range. Eight outcomes in ten lie between the low and the high.",
            found.risks.method,
        ),
    ]


def what_ifs(found: Findings) -> list[Block]:
    if not found.what_ifs:
        return []
    results, option = found.results, found.subject
    outcomes = [as_it_stands(results), *sorted(found.what_ifs, key=lambda x: not x.winner_changes)]
    scale = scale_for(results.model.currency, *(each.costs.values() for each in outcomes))
    exact = what_if_costs(results, outcomes, found.options)
    scaled = replace(exact, cell=lambda row, column: in_scale(exact.cell(row, column), scale))
    locked = what_if_results(results, outcomes, option).pick(
        "winner", "lead", "committed", "unused"
    )
    return [
        caption("What if: NPV of cost, with the cheapest in bold"),
        *grid(scaled, most_columns=_OPTIONS_ACROSS),
        caption("What if: the lead, and what is locked in"),
        *grid(locked),
        *note(
            f"What is committed and unused is for “{option.name}”. Unused is the idle share of "
            "contracts and owned chips, signed or new, within the horizon."
        ),
        caption("What each what-if changes"),
        *_sizes(found),
    ]


def _sizes(found: Findings) -> list[Grid]:
    rows = [[each.name, each.description.replace(" › ", ", ")] for each in found.what_ifs]
    return listing(["What if", "What changes"], rows)
