"""A bill's preview: usage by accelerator and month, reconciled to the file's total."""

import calendar
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from datetime import date
from typing import Any, TypeVar

from tcogui.catalog.accelerators import full_name
from tcogui.common.errors import InputError
from tcogui.importers.bills import allocation, baseline
from tcogui.importers.bills.charges import Charge, Kind
from tcogui.importers.bills.gathering import gather
from tcogui.importers.bills.parts import TOTAL_ROW
from tcogui.importers.findings import Findings
from tcogui.importers.preview import Preview, PreviewRow, Request, State, and_more
from tcogui.scenario.editing import Changes
from tcogui.scenario.schema import Scenario
from tcogui.text import display

Likeness = TypeVar("Likeness", bound=Hashable)
_COSTS = {"effective": "EffectiveCost", "billed": "BilledCost, where there is no commitment"}


def read(request: Request) -> Preview:
    findings = Findings(request)
    request.progress(0)
    bill = gather(request, findings)
    aside = [charge for charge in bill.charges if charge.kind is Kind.NO_CHARGE]
    every = [charge for charge in bill.charges if charge.kind is not Kind.NO_CHARGE]
    if not every:
        raise InputError("It has headings, but no charges. Export a period that has some.")
    currency = _currency(every, findings)
    foreign = [charge for charge in every if charge.currency != currency]
    charges = [charge for charge in every if charge.currency == currency]
    allocation.count_hours(charges, findings)
    allocation.tie_unused(charges, findings)
    charges = allocation.with_hosts(charges, findings)
    _compare_costs(charges, currency, findings)
    _compare_totals(aside, charges, currency, findings)

    chips = [charge for charge in charges if charge.machine and not charge.doubt]
    usage = _usage(chips, {charge.provider for charge in charges} - {""})
    if any(item["cost"] and not item["chip_hours"] for item in usage):
        findings.warn("Some accelerator costs come with no hours, so they give spend but no rate.")
    reconciliation = {
        "accelerators": _totals(chips),
        "other": _totals([c for c in charges if not c.machine and not c.doubt]),
        "not_understood": _totals([charge for charge in charges if charge.doubt]),
        "total": _totals(charges),
    }
    note = _in_words(reconciliation, currency)
    found = _found(usage, currency)
    if not usage:
        findings.warn(found)
    answers = {**_last_whole_month(charges, usage, findings), **request.answers}

    def changes(scenario: Scenario) -> Changes:
        if not usage:
            raise InputError(f"{found} There is nothing to bring in.")
        if not currency:
            raise InputError("The bill does not name its currency. Say which it is.")
        source = request.path.name
        return baseline.bill_changes(scenario, usage, currency, note, source, answers)

    if request.scenario is not None and usage:
        baseline.ask_use(findings, request.scenario, usage, answers)
    data = {
        "usage": usage,
        "currency": currency or None,
        "rows": sum(charge.count for charge in bill.charges),
        "reconciliation": reconciliation,
        "other_currencies": {
            code: _totals(rows) for code, rows in _grouped(foreign, lambda c: c.currency).items()
        },
    }
    rows = [*_rows(charges, currency), *_left_out(foreign, aside)]
    request.progress(1)
    return findings.preview(bill.format, bill.format, f"{found} {note}", data, changes, rows)


def _grouped(
    charges: Iterable[Charge], key: Callable[[Charge], Likeness]
) -> dict[Likeness, list[Charge]]:
    groups = defaultdict(list)
    for charge in charges:
        groups[key(charge)].append(charge)
    return groups


def _sum(amounts: Iterable[float]) -> float:
    return round(math.fsum(amounts), 8) + 0.0


def _totals(charges: list[Charge]) -> dict[str, float]:
    return {
        "rows": sum(charge.count for charge in charges),
        "billed": _sum(charge.billed for charge in charges),
        "effective": _sum(charge.effective for charge in charges),
    }


def _money(amount: float, currency: str) -> str:
    return display.money(amount, currency, 2).strip()


def _currency(charges: list[Charge], findings: Findings) -> str:
    """The one that is read, or ''. Amounts in others are never added to it."""
    weights: Counter[str] = Counter()
    for charge in charges:
        code = charge.currency.upper()
        charge.currency = code if re.fullmatch("[A-Z]{3}", code) else ""
        if charge.currency:
            weights[code] += charge.count * (10**9 if charge.machine else 1)
        elif code and not charge.doubt:
            charge.doubt = f"“{code[:20]}” is not a currency's code. Write it like USD."
    if len(weights) > 1:
        codes = {code: code for code in sorted(weights)}
        usual = max(codes, key=weights.__getitem__)
        chosen = findings.require("currency", "Which currency's rows should be read?", codes, usual)
        findings.warn(
            f"The bill is in {' and '.join(codes)}, which cannot be added. Only {chosen} is read."
        )
        return chosen
    chosen = next(iter(weights), "")
    if not chosen:
        text = "Which currency is the bill in? Write it like USD."
        chosen = (findings.ask("currency", text) or "").strip().upper()
        if not re.fullmatch("[A-Z]{3}", chosen):
            findings.reopen("currency")
            findings.warn("The bill does not name its currency. Say which it is, like USD.")
            chosen = ""
    for charge in charges:
        charge.currency = chosen
    return chosen


def _compare_costs(charges: list[Charge], currency: str, findings: Findings) -> None:
    """Without a commitment the two costs should agree, but some exports round one of them."""
    plain = [c for c in charges if c.machine and c.kind is Kind.USAGE and not c.committed]
    if _sum(abs(charge.billed - charge.effective) for charge in plain) < 0.005:
        return
    totals = _totals(plain)
    findings.warn(
        f"Accelerator rows with no commitment have an EffectiveCost of "
        f"{_money(totals['effective'], currency)} but a BilledCost of "
        f"{_money(totals['billed'], currency)}. If the export rounds the first, use the second."
    )
    if findings.ask("cost", "Which cost should be used?", _COSTS, "effective") == "billed":
        for charge in plain:
            charge.effective = charge.billed


