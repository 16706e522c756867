"""The results as text: what `tcogui report` prints for people."""

from collections.abc import Sequence

from tcogui.analysis.decision.choice import caveats
from tcogui.analysis.decision.deadline import decide_by, signing_text
from tcogui.analysis.warnings.gather import things_to_check
from tcogui.formula import Line, Style
from tcogui.model.categories import CATEGORIES
from tcogui.model.results import Results
from tcogui.model.verdict import recommendation, why_not_eligible
from tcogui.text import display


def report_text(results: Results) -> str:
    options = results.options
    rows = [["", *(option.name for option in options)]]

    def add(label: str, lines: Sequence[Line | None]) -> None:
        if any(line is not None and results.optional(line) is not None for line in lines):
            rows.append([label, *(_cell(results, line) for line in lines)])

    add("Present cost", [option.totals.present_cost for option in options])
    add("Saving against the baseline", [o.saving.present if o.saving else None for o in options])
    add("Payback", [o.saving.payback_month if o.saving else None for o in options])
    add("IRR of the saving", [o.saving.irr if o.saving else None for o in options])
    add("Total cost", [option.totals.total for option in options])
    for key, category in CATEGORIES.items():
        lines = [option.totals.category_totals.get(key) for option in options]
        if any(line is not None and round(results.number(line)) for line in lines):
            add(f"  {category.label}", lines)
    add("Of which one-time", [option.totals.one_time for option in options])
    add("Cash at signing", [option.totals.cash_at_signing for option in options])
    deadlines = [decide_by(results, option) for option in options]
    rows.append(["Decide by", *(display.day(d.day) if d else "-" for d in deadlines)])
    add("Owed after the horizon", [option.owed_after_horizon for option in options])
    add("Utilisation", [option.usage.utilisation for option in options])
    for demand in results.model.shared.demands.values():
        costs = [option.unit_costs[demand.id].all_in for option in options]
        add(f"{demand.name}, all in, {costs[0].unit.text}", costs)

    ruled_out = [
        f"Not eligible: “{option.name}” {why_not_eligible(results, option)}."
        for option in options
        if not results.is_eligible(option)
    ]
    checks = [f"Check: {warning}" for warning in things_to_check(results)]
    answer = (" ".join([recommendation(results), *caveats(results)]), signing_text(results))
    parts = (results.scenario.title, *answer, aligned(rows), *ruled_out, *checks)
    return "\n\n".join(filter(None, parts))


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """A table with its first column to the left and the rest to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip()
        for first, *rest in rows
    )


def _cell(results: Results, line: Line | None) -> str:
    if line is None:
        return "-"
    value = results.number(line)
    if line.unit.style is Style.MONEY:
        return display.money(value, line.unit.currency)
    return display.quantity(value, line.unit, results.model.calendar, with_unit=False)
