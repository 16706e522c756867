"""A bill's preview: usage by accelerator and month, reconciled to the file's total."""

import calendar
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date
from typing import Any

from tcogui.catalog.accelerators import full_name
from tcogui.common.errors import InputError
from tcogui.importers.bills import actuals, allocation, baseline, checks, prepayments, tokens
from tcogui.importers.bills.charges import Charge, Kind, grouped
from tcogui.importers.bills.checks import money
from tcogui.importers.bills.folders.gathering import gather
from tcogui.importers.bills.formats.chosen.columns import NAME as CHOSEN_COLUMNS
from tcogui.importers.bills.parts import NoCostColumn, Part
from tcogui.importers.findings import Findings
from tcogui.importers.preview import Preview, PreviewRow, Request, State, and_more
from tcogui.scenario.editing import Changes
from tcogui.scenario.schema import Scenario
from tcogui.text import display

_COSTS = {"effective": "EffectiveCost", "billed": "BilledCost, where there is no commitment"}
_NAMED_COLUMNS = 3


def read(request: Request) -> Preview:
    findings = Findings(request)
    request.progress(0)
    try:
        bill = gather(request, findings)
    except NoCostColumn as error:
        findings.warn(str(error))
        bill = Part(CHOSEN_COLUMNS, [], error.layout)
    aside = [charge for charge in bill.charges if charge.kind is Kind.NO_CHARGE]
    every = [charge for charge in bill.charges if charge.kind is not Kind.NO_CHARGE]
    if not every and bill.format != CHOSEN_COLUMNS:
        raise InputError("It has headings, but no charges. Export a period that has some.")
    currency = _currency(every, bill, findings)
    foreign = [charge for charge in every if charge.currency != currency]
    charges = _allocated([c for c in every if c.currency == currency], currency, findings)
    reconciliation = {
        "accelerators": _totals([c for c in charges if c.machine and not c.doubt]),
        "other": _totals([c for c in charges if not c.machine and not c.doubt]),
        "not_understood": _totals([charge for charge in charges if charge.doubt]),
        "total": _totals(charges),
    }
    data: dict[str, Any] = {
        "usage": [],
        "currency": currency or None,
        "rows": sum(charge.count for charge in bill.charges),
        "reconciliation": reconciliation,
        "other_currencies": {
            code: _totals(rows) for code, rows in grouped(foreign, lambda c: c.currency).items()
        },
        "unused_columns": bill.unused_columns,
    }
    if bill.counts_tokens:
        months = {charge.month for charge in charges if not charge.doubt}
        answers = {**_last_whole_month(charges, months, findings), **request.answers}
        data["tokens"], summary, changes = tokens.outcome(charges, currency, answers, findings)
    else:
        note = _in_words(reconciliation, currency)
        data["usage"], summary, changes = _outcome(charges, currency, note, findings)
    if unused := bill.unused_columns:
        names = ", ".join(heading[:60] for heading in unused[:_NAMED_COLUMNS])
        more = f" and {len(unused) - _NAMED_COLUMNS} more" * (len(unused) > _NAMED_COLUMNS)
        summary += f"\nColumns of money that are not used: {names}{more}."
    _accept_spare_answers(bill, findings)
    rows = [*_rows(charges, currency), *_left_out(foreign, aside)]
    request.progress(1)
    return findings.preview(bill.format, bill.layout or bill.format, summary, data, changes, rows)


def _allocated(charges: list[Charge], currency: str, findings: Findings) -> list[Charge]:
    allocation.count_hours(charges, findings)
    allocation.tie_unused(charges, findings)
    charges = prepayments.with_discounts_once(charges, findings)
    charges = prepayments.with_blocks_spread(charges, findings)
    charges = prepayments.with_spend_commitments(charges, findings)
    _compare_costs(charges, currency, findings)
    checks.doubt_odd_rates(charges, currency, findings)
    return allocation.with_hosts(charges, findings)


