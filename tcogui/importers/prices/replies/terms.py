"""The contract or purchase that a case's values come to."""

from typing import Any

from tcogui.importers.findings import Doubt
from tcogui.importers.prices.deals.deal import Deal, Promise, Tranche
from tcogui.importers.prices.findings import (
    PURCHASE,
    Fee,
    Price,
    PriceRow,
    Product,
    Service,
    commitment,
)
from tcogui.importers.prices.replies.sheet import fields
from tcogui.importers.prices.replies.values import Values
from tcogui.model.holdings.financing import rate_for
from tcogui.report.request.form import TRANCHES, Kind
from tcogui.scenario.declare import MOST_PHASES

_A_YEAR = 12
# These, and the ramp's volumes, may stand without a price. Any other is part of a deal.
_WITHOUT_A_DEAL = {
    *("kind", "chip", "start", "months", "chips", "currency", "reference", "expires", "remarks"),
    *("on_demand", "token_price", "input_token_price", "cached_token_price", "list_price"),
    *("capacity_terms", "flexibility", "exclusions"),
}


def deal_of(values: Values, product: Product, entry: PriceRow) -> Deal | None:
    """None if the case prices no deal. Its `offer` is still to be set."""
    kind = values["kind"]
    priced = "rate" if kind is Kind.RENT else "price"
    if priced not in values:
        for key in values.keys() - _WITHOUT_A_DEAL:
            if not key.endswith((".month", ".chips")):
                _need(values, priced)
        return None
    amount, chips = _need(values, priced), _need(values, "chips")
    months = _schedule(values) if kind is Kind.RENT else []
    price = Price(
        product,
        commitment(len(months)) if months else PURCHASE,
        amount,
        prepaid=values.get("prepaid", 0) if months else 0,
        chips=max((each for each, _ in months), default=chips),
        expires=values.get("expires"),
        list_price=values.get("list_price") or None,
    )
    deal = Deal(0, price, [entry], months, values.get("start"))
    if kind is Kind.RENT:
        _contract_terms(values, deal)
    elif kind is Kind.LEASE:
        _lease_terms(values, deal)
    if monthly := values.get("monthly"):
        term = values.get("months")
        deal.services.append(
            Service("Other charges", "other", deal.currency, 1, "", monthly, 0, term)
        )
    if once := values.get("once"):
        entry.fees.append(Fee("One-off fees", once, deal.currency))
    return deal


def _need(values: Values, key: str) -> Any:
    if not values.get(key):
        raise Doubt(f"{fields()[key].label} is {'0' if key in values else 'blank'}. Ask for it.")
    return values[key]


def _term(values: Values) -> int:
    if (term := int(_need(values, "months"))) > MOST_PHASES:
        raise Doubt(f"Term is {term:,} months, but can be at most {MOST_PHASES}. Correct it.")
    return term


def _schedule(values: Values) -> list[tuple[int, float]]:
    term, latest = _term(values), 1
    months = [(values["chips"], values["rate"])] * term
    for step in sorted({int(key.split(".")[1]) for key in values if key.startswith("step.")}):
        first = _need(values, f"step.{step}.month")
        if not latest < first <= term:
            raise Doubt(f"Step {step} must start from month {latest + 1} to {term}. Correct it.")
        chips, rate = months[-1]
        now = values.get(f"step.{step}.chips", chips), values.get(f"step.{step}.rate", rate)
        months[first - 1 :], latest = [now] * (term - first + 1), first
    if (free := values.get("free", 0)) >= term:
        raise Doubt("Its free months take up the whole term. Correct them.")
    return [(chips, 0 if at < free else rate) for at, (chips, rate) in enumerate(months)]


def _contract_terms(values: Values, deal: Deal) -> None:
    term = len(deal.months)
    exits: Values = {k: values[k] for k in ("exit_after", "exit_share", "exit_fee") if k in values}
    if exits.keys() == {"exit_after"}:
        raise Doubt("It allows an exit, but does not say what that costs. Enter 0% if nothing.")
    if exits.get("exit_after", 0) >= term:
        raise Doubt("Its exit comes only after the term has ended. Correct it.")
    deal.terms |= exits
    if values.get("prepaid") and values.get("prepaid_against", "all") != "all":
        deal.terms["prepaid_against"] = values["prepaid_against"]
    for key in (f"credit.{number}" for number in TRANCHES):
        first, last = values.get(f"{key}.first", 1), values.get(f"{key}.last")
        if values.get(key) or (key not in values and (last or f"{key}.first" in values)):
            if not 1 <= first <= min(term, MOST_PHASES if last is None else last):
                raise Doubt(
                    f"{fields()[f'{key}.first'].label} is outside the term or after its last."
                )
            deal.credits.append(Tranche(_need(values, key), deal.currency, first, last, 1))
    if yearly := values.get("spend"):
        lengths = (min(_A_YEAR, term - start) for start in range(0, term, _A_YEAR))
        periods = tuple((months, yearly * months / _A_YEAR) for months in lengths)
        deal.promises.append(Promise(periods, deal.currency, 1))


def _lease_terms(values: Values, deal: Deal) -> None:
    months, rental, whole = _term(values), _need(values, "rental"), deal.price.amount * deal.chips
    if "buyout" not in values:
        raise Doubt("Buyout is blank. Ask for it, or enter 0 if the chips become yours.")
    terms = {
        "months": months,
        "down": values.get("prepaid", 0),
        "buyout": values["buyout"] / whole,
        "in_advance": values.get("in_advance", False),
    }
    rate = None if terms["down"] + terms["buyout"] > 1 else rate_for(rental / whole, **terms)
    if rate is None:
        raise Doubt(
            "The lease's price, payment and buyout imply no interest rate from 0% to 100%. Check "
            "that the price is for one chip, and the others for all."
        )
    deal.lease, deal.terms["financing"] = (rental / deal.chips, months), {**terms, "rate": rate}
