"""What a bill becomes: the baseline's work and prices, or actuals to set against the plan."""

import calendar
import math
import statistics
from collections.abc import Mapping
from typing import Any

from tcogui.common.errors import InputError
from tcogui.importers.bills import actuals
from tcogui.importers.bills.cells import in_words
from tcogui.importers.findings import Findings
from tcogui.scenario.editing import Changes, about
from tcogui.scenario.keys import chip_name
from tcogui.scenario.records.actual import Actual
from tcogui.scenario.records.knowledge import Source
from tcogui.scenario.schema import Scenario
from tcogui.text import display

BilledUsage = list[dict[str, Any]]
_USES = {"baseline": "Start the baseline from it", "actuals": "Set it against the plan"}
# A first or last month this much smaller than its neighbour is taken to be incomplete.
_PARTIAL = 0.6
# Below this, rounding up to whole chips would put the first month more than 2% off the bill.
_FEWEST_STEADY_CHIPS = 50
_STEEPEST_GROWTH = 3


def ask_use(
    findings: Findings, scenario: Scenario, usage: BilledUsage, answers: Mapping[str, str]
) -> str | None:
    use = findings.ask("use", "What is it for?", _USES, use_of(scenario, usage, answers))
    if use == "baseline":
        ask_level(findings, usage, answers)
    return use


def ask_level(findings: Findings, usage: BilledUsage, answers: Mapping[str, str]) -> None:
    months = {month: in_words(month) for month in sorted({item["month"] for item in usage})}
    if len(months) > 1:
        findings.ask(
            "level", "Which whole month stands for today?", months, level_of(usage, answers)
        )


def exchange(scenario: Scenario, currency: str) -> tuple[Changes, float]:
    """An empty scenario takes the bill's currency. Any other needs its rate."""
    if not (scenario.offers or scenario.workloads or scenario.staff or scenario.costs):
        return {"finance.currency": currency}, 1.0
    if currency == scenario.finance.currency:
        return {}, 1.0
    if currency in scenario.finance.fx:
        return {}, scenario.finance.fx[currency]
    raise InputError(
        f"The bill is in {currency}. Give one row of the pricing table that currency, and "
        "enter its exchange rate on the Basics page. Then import again."
    )


def bill_changes(
    scenario: Scenario,
    usage: BilledUsage,
    currency: str,
    reconciliation_note: str,
    source: str,
    answers: Mapping[str, str],
    pieces: list[Actual] | None = None,
) -> Changes:
    """Without `pieces`, each month of the usage is taken to be whole."""
    changes, rate = exchange(scenario, currency)
    if use_of(scenario, usage, answers) == "actuals":
        pieces = pieces or [Actual(**item) for item in usage]
        return changes | actuals.merged(scenario, pieces, rate, answers.get("merge")).changes()
    level = level_of(usage, answers)
    so_far = [item for item in usage if item["month"] <= level]
    for item in (item for item in usage if item["month"] == level):
        note = f"From the bill for {in_words(level)}. {reconciliation_note}"[:4000]
        known = Source(basis="measured", source=source[:2000], date=level, note=note)
        changes |= _baseline(scenario, item, currency, rate, known)
        if f"workloads.{_id(item)}" in changes:
            history = {
                e["month"]: e["chip_hours"] or 0
                for e in so_far
                if e["accelerator"] == item["accelerator"]
            }
            changes |= growth_of(f"workloads.{_id(item)}.growth", history, known)
    return changes


def use_of(scenario: Scenario, usage: BilledUsage, answers: Mapping[str, str]) -> str:
    in_the_plan = scenario.workloads and max(i["month"] for i in usage) >= (
        scenario.finance.start or "9"
    )
    return answers.get("use", "actuals" if in_the_plan else "baseline")


def level_of(usage: BilledUsage, answers: Mapping[str, str]) -> str:
    totals: dict[str, float] = {}
    for item in sorted(usage, key=lambda each: each["month"]):
        totals[item["month"]] = totals.get(item["month"], 0) + item["cost"]
    *earlier, last = totals
    if earlier and totals[last] < _PARTIAL * totals[earlier[-1]]:
        last = earlier[-1]
    return answers["level"] if answers.get("level") in totals else last


def _id(item: dict[str, Any]) -> str:
    return actuals.billed_id(item.get("provider"), item["accelerator"])


def _baseline(
    scenario: Scenario, item: dict[str, Any], currency: str, rate: float, known: Source
) -> Changes:
    chip, hours, row_id = item["accelerator"], item["chip_hours"] or 0, _id(item)
    name = f"{item.get('provider') or ''} {chip_name(chip)}".strip()
    changes: Changes = {}
    loose = {"unused": ("unused commitment", item["unused_cost"] or 0)}
    if hours > 0 and item["cost"] >= 0:
        offer, workload = f"offers.{row_id}", f"workloads.{row_id}"
        steady = hours >= _FEWEST_STEADY_CHIPS * scenario.finance.hours_per_month
        # Importing a later bill renews the figures, and keeps what was added to these rows.
        before, work = scenario.offers.get(row_id), scenario.workloads.get(row_id)
        changes[offer] = before or {
            "name": f"{name}, as billed",
            "accelerator": chip,
            "provider": item.get("provider"),
        }
        changes[workload] = work or {
            "name": f"Work on {name}",
            "kind": "usage",
            "runs_on": row_id,
            "speed": {chip: 1},
            "deferrable": not steady,
        }
        changes[f"{offer}.currency"] = currency
        for key, value in (
            (f"{offer}.on_demand", item["cost"] / hours),
            (f"{workload}.chip_hours", hours),
        ):
            changes |= {key: float(f"{value:.12g}"), about("sources", key): known}
    else:
        loose["spend"] = ("spend with no hours on the bill", item["cost"])
    for suffix, (words, amount) in loose.items():
        key = f"costs.{row_id}_{suffix}"
        changes[key] = None
        if amount > 0:
            changes[key] = {
                "name": f"{name}: {words}",
                "quantity": 1,
                "unit_price": round(amount * rate, 2),
            }
            changes[about("sources", f"{key}.unit_price")] = known
    return changes


def growth_of(key: str, amounts: Mapping[str, float], known: Source) -> Changes:
    """The trend of work a day, so that short months do not look like a fall."""
    points = []
    for name, amount in sorted(amounts.items()):
        year, month = map(int, name.split("-"))
        if amount > 0:
            points.append((year + month / 12, amount / calendar.monthrange(year, month)[1]))
    if len(points) > 2 and points[0][1] < _PARTIAL * points[1][1]:
        points = points[1:]
    if len(points) < 2:
        return {}
    slope = statistics.linear_regression(
        [x for x, _ in points], [math.log(y) for _, y in points]
    ).slope
    fitted = math.expm1(min(slope, 50))
    growth = round(min(_STEEPEST_GROWTH, max(-0.9, fitted)), 4) + 0.0
    note = f"The trend over {len(points)} months of the bill. A past trend is not a plan: check it."
    if abs(growth - fitted) > 1e-4:
        note += f" It was {display.percent(fitted)} a year, which is too steep to extend."
    source = known.model_copy(update={"basis": "estimated", "note": note, "confirmed": False})
    spread = {"low": min(0, growth), "high": max(0, growth)}
    return {key: growth, about("sources", key): source, about("ranges", key): spread}
