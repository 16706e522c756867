"""A model API's exports as a pay-per-token service, and the work that runs on it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from tcogui.common.errors import InputError
from tcogui.importers.bills import baseline
from tcogui.importers.bills.actuals import billed_id
from tcogui.importers.bills.cells import in_words
from tcogui.importers.bills.charges import Charge, Kind, Token, grouped
from tcogui.importers.bills.checks import LIKE_DOLLARS, money
from tcogui.importers.findings import Findings
from tcogui.scenario.editing import Changes, about
from tcogui.scenario.records.knowledge import Source
from tcogui.scenario.schema import Scenario
from tcogui.text import display

_PRICES = {
    Token.OUTPUT: "token_price",
    Token.INPUT: "input_token_price",
    Token.CACHED: "cached_token_price",
}
_MILLION = 1_000_000
# An assumption, of a million tokens in dollars or the like.
_DEAREST = 1000
_NOTHING = "No tokens, or costs of tokens, were found."


@dataclass
class TokenMonth:
    """All of one supplier's models together."""

    provider: str
    month: str
    counts: dict[Token, float]
    costs: dict[Token, float]

    @property
    def row_id(self) -> str:
        return billed_id(self.provider, "tokens")

    @property
    def cost(self) -> float:
        return math.fsum(self.costs.values())

    @property
    def output(self) -> float:
        return self.counts.get(Token.OUTPUT, 0)

    @property
    def prompts(self) -> float:
        return self.counts.get(Token.INPUT, 0) + self.counts.get(Token.CACHED, 0)

    def work(self) -> dict[str, float]:
        if not self.output:
            return {}
        return {
            "million_tokens": self.output / _MILLION,
            "input_ratio": self.prompts / self.output,
            "cached_share": self.counts.get(Token.CACHED, 0) / (self.prompts or 1),
        }

    def prices(self) -> dict[str, float]:
        """Of a million tokens. A cost that cannot be divided goes on the output."""
        if not self.output or self.cost <= 0:
            return {}
        counted = [token for token in _PRICES if self.counts.get(token)]
        if min(self.costs.values()) < 0 or not self.costs.keys() <= {*counted}:
            return dict.fromkeys(_PRICES.values(), 0.0) | {
                "token_price": self.cost / self.output * _MILLION
            }
        return {_PRICES[t]: self.costs.get(t, 0) / self.counts[t] * _MILLION for t in counted}


def _summed(charges: list[Charge]) -> TokenMonth:
    counts = {t: math.fsum(charge.tokens.get(t, 0) for charge in charges) for t in _PRICES}
    costs = {t: math.fsum(c.effective for c in charges if c.pays_for is t) for t in Token}
    costs = {token: cost for token, cost in costs.items() if cost}
    return TokenMonth(charges[0].provider, charges[0].month, counts, costs)


def _figures(month: TokenMonth, currency: str) -> str:
    parts = []
    if month.output or month.prompts:
        out, prompts = (display.significant(n / _MILLION) for n in (month.output, month.prompts))
        cached = display.percent(month.counts[Token.CACHED] / (month.prompts or 1))
        parts.append(f"{out} million tokens out and {prompts} million in ({cached} cached)")
    if month.costs or not parts:
        parts.append(money(month.cost, currency))
    return ", for ".join(parts)


def row_text(charges: list[Charge], currency: str) -> str:
    month = _summed(charges)
    return f"{charges[0].name}, {in_words(month.month)}: {_figures(month, currency)}"


def outcome(
    charges: list[Charge], currency: str, answers: Mapping[str, str], findings: Findings
) -> tuple[list[dict[str, Any]], str, Callable[[Scenario], Changes]]:
    """The months for `--json`, a summary, and what it would change."""
    clear = [charge for charge in charges if charge.kind is Kind.TOKENS and not charge.doubt]
    groups = grouped(clear, lambda charge: (charge.provider, charge.month))
    months = [_summed(groups[key]) for key in sorted(groups)]
    if not months:
        return [], _NOTHING, _refuse
    data = [_data(month) for month in months]
    sizes = [{"month": m.month, "cost": m.output or m.cost} for m in months]
    level = baseline.level_of(sizes, answers)
    if findings.request.scenario is not None:
        baseline.ask_level(findings, sizes, answers)
    current = [month for month in months if month.month == level]
    typed = {}
    for month in current:
        _compare_days(groups[month.provider, level], findings)
        typed[month.row_id] = _complete(month, findings)
        tokens = (month.output + month.prompts) / _MILLION
        if currency in LIKE_DOLLARS and tokens and month.cost / tokens > _DEAREST:
            findings.warn(
                f"A million tokens come to {money(month.cost / tokens, currency)}. Check that "
                "they are not counted in thousands or millions."
            )
    note = f"From the export for {in_words(level)}, with all models together."
    known = Source(**findings.source(level, note))

    def changes(scenario: Scenario) -> Changes:
        edits, rate = baseline.exchange(scenario, currency)
        for month in current:
            history = {m.month: m.output for m in months if m.provider == month.provider}
            history = {name: output for name, output in history.items() if name <= level}
            edits |= _changes(scenario, month, typed[month.row_id], currency, rate, known)
            if month.output:
                edits |= baseline.growth_of(f"workloads.{month.row_id}.growth", history, known)
        return edits

    said = [
        f"{m.provider or 'Tokens'}, {in_words(level)}: {_figures(m, currency)}." for m in current
    ]
    return data, " ".join(said), changes