def _compare_totals(
    aside: list[Charge], charges: list[Charge], currency: str, findings: Findings
) -> None:
    stated = [charge.billed for charge in aside if charge.name == TOTAL_ROW and charge.billed]
    billed = _totals(charges)["billed"]
    # With subtotals, the totals add up to twice the bill.
    if stated and all(abs(s - billed) > 0.011 for s in (*stated, sum(stated), sum(stated) / 2)):
        findings.warn(
            f"The file states a total of {_money(stated[-1], currency)}, but its rows come to "
            f"{_money(billed, currency)}. Check that no rows are missing."
        )


def _last_whole_month(
    charges: list[Charge], usage: list[dict[str, Any]], findings: Findings
) -> dict[str, str]:
    """The usual answer to "level", if the bill stops partway through its last month."""
    months = sorted({item["month"] for item in usage})
    month, day = max((charge.month, charge.day) for charge in charges)
    # A row for a whole month is dated the 1st, and a bill's last day is often still to come.
    if month not in months or not 1 < day < calendar.monthrange(*map(int, month.split("-")))[1] - 1:
        return {}
    findings.warn(
        f"No row is dated after {display.day(date.fromisoformat(f'{month}-{day:02}'))}. If the "
        "bill stops there, that month's hours and cost are too low: export whole months."
    )
    return {"level": months[-2]} if len(months) > 1 else {}


def _chip(charge: Charge) -> str:
    return charge.machine.accelerator if charge.machine else ""


def _usage(chips: list[Charge], providers: set[str]) -> list[dict[str, Any]]:
    provider = {"provider": next(iter(providers))} if len(providers) == 1 else {}
    groups = _grouped(chips, lambda charge: (_chip(charge), charge.month))
    return [
        {
            "accelerator": accelerator,
            "month": month,
            "chip_hours": _sum(charge.chip_hours for charge in rows),
            "cost": _sum(c.effective for c in rows if c.kind is not Kind.UNUSED),
            "unused_cost": _sum(c.effective for c in rows if c.kind is Kind.UNUSED),
            **provider,
        }
        for (accelerator, month), rows in sorted(groups.items())
    ]


def _found(usage: list[dict[str, Any]], currency: str) -> str:
    sentences = []
    for chip in dict.fromkeys(item["accelerator"] for item in usage):
        hours, cost, unused = (
            _sum(item[key] for item in usage if item["accelerator"] == chip)
            for key in ("chip_hours", "cost", "unused_cost")
        )
        text = f"{_money(cost, currency)}, with no hours"
        if hours > 0:
            text = f"{hours:,.2f} chip-hours at {_money(cost / hours, currency)}"
        if hours > 0 and unused:
            text += f", or {_money((cost + unused) / hours, currency)} with the unused commitment"
        sentences.append(f"{full_name(chip)}: {text}.")
    return " ".join(sentences) or "No accelerators were found."


def _in_words(reconciliation: dict[str, dict[str, float]], currency: str) -> str:
    chips, other, doubtful, total = (
        _money(part["effective"], currency) for part in reconciliation.values()
    )
    billed = _money(reconciliation["total"]["billed"], currency)
    return (
        f"Accelerators {chips} + other {other} + not understood {doubtful} = {total} effective; "
        f"{billed} was billed."
    )


def _place(charges: list[Charge]) -> str:
    count = sum(charge.count for charge in charges)
    first = next((charge.place for charge in charges if charge.place), "")
    return and_more(first, count) if first else "1 row" if count == 1 else f"{count:,} rows"


def _rows(charges: list[Charge], currency: str) -> Iterable[PreviewRow]:
    def likeness(charge: Charge) -> tuple[str, str, str, str]:
        if not charge.machine or charge.doubt:
            return "", "", charge.name, charge.doubt
        name = "unused commitment" if charge.kind is Kind.UNUSED else charge.name
        return _chip(charge), charge.month, name, ""

    groups = _grouped(charges, likeness)
    for chip, month, name, doubt in sorted(groups, key=lambda key: (not key[0], key)):
        rows = groups[chip, month, name, doubt]
        totals, hours = _totals(rows), _sum(charge.chip_hours for charge in rows)
        text = _money(totals["effective"], currency)
        if abs(totals["billed"] - totals["effective"]) >= 0.005:
            text += f" effective, {_money(totals['billed'], currency)} billed"
        if hours:
            text = f"{hours:,.2f} chip-hours, {text}"
        if chip:
            name = f"{full_name(chip)}, {date.fromisoformat(f'{month}-01'):%b %Y}, {name}"
        state = State.IN_DOUBT if doubt else State.UNDERSTOOD if chip else State.SKIPPED
        reason = doubt or ("" if chip else "Not an accelerator's usage.")
        yield PreviewRow(_place(rows), state, f"{name}: {text}", reason, int(totals["rows"]))


def _left_out(foreign: list[Charge], aside: list[Charge]) -> Iterable[PreviewRow]:
    for code, rows in _grouped(foreign, lambda charge: charge.currency).items():
        totals = _totals(rows)
        reason = f"It is in {code}, another currency." if code else "It names no currency."
        summary = f"{_money(totals['billed'], code)} billed"
        yield PreviewRow(_place(rows), State.IN_DOUBT, summary, reason, int(totals["rows"]))
    for name, rows in _grouped(aside, lambda charge: charge.name).items():
        count = sum(charge.count for charge in rows)
        yield PreviewRow(_place(rows), State.SKIPPED, name, "Not a charge.", count)
