"""Hardware that a quote offers both to buy and to lease."""

from tcogui.importers.findings import Doubt
from tcogui.importers.prices.deals.clauses import Facts
from tcogui.importers.prices.deals.deal import Deal, terms_in_words
from tcogui.importers.prices.deals.incentives import agreed, currency_of
from tcogui.importers.prices.findings import PURCHASE, PriceFile, PriceRow
from tcogui.importers.prices.wording import has, words
from tcogui.model.holdings.financing import rate_for
from tcogui.scenario.declare import MOST_PHASES

_HANDED_BACK = r"operating|fmv|fair market|return\w*|ruckgabe"
_IN_ADVANCE = r"in advance|im voraus|vorschussig|a echoir"


def pair_leases(found: PriceFile) -> None:
    """Without a price to buy the same hardware, a lease stays a contract to rent it."""
    bought = {
        (price.product.accelerator, price.product.currency, price.chips): entry
        for entry in found.entries
        for price in entry.prices
        if price.plan == PURCHASE and price.chips
    }
    for entry in (entry for entry in found.entries if entry.names_a_lease):
        for price in [price for price in entry.prices if price.plan.months][:1]:
            product = price.product
            if purchase := bought.get((product.accelerator, product.currency, price.chips or 0)):
                entry.prices.remove(price)
                entry.lease = price.amount * found.hours_a_month, price.plan.months or 0
                purchase.leased_in.append(entry)


def finance(found: PriceFile, deal: Deal, said: list[tuple[Facts, PriceRow]]) -> None:
    rows = [*deal.rows, *(entry for _, entry in said)]
    try:
        deal.terms |= _financing(found, deal, agreed([facts for facts, _ in said]))
    except Doubt as doubt:
        for entry in rows:
            entry.doubt(str(doubt))
    else:
        for entry in rows:
            entry.meaning = [f"Lease: {dict(terms_in_words(deal, found.hours_a_month))['Lease']}"]


def _financing(found: PriceFile, deal: Deal, facts: Facts) -> Facts:
    assert deal.lease
    (payment, months), whole = deal.lease, deal.price.amount * deal.chips
    if (
        facts.get("buyout_after", months) != months
        or months > MOST_PHASES
        or "prepaid_bills" in facts
    ):
        raise Doubt("The lease's term, deposit and buyout do not fit together. Correct them.")
    shares = {}
    for name in ("prepaid", "buyout"):
        money = facts.get(f"{name}_amount")
        if money and currency_of(found, deal, money) != deal.currency:
            raise Doubt(f"It is in another currency than the prices. Give it in {deal.currency}.")
        shares[name] = money.amount / whole if money else facts.get(name, 0)
    paid = found.require(
        "lease.paid",
        "When in the month is the lease paid?",
        {"arrears": "At its end", "advance": "At its start"},
        "advance" if any(has(_IN_ADVANCE, words(row.text)) for row in found.entries) else "arrears",
    )
    down, buyout, in_advance = shares["prepaid"], shares["buyout"], paid == "advance"
    if not buyout:
        if any(has(_HANDED_BACK, words(row.text)) for row in deal.rows):
            raise Doubt("The hardware is handed back. Add what it would cost to keep, as a buyout.")
        found.warn("The lease has no buyout, so the hardware is read as yours at its end.")
    rate = (
        None
        if down + buyout > 1
        else rate_for(payment / deal.price.amount, months, down, buyout, in_advance)
    )
    if rate is None:
        raise Doubt(
            "The lease's payments and buyout imply no interest rate from 0% to 100%. Check them; "
            "if the hardware is handed back, add what it would cost to keep as the buyout."
        )
    terms = {
        "months": months,
        "rate": rate,
        "down": down,
        "buyout": buyout,
        "in_advance": in_advance,
    }
    return {"financing": terms}
