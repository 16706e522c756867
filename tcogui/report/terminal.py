"""The results as text: what `tcogui report` prints for people."""

from dataclasses import replace

from tcogui.analysis.decision.choice import caveats
from tcogui.analysis.decision.deadline import signing_text
from tcogui.analysis.warnings.gather import things_to_check
from tcogui.model.results import Results
from tcogui.model.verdict import why_not_eligible
from tcogui.report.recommendation import recommendation
from tcogui.report.tables.comparison import PAYMENTS, categories, comparison, unit_costs
from tcogui.report.tables.registry import Output, added_to
from tcogui.report.tables.table import NOTHING, Cell, Table, stacked


def report_text(results: Results) -> str:
    tables = [table_text(_comparison(results))]
    for topic in added_to(Output.TERMINAL).values():
        tables += (f"{topic.heading(t)}\n{table_text(t)}" for t in topic.tables(results))
    ruled_out = [
        f"Not eligible: “{option.name}” {why_not_eligible(results, option)}."
        for option in results.options
        if not results.is_eligible(option)
    ]
    checks = [f"Check: {warning}" for warning in things_to_check(results)]
    answer = (" ".join([recommendation(results), *caveats(results)]), signing_text(results))
    return "\n\n".join(
        filter(None, (results.scenario.title, *answer, *tables, *ruled_out, *checks))
    )


def _comparison(results: Results) -> Table:
    def known(cells: list[Cell]) -> bool:
        return any(cell.value is not None for cell in cells)

    compared = comparison(results, results.options).turned()
    parts = categories(results, results.options, with_totals=False)
    parts = parts.where(lambda cells: any(round(cell.value or 0) for cell in cells))
    return stacked(
        compared.pick_rows("present_cost", "saving", "payback_month", "irr", "total").where(known),
        replace(parts, rows=[replace(row, text=f"  {row.text}") for row in parts.rows]),
        compared.pick_rows("one_time", "cash_at_signing"),
        compared.pick_rows(*PAYMENTS).where(known),
        compared.pick_rows("decide_by"),
        compared.pick_rows("owed_after_horizon", "utilisation").where(known),
        unit_costs(results, results.options, chips_only=False).where(known),
    )


def table_text(table: Table) -> str:
    """Its first column to the left and the rest to the right."""
    lines = [[table.corner, *(column.text for column in table.columns)]]
    for at, row in enumerate(table.rows):
        # A dash that any console can print.
        lines.append([row.text, *("-" if c.text == NOTHING else c.text for c in table.cells(at))])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip()
        for first, *rest in lines
    )
