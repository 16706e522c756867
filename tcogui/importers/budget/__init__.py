"""A budget of demand by month, quarter or year, which becomes a workload's path."""

import re
from dataclasses import replace
from typing import Any

from tcogui.common.errors import InputError
from tcogui.importers.budget.checks import check_totals
from tcogui.importers.budget.dating import dates_of, month_text
from tcogui.importers.budget.figures import MEASURES, Budget, evident_measure, in_percent, values_of
from tcogui.importers.budget.first_workload import FirstWorkload
from tcogui.importers.budget.layout import Figures, Layout, is_total, layouts_in
from tcogui.importers.findings import Findings, chosen_workload
from tcogui.importers.preview import Preview, PreviewRow, Request, State
from tcogui.importers.tables.glimpse import Glimpse
from tcogui.importers.tables.reader import read_tables
from tcogui.scenario.editing import Changes, about
from tcogui.scenario.keys import unit_of
from tcogui.scenario.paths import EditablePath, Step
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar
from tcogui.text import display
from tcogui.text.folding import folded

_WORDS = r"\b(budget|demand|forecast|plan|index|growth|bedarf|planung|tokens|hours)\b"
_MULTIPLES = {
    1e9: r"\b(billions?|bn|b|mrd)\b",
    1e6: r"\b(millions?|mn|m|mio)\b",
    1e3: r"\b(thousands?|k|000s?|tsd)\b",
}
_UNIT_SIZES = {"million_tokens": 1e6, "billion_tokens": 1e9}
_SCALES = {"0.001": "0.001", "1": "1", "1000": "1,000", "1000000": "1,000,000"}
_SUM, _MOST_ROWS, _FIRST_LINES = "sum", 60, 40
# A first month this many times the workload's own is likelier another unit than a plan.
_FAR = 2


def recognises(glimpse: Glimpse) -> int:
    # Every file that is imported comes past here, so its start has to do.
    starts = [replace(table, lines=table.lines[:_FIRST_LINES]) for table in glimpse.tables]
    for layout in layouts_in(starts):
        # A log or a bill has many lines for a month, and a quote one date for all its rows.
        months = {period.start(1) for period in layout.periods}
        if len(months) == len(layout.periods):
            names = " ".join([layout.title, *(row.name for row in layout.figures)])
            return 55 if re.search(_WORDS, folded(names)) else 25
    return 0


def read(request: Request) -> Preview:
    findings, scenario = Findings(request), request.scenario
    layouts = layouts_in(read_tables(request.path, request.text))
    if not layouts:
        raise InputError(
            "No periods were found in it. A budget needs a row or a column of headings such as "
            "Jan 2027, Q1 FY28 or 2028, with figures beside them."
        )
    workload = findings.ask_workload("Which workload is it the budget of?")
    path = EditablePath.of(scenario, f"workloads.{workload}") if scenario and workload else None
    layout, rows = _chosen_rows(layouts, findings)
    new = None
    if scenario and not scenario.workloads:
        new = FirstWorkload(scenario, findings, " ".join([layout.title, *(r.name for r in rows)]))
    budget = budget_in(layout, rows, findings, new.path if new else path)
    if new:
        if budget and budget.measure not in ("total", "monthly"):
            new.ask_size()
        scenario, path = new.scenario, new.path

    def changes(scenario: Scenario) -> Changes:
        target = (
            new.path
            if new
            else EditablePath.of(scenario, f"workloads.{chosen_workload(scenario, workload)}")
        )
        still_open = [q.text for q in findings.questions.values() if q.answer is None]
        if still_open or budget is None:
            raise InputError(f"Settle this first: {still_open[0]}")
        steps = budget.fitted(target)
        source = findings.source(None, MEASURES[budget.measure]) | {"basis": "assumed"}
        fields = [
            f"{target.key}.path.{at}.{'growth' if step.figure is None else 'amount'}"
            for at, step in enumerate(steps)
        ]
        if steps[0].figure not in (None, target.base):
            fields.append(target.amount_key)
        sources = {about("sources", key): source for key in fields}
        return (new.changes if new else {}) | target.changes(steps) | sources

    unsized = "size" in findings.questions and findings.questions["size"].answer is None
    if budget and path and scenario and budget.start is not None and not unsized:
        _check_fit(budget, path, scenario, findings)
    return findings.preview(
        "A budget",
        f"budget {layout.title}",
        _summary(budget),
        _data(budget),
        changes,
        _periods(layout, budget, path, scenario) if budget else (),
    )