def _outcome(
    charges: list[Charge], currency: str, note: str, findings: Findings
) -> tuple[list[dict[str, Any]], str, Callable[[Scenario], Changes]]:
    request = findings.request
    chips = [charge for charge in charges if charge.machine and not charge.doubt]
    usage = _usage(chips, {charge.provider for charge in charges} - {""})
    if any(item["cost"] and not item["chip_hours"] for item in usage):
        findings.warn("Some accelerator costs come with no hours, so they give spend but no rate.")
    found = _found(usage, currency)
    if not usage and any(charge.doubt for charge in charges):
        found = "No accelerators were found, outside the rows in doubt."
    if not usage:
        findings.warn(found)
    pieces = actuals.pieces_of(charges)
    # A month that has only late rows and corrections says nothing of the level or the trend.
    months = {piece.month for piece in pieces if not actuals.is_late(piece)}
    regular = [item for item in usage if item["month"] in months] or usage
    answers = {**_last_whole_month(charges, months, findings), **request.answers}

    def changes(scenario: Scenario) -> Changes:
        if not usage:
            raise InputError(f"{found} There is nothing to bring in.")
        if not currency:
            raise InputError("The bill does not name its currency. Say which it is.")
        source = request.path.name
        return baseline.bill_changes(scenario, regular, currency, note, source, answers, pieces)

    scenario = request.scenario if usage else None
    if scenario and baseline.ask_use(findings, scenario, regular, answers) == "actuals":
        rate = scenario.finance.fx.get(currency, 1.0)
        actuals.merged(scenario, pieces, rate, answers.get("merge")).tell(findings)
    return usage, f"{found}\n{note}", changes


def _accept_spare_answers(bill: Part, findings: Findings) -> None:
    """An answer about something in the bill that needs none is no error, and is not passed over."""
    given = [q for q in findings.request.answers if q not in findings.questions]
    texts = {text.lower() for c in bill.charges for text in (c.wording, c.unit)} if given else set()
    for question in given:
        topic, _, about = question.partition(":")
        about = about.rpartition(":")[0] if topic == "block" else about
        is_here = any(about in text.replace("_", " ") or about in text for text in texts)
        if topic in ("machine", "unit", "block") and is_here:
            findings.pass_over_answer(question)


def _sum(amounts: Iterable[float]) -> float:
    return round(math.fsum(amounts), 8) + 0.0


def _totals(charges: list[Charge]) -> dict[str, float]:
    return {
        "rows": sum(charge.count for charge in charges),
        "billed": _sum(charge.billed for charge in charges),
        "effective": _sum(charge.effective for charge in charges),
    }


def _currency(charges: list[Charge], bill: Part, findings: Findings) -> str:
    """The one that is read, or ''. Amounts in others are never added to it."""
    weights: Counter[str] = Counter()
    for charge in charges:
        code = charge.currency.upper()
        charge.currency = code if re.fullmatch("[A-Z]{3}", code) else ""
        if charge.currency:
            weights[code] += charge.count * (10**9 if charge.machine else 1)
        elif code and not charge.doubt:
            charge.doubt = f"“{code[:20]}” is not a currency's code. Write it like USD."
    if bill.counts_tokens and weights:
        for charge in (charge for charge in charges if not charge.billed):
            charge.currency = max(weights, key=weights.__getitem__)
    if len(weights) > 1:
        codes = {code: code for code in sorted(weights)}
        usual = max(codes, key=weights.__getitem__)
        chosen = findings.require("currency", "Which currency's rows should be read?", codes, usual)
        findings.warn(
            f"The bill is in {' and '.join(codes)}, which cannot be added. Only {chosen} is read."
        )
        return chosen
    chosen = next(iter(weights), "")
    if not chosen and charges:
        text = "Which currency is the bill in? Write it like USD."
        # Both suppliers of tokens bill in dollars, and a count of tokens has no currency.
        likely = bill.likely_currency or ("USD" if bill.counts_tokens else None)
        warning = f"The bill does not name its currency, and is read as {likely}."
        warning *= any(charge.billed for charge in charges)
        answer = findings.ask("currency", text, None, likely, warning=warning)
        chosen = (answer or "").strip().upper()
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
        f"{money(totals['effective'], currency)} but a BilledCost of "
        f"{money(totals['billed'], currency)}. If the export rounds the first, use the second."
    )
    if findings.ask("cost", "Which cost should be used?", _COSTS, "effective") == "billed":
        for charge in plain:
            charge.effective = charge.billed


