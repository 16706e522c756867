"""Hardware that a quote offers both to buy and to lease."""

from tcogui.importers.findings import Doubt
from tcogui.importers.prices.deals.clauses import Facts
from tcogui.importers.prices.deals.deal import Deal, terms_in_words
from tcogui.importers.prices.deals.incentives import agreed, currency_of
from tcogui.importers.prices.findings import PURCHASE, PriceFile, PriceRow
from tcogui.importers.prices.wording import has, words
from tcogui.importers.tables.numbers import read_number
from tcogui.model.holdings.financing import rate_for, rental_for
from tcogui.scenario.declare import MOST_PHASES

_HANDED_BACK = r"operating|fmv|fair market|return\w*|ruckgabe"
# Below it, 0.07 was probably meant as 7%.
_LOWEST_PERCENT = 0.5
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
    says_so = any(has(_HANDED_BACK, words(row.text)) for row in deal.rows)
    end = found.require(
        "lease.end",
        "What becomes of the hardware when the lease ends?",
        {"kept": "We keep it", "handed_back": "We hand it back"},
        "handed_back" if says_so else "kept",
    )
    rental, handed_back = payment / deal.price.amount, end == "handed_back"
    if not buyout and handed_back:
        buyout = _left_unpaid(found, rental, months, down, in_advance)
    elif not buyout:
        found.warn("The lease has no buyout, so the hardware is read as yours at its end.")
    rate = None if down + buyout > 1 else rate_for(rental, months, down, buyout, in_advance)
    if rate is None:
        raise Doubt(
            "The lease's payments and buyout imply no interest rate from 0% to 100%. Check them, "
            "and whether the hardware is handed back."
        )
    terms = {
        "months": months,
        "rate": rate,
        "down": down,
        "buyout": buyout,
        "in_advance": in_advance,
    }
    return {"financing": terms} | ({"handed_back": True} if handed_back else {})


def _left_unpaid(
    found: PriceFile, rental: float, months: int, down: float, in_advance: bool
) -> float:
    """The share of the price that the hardware settles by going back. The quote hides it."""
    text = "The lease gives no interest rate. At what rate, in % a year, could you borrow?"
    try:
        percent = read_number(found.require("lease.rate", text).removesuffix("%").strip(), None)
    except ValueError:
        percent = 0
    if not _LOWEST_PERCENT <= percent <= 100:
        found.reopen("lease.rate")
        raise Doubt(f"{text} Type 7 for 7%.")
    # The rental falls in a straight line as the buyout rises.
    none, whole = (rental_for(percent / 100, months, down, each, in_advance) for each in (0, 1))
    return min(max(0, (none - rental) / (none - whole)), 1 - down)
