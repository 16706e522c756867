"""Who wins and by how much: under each what-if, and at each horizon."""

from collections.abc import Sequence
from dataclasses import replace

from tcogui.analysis.sensitivity.horizons import Horizons, months_text
from tcogui.analysis.what_ifs.outcomes import WhatIfOutcome, WhatIfState
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.report.tables.table import (
    Cell,
    Heading,
    Table,
    listed,
    money_unit,
    number,
    option_heading,
    place_of_option,
    words,
)

_NOT_COSTED = {
    WhatIfState.DOES_NOT_APPLY: "Does not apply",
    WhatIfState.CANNOT_BE_COSTED: "Cannot be costed",
}
_WINNER = Heading("Cheapest option", id="winner", brief="Winner")
_LEADS_BY = "How much more the next eligible option costs, in NPV."
_LEAD = Heading("Winner's lead", _LEADS_BY, id="lead")


def _rows(outcomes: Sequence[WhatIfOutcome]) -> list[Heading]:
    return [Heading(each.name, each.description) for each in outcomes]


def what_if_costs(
    results: Results, outcomes: Sequence[WhatIfOutcome], options: Sequence[OptionLines]
) -> Table:
    """Each option's present cost, with the cheapest in bold."""

    def cell(row: int, column: int) -> Cell:
        outcome, option = outcomes[row], options[column].id
        if option in outcome.not_eligible:
            return Cell("Not eligible", tone="muted")
        cost = number(results, outcome.costs.get(option), money_unit(results))
        return replace(cost, bold=True, tone="good") if option == outcome.winner else cost

    return Table(_rows(outcomes), [option_heading(results, o) for o in options], cell, "What if")


def what_if_results(
    results: Results, outcomes: Sequence[WhatIfOutcome], option: OptionLines
) -> Table:
    """The last two columns are for this option."""

    def cells(outcome: WhatIfOutcome) -> list[Cell]:
        changed = outcome.winner_changes
        state = words(
            _NOT_COSTED.get(outcome.state, outcome.verdict), "warning" if changed else "muted"
        )
        winner = _winner(results, outcome.winner)
        return [
            replace(state, bold=changed, help=outcome.verdict),
            words(outcome.description),
            replace(winner, bold=changed) if outcome.costs else Cell(tone="muted", words=True),
            winner if outcome.costs else words(outcome.verdict),
            _lead(results, outcome.lead),
            number(results, outcome.committed.get(option.id), money_unit(results)),
            number(results, outcome.unused.get(option.id), money_unit(results)),
        ]

    columns = [
        Heading("Result", id="state"),
        Heading("What changes", id="description"),
        _WINNER,
        replace(_WINNER, id="winner_or_why_not"),
        _LEAD,
        Heading("Total committed", id="committed"),
        Heading("Unused", id="unused"),
    ]
    return listed(columns, zip(_rows(outcomes), map(cells, outcomes), strict=True), "What if")


def winners_by_horizon(results: Results, horizons: Horizons) -> Table:
    rows = []
    for months in horizons.listed:
        standing, own = horizons.standings[months], months == results.model.calendar.horizon
        cells = (_winner(results, standing.winner), _lead(results, standing.lead))
        heading = Heading(months_text(months) + " (yours)" * own, bold=own)
        rows.append((heading, [replace(cell, bold=own) for cell in cells]))
    return listed([_WINNER, _LEAD], rows, "Horizon")


def _winner(results: Results, winner: str | None) -> Cell:
    if winner is None:
        return words("No option is eligible", "muted")
    return replace(
        words(results.model.options[winner].name), place=place_of_option(results, winner)
    )


def _lead(results: Results, lead: float | None) -> Cell:
    cell = number(results, lead, money_unit(results))
    if lead is None or lead > HALF_CENT:
        return cell
    tie = "A tie goes to the baseline, else to the first option."
    return replace(cell, text="Tie", named={lead: "Tie"}, help=tie)