def _chosen_rows(layouts: list[Layout], findings: Findings) -> tuple[Layout, list[Figures]]:
    found = [(layout, row) for layout in layouts for row in layout.figures]
    if len(found) > _MOST_ROWS:
        findings.warn(f"Only its first {_MOST_ROWS} rows of figures are listed. Paste any other.")
        found = found[:_MOST_ROWS]
    if len(found) == 1 and not found[0][1].look:
        return found[0][0], [found[0][1]]
    names = [row.name for _, row in found]
    rows = {
        row.name if row.name not in ("", _SUM) and names.count(row.name) == 1 else row.place: pair
        for pair in found
        for row in pair[1:]
    }
    parts = [row for _, row in found if not (is_total(row.name) or in_percent(row) or row.look)]
    choices = {
        name: f"{name} ({row.look})" if row.look else name for name, (_, row) in rows.items()
    }
    own = [name for name, (_, row) in rows.items() if not is_total(row.name)]
    # A hidden row may be an old version, or a part of the total.
    live = [name for name in own if rows[name][1].look != "struck through"]
    only = live[0] if len(live) == 1 and not rows[live[0]][1].look else None
    if len(layouts) == 1 and 1 < len(parts) and len(layouts[0].figures) <= _MOST_ROWS:
        choices[_SUM] = "All of them added up, without totals and percentages"
        if any(row.look for _, row in found):
            choices[_SUM] = "Those on show added up, without totals and percentages"
    answer = findings.ask("row", "Which figures are the budget?", choices, only)
    layout = rows[answer][0] if answer in rows else layouts[0]
    chosen = [rows[answer][1]] if answer in rows else parts if answer else []
    for _, row in found:
        if row not in chosen:
            state = State.SKIPPED if answer else State.IN_DOUBT
            why = f"It is {row.look}. " * bool(row.look) + (
                "Not chosen." if answer else "Choose one."
            )
            findings.note(row.place, state, row.name, why)
    return layout, chosen


def budget_in(
    layout: Layout,
    rows: list[Figures],
    findings: Findings,
    path: EditablePath | None,
    measure: str | None = None,
) -> Budget | None:
    """None while a question leaves its figures open. `measure` is for figures that do not say."""
    for heading in layout.totals:
        findings.note(f"“{heading}”", State.SKIPPED, "A total of other periods.")
    for heading in layout.strangers:
        findings.note(f"“{heading}”", State.IN_DOUBT, "It has figures, but is not a period.")
    if layout.were_counts:
        findings.warn(
            f"Its headings are numbers, which were read as Excel's dates from {layout.headings[0]}."
        )
    first = path.calendar.first_month + path.first - 1 if path else None
    start, months = dates_of(layout, findings, first)
    if not rows or not (values := values_of(layout, rows, findings)):
        return None
    # Empty periods at the end are not budgeted yet.
    count = max((at + 1 for at, value in enumerate(values) if value is not None), default=0)
    values, months = values[:count], months[:count]
    evident = evident_measure(layout, rows[0], values, months) or measure
    if path and not path.is_budget and evident == "index" and "index" not in folded(rows[0].name):
        # Money in a row's name makes demand an index, but not a price.
        evident = "index" if in_percent(rows[0]) else measure
    plain = "total" if set(months) != {1} and (path is None or path.adds_up) else "monthly"
    doubt = "Each figure was read as the work in its whole period, and spread over its months."
    measure = findings.ask(
        "measure",
        "What are the figures?",
        MEASURES,
        evident or plain,
        warning=doubt if not evident and plain == "total" else "",
    )
    assert measure is not None
    if measure in ("growth", "change"):
        if not in_percent(rows[0]):
            findings.warn("The figures have no % sign. They were read as percentages: 5 is 5%.")
    else:
        _check_amounts(layout, rows[0], values, findings)
    if measure in ("total", "monthly"):
        check_totals(layout, rows, findings)
    if measure in ("total", "monthly") and path and path.is_budget:
        scale = _scale(f"{layout.title} {rows[0].name}", path, findings)
        values = [value and value * scale for value in values]
    return Budget(start, months, values, measure)