def _last_whole_month(
    charges: list[Charge], in_use: set[str], findings: Findings
) -> dict[str, str]:
    """The usual answer to "level", if the bill stops partway through its last month."""
    months = sorted(in_use)
    month, day = max(((charge.month, charge.day) for charge in charges), default=("", 0))
    # A row for a whole month is dated the 1st, and a bill's last day is often still to come.
    if month not in months or not 1 < day < calendar.monthrange(*map(int, month.split("-")))[1] - 1:
        return {}
    findings.warn(
        f"No row is dated after {display.day(date.fromisoformat(f'{month}-{day:02}'))}. If the "
        "bill stops there, that month's hours and cost are too low: export whole months."
    )
    return {"level": months[-2]} if len(months) > 1 else {}


def _usage(chips: list[Charge], providers: set[str]) -> list[dict[str, Any]]:
    provider = {"provider": next(iter(providers))} if len(providers) == 1 else {}
    groups = grouped(chips, lambda charge: (charge.chip, charge.month))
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
        text = f"{money(cost, currency)}, with no hours"
        if hours > 0:
            text = f"{hours:,.2f} chip-hours at {money(cost / hours, currency)}"
        if hours > 0 and unused:
            text += f", or {money((cost + unused) / hours, currency)} with the unused commitment"
        sentences.append(f"{full_name(chip)}: {text}.")
    return " ".join(sentences) or "No accelerators were found."


def _in_words(reconciliation: dict[str, dict[str, float]], currency: str) -> str:
    chips, other, doubtful, total = (
        money(part["effective"], currency) for part in reconciliation.values()
    )
    billed = money(reconciliation["total"]["billed"], currency)
    in_doubt = f" + in doubt {doubtful}" if reconciliation["not_understood"]["rows"] else ""
    ending = ", as billed" if billed == total else f" effective; {billed} was billed"
    return f"Accelerators {chips} + other {other}{in_doubt} = {total}{ending}."


def _place(charges: list[Charge]) -> str:
    count = sum(charge.count for charge in charges)
    first = next((charge.place for charge in charges if charge.place), "")
    return and_more(first, count) if first else "1 row" if count == 1 else f"{count:,} rows"


def _rows(charges: list[Charge], currency: str) -> Iterable[PreviewRow]:
    def likeness(charge: Charge) -> tuple[str, str, str, str]:
        if charge.kind is Kind.TOKENS and not charge.doubt:
            return "", charge.month, charge.name, ""
        if not charge.machine or charge.doubt:
            return "", "", charge.name, charge.doubt
        name = "unused commitment" if charge.kind is Kind.UNUSED else charge.name
        return charge.chip, charge.month, name, ""

    groups = grouped(charges, likeness)
    for chip, month, name, doubt in sorted(groups, key=lambda key: (not key[0], key)):
        rows = groups[chip, month, name, doubt]
        if rows[0].kind is Kind.TOKENS and not doubt:
            count = sum(charge.count for charge in rows)
            yield PreviewRow(
                _place(rows), State.UNDERSTOOD, tokens.row_text(rows, currency), "", count
            )
            continue
        totals, hours = _totals(rows), _sum(charge.chip_hours for charge in rows)
        text = money(totals["effective"], currency)
        if abs(totals["billed"] - totals["effective"]) >= 0.005:
            text += f" effective, {money(totals['billed'], currency)} billed"
        if hours:
            text = f"{hours:,.2f} chip-hours, {text}"
        if chip:
            when = f"{date.fromisoformat(f'{month}-01'):%b %Y}"
            name = ", ".join(dict.fromkeys((full_name(chip), when, name)))
        state = State.IN_DOUBT if doubt else State.UNDERSTOOD if chip else State.SKIPPED
        reason = doubt or ("" if chip else "Not the use of chips or tokens.")
        yield PreviewRow(_place(rows), state, f"{name}: {text}", reason, int(totals["rows"]))


def _left_out(foreign: list[Charge], aside: list[Charge]) -> Iterable[PreviewRow]:
    for code, rows in grouped(foreign, lambda charge: charge.currency).items():
        totals = _totals(rows)
        reason = f"It is in {code}, another currency." if code else "It names no currency."
        summary = f"{money(totals['billed'], code)} billed"
        yield PreviewRow(_place(rows), State.IN_DOUBT, summary, reason, int(totals["rows"]))
    for name, rows in grouped(aside, lambda charge: charge.name).items():
        count = sum(charge.count for charge in rows)
        yield PreviewRow(_place(rows), State.SKIPPED, name, "Not counted.", count)