def _refuse(_: Scenario) -> Changes:
    raise InputError(f"{_NOTHING} There is nothing to bring in.")


def _data(month: TokenMonth) -> dict[str, Any]:
    return {
        "provider": month.provider,
        "month": month.month,
        "input_tokens": month.prompts,
        "cached_tokens": month.counts[Token.CACHED],
        "output_tokens": month.output,
        "cost": round(month.cost, 8) if month.costs else None,
        **dict.fromkeys(("million_tokens", "input_ratio", "cached_share", *_PRICES.values())),
        **month.work(),
        **month.prices(),
    }


def _compare_days(charges: list[Charge], findings: Findings) -> None:
    sides = ([c for c in charges if c.tokens], [c for c in charges if c.pays_for])
    if all(sides):
        spans = {(min(c.first_day for c in side), max(c.day for c in side)) for side in sides}
        if len(spans) > 1:
            findings.warn(
                "The usage and the cost cover different days, so the prices may be wrong. Export "
                "both for the same dates."
            )


def _held_source(scenario: Scenario | None, key: str, month: str) -> bool:
    source = scenario.sources.get(key) if scenario else None
    return bool(source and source.basis == "measured" and source.date == month)


def _complete(month: TokenMonth, findings: Findings) -> dict[str, float]:
    """Takes the half that this export lacks from an earlier import, or asks for the prices."""
    scenario, row = findings.request.scenario, month.row_id
    work, spend = f"workloads.{row}.million_tokens", f"costs.{row}.unit_price"
    if scenario and not month.output and _held_source(scenario, work, month.month):
        held = scenario.workloads[row]
        output = (held.million_tokens or 0) * _MILLION
        cached = output * held.input_ratio * held.cached_share
        uncached = output * held.input_ratio - cached
        month.counts = {Token.OUTPUT: output, Token.INPUT: uncached, Token.CACHED: cached}
    if scenario and not month.costs and _held_source(scenario, spend, month.month):
        rate = scenario.finance.fx.get("USD", 1.0)
        month.costs = {Token.ANY: (scenario.costs[row].unit_price or 0) / rate}
    if month.prices().get("input_token_price") == 0 and month.prompts:
        findings.warn(
            "The cost is not divided between input and output, so all of it is in the output "
            "price. For a price of each, import the usage with a cost export by line item."
        )
    if month.output and not month.prompts:
        findings.warn("It has no input tokens. If a column holds them, choose it.")
    if not month.output:
        findings.warn(
            "It has costs but no tokens, so it gives spend and no workload. Import the usage "
            "export for the same dates too, or both in one folder."
        )
    if month.costs or not month.output:
        return {}
    findings.warn(
        "It has tokens but no costs. Import the cost export for the same dates next, or type the "
        "prices."
    )
    typed = {}
    for token, name in _PRICES.items():
        text = f"What do a million {token} tokens cost?"
        if month.counts[token] and (price := findings.ask_number(name, text, whole=False)):
            typed[name] = price
    return typed


def _changes(
    scenario: Scenario,
    month: TokenMonth,
    typed: dict[str, float],
    currency: str,
    rate: float,
    known: Source,
) -> Changes:
    row, name = month.row_id, f"{month.provider or 'API'} tokens"
    offer, workload, spend = f"offers.{row}", f"workloads.{row}", f"costs.{row}"
    if not month.output and row in scenario.workloads:
        raise InputError(
            f"The tokens in this scenario are not those of {in_words(month.month)}. Import that "
            "month's usage export first, or both in one folder."
        )
    if not month.output:
        cost = {"name": name, "quantity": 1, "unit_price": round(max(month.cost, 0) * rate, 2)}
        return {spend: cost, about("sources", f"{spend}.unit_price"): known}
    changes: Changes = {
        offer: scenario.offers.get(row)
        or {"name": f"{name}, as billed", "provider": month.provider},
        workload: scenario.workloads.get(row)
        or {"name": f"Work on {name}", "kind": "inference", "runs_on": row},
        spend: None,
    }
    if month.prices() or typed:
        changes[f"{offer}.currency"] = currency
    changes |= {f"{offer}.{field}": price for field, price in typed.items()}
    for record, figures in ((offer, month.prices()), (workload, month.work())):
        for field, value in figures.items():
            key = f"{record}.{field}"
            changes |= {key: float(f"{value:.12g}"), about("sources", key): known}
    return changes