def _check_amounts(
    layout: Layout, row: Figures, values: list[float | None], findings: Findings
) -> None:
    for heading, value in zip(layout.headings, values, strict=False):
        if value is None:
            findings.warn(
                f"“{heading}” is empty, so it goes on as the period before. Type 0 for none."
            )
        elif value < 0:
            raise InputError(f"{row.place}, under “{heading}”: it is below 0. Correct it.")


def _scale(words: str, path: EditablePath, findings: Findings) -> float:
    """From the file's thousands or billions to the workload's own unit."""
    said = next((size for size, form in _MULTIPLES.items() if re.search(form, folded(words))), None)
    own = _UNIT_SIZES.get(path.amount_key.rpartition(".")[2], 1)
    usual = f"{(said or own) / own:.10g}"
    choices = _SCALES | {usual: _SCALES.get(usual, usual)}
    return float(findings.ask("scale", "Multiply the figures by", choices, usual) or 1)


def _check_fit(budget: Budget, path: EditablePath, scenario: Scenario, findings: Findings) -> None:
    try:
        steps = budget.fitted(path)
    except InputError as error:
        findings.warn(error.problems[0].message)
        return
    calendar, opening = path.calendar, steps[0].figure
    start = (budget.start or 0) - calendar.first_month + 1
    if start != path.first:
        until = (
            "What comes before that is left out"
            if start < path.first
            else "Until the budget begins, it grows as before"
        )
        findings.warn(
            f"The budget begins in {calendar.label(start)}, and the workload in "
            f"{calendar.label(path.first)}. {until}."
        )
    if opening and path.base and not 1 / _FAR < opening / path.base < _FAR:
        findings.warn(
            f"It starts at {display.significant(opening)}, and the workload has "
            f"{display.input_text(scenario, path.amount_key)}. If it counts something else, read "
            "it as an index."
        )
    if path.steps:
        findings.warn("It replaces this workload's present budget.")


def _span(first: int, months: int) -> str:
    calendar = Calendar(first, months)
    return calendar.label(1) + (f" to {calendar.label(months)}" if months > 1 else "")


def _summary(budget: Budget | None) -> str:
    if budget is None:
        return "Its figures are still in doubt."
    when = "" if budget.start is None else f", {_span(budget.start, sum(budget.months))}"
    return f"{len(budget.months)} periods{when}. {MEASURES[budget.measure]}."


def _data(budget: Budget | None) -> dict[str, Any]:
    if budget is None:
        return {"path": [], "first_month": None, "measure": None}

    def period(step: Step) -> dict[str, float]:
        figure = {} if step.figure is None else {"amount": step.figure}
        growth = {"growth": step.growth} if budget.measure == "growth" else {}
        return {"months": step.months, **figure, **growth}

    return {
        "path": [period(step) for step in budget.steps()],
        "first_month": None if budget.start is None else month_text(budget.start),
        "measure": budget.measure,
    }


def _periods(
    layout: Layout, budget: Budget, path: EditablePath | None, scenario: Scenario | None
) -> list[PreviewRow]:
    """Each as it was written, and as the workload would have it."""
    try:
        fitted = budget.fitted(path)[::-1] if path else []
    except InputError:
        fitted = []
    rows, start, count = [], budget.start, len(budget.months)
    for at, (months, value) in enumerate(zip(budget.months, budget.values, strict=True)):
        sign = "%" if budget.measure in ("growth", "change") else ""
        said = "empty" if value is None else display.significant(value, 6) + sign
        step = fitted[count - 1 - at] if count - 1 - at < len(fitted) else None
        if scenario and path and step and step.figure is not None:
            unit = unit_of(scenario, path.amount_key)
            said += f", which is {display.quantity(step.figure, unit, path.calendar)}"
        if start is None:
            rows.append(
                PreviewRow(layout.headings[at], State.IN_DOUBT, said, "Say when it begins.")
            )
            continue
        state = State.SKIPPED if fitted and step is None else State.UNDERSTOOD
        rows.append(PreviewRow(layout.headings[at], state, f"{_span(start, months)}: {said}"))
        start += months
    return rows
