"""Credits and spend commitments, from all that a quote says of them."""

import math

from tcogui.importers.findings import Doubt
from tcogui.importers.prices import cells
from tcogui.importers.prices.currencies import SHARED_SIGNS
from tcogui.importers.prices.deals.clauses import Facts, unread
from tcogui.importers.prices.deals.deal import Deal, Promise, Tranche
from tcogui.importers.prices.deals.phases import month_count
from tcogui.importers.prices.deals.sentences import Money, Topic
from tcogui.importers.prices.findings import PriceFile
from tcogui.scenario.declare import FURTHEST_MONTH, LARGEST, MOST_PHASES

_OF_EACH = ("lasts", "last_month", "last_day", "to_the_end", "share_of_bill")


def currency_of(found: PriceFile, deal: Deal, money: Money) -> str:
    """A sum with no currency, or with a sign that fits, is in that of the prices."""
    if not 0 <= money.amount <= LARGEST:
        raise Doubt("Its amount is too large. Correct it.")
    if money.currency is None or deal.currency in SHARED_SIGNS.get(money.currency, ()):
        return deal.currency
    return cells.currency(found, money.currency)


def agreed(statements: list[Facts]) -> Facts:
    """All their facts, unless two contradict each other."""
    facts: Facts = {}
    for name, value in (fact for each in statements for fact in each.items()):
        if facts.setdefault(name, value) != value:
            raise Doubt("The quote says two different things of this. Correct one of them.")
    return facts


def credits_of(found: PriceFile, deal: Deal, statements: list[Facts]) -> list[Tranche]:
    """A statement without an amount holds for all the credits."""
    grants = [facts for facts in statements if "amounts" in facts]
    common = agreed([facts for facts in statements if "amounts" not in facts])
    if not grants:
        raise Doubt("The quote gives no amount for its credits. Add it.")
    # The first may be only the total, of which the others give the tranches.
    is_bare = grants[0].keys() <= {"amounts", "count", "is_divided"}
    if len(grants) > 2 or (is_bare and len(grants) > 1):
        shared = {name: value for name, value in (common | grants[0]).items() if name in _OF_EACH}
        parts = [each for grant in grants[1:] for each in _tranches(found, deal, shared | grant)]
        if math.isclose(sum(each.amount for each in parts), grants[0]["amounts"][0].amount):
            return parts
        found.warn("The credits are read as coming on top of one another.")
    return [each for grant in grants for each in _tranches(found, deal, common | grant)]


def _tranches(found: PriceFile, deal: Deal, facts: Facts) -> list[Tranche]:
    term, given = len(deal.months), [money.amount for money in facts["amounts"]]
    releases = list(facts.get("releases", ()))
    if every := facts.get("every"):
        releases = list(range(1, term + 1, every))[: facts.get("count")]
    releases = releases or [1]
    count, splits = len(releases), facts.get("splits")
    if len(given) == count + 1 and math.isclose(given[0], sum(given[1:])):
        amounts = given[1:]
    elif len(given) == 2 and "is_each" in facts and math.isclose(given[0], given[1] * count):
        amounts = given[1:] * count
    elif splits:
        amounts = [given[0] * share for share in splits] if math.isclose(sum(splits), 1) else []
    elif len(given) == 1 and count > 1:
        answer = found.require(
            "credits",
            "Is the amount of the credits their total, or that of each tranche?",
            {"total": "Their total", "each": "That of each tranche"},
            "each"
            if "is_each" in facts
            else "total"
            if "is_divided" in facts
            else every and "each",
        )
        amounts = [given[0] / (count if answer == "total" else 1)] * count
    else:
        amounts = given
    if len(amounts) != count or facts.get("count", count) != count:
        raise Doubt("It is not clear when each tranche of the credits is released. Give its month.")
    currencies = {currency_of(found, deal, money) for money in facts["amounts"]}
    last = facts.get("last_month") or (term if facts.get("to_the_end") else None)
    if "last_day" in facts:
        if deal.starts is None:
            raise Doubt("The credits end on a date, but the term has no start. Add its start date.")
        last = month_count(cells.month(found, facts["last_day"])) - month_count(deal.starts) + 1
    tranches = []
    for first, amount in zip(releases, amounts, strict=True):
        expires = first + facts["lasts"] - 1 if "lasts" in facts else last
        ends = FURTHEST_MONTH if expires is None else expires
        if len(currencies) > 1 or not 1 <= first <= min(term, ends) or ends > FURTHEST_MONTH:
            raise unread(Topic.CREDITS)
        share = facts.get("share_of_bill", 1)
        tranches.append(Tranche(amount, min(currencies), first, expires, share))
    return tranches


def promises_of(found: PriceFile, deal: Deal, statements: list[Facts]) -> list[Promise]:
    """Yearly floors come before a total, so that a shortfall is not charged twice."""
    payable = agreed([{"payable": f["payable"]} for f in statements if "payable" in f])
    by_cycle: dict[tuple[int, str], dict[int, tuple[int, float]]] = {}
    for amounts, first_year, every, span in (f["promise"] for f in statements if "promise" in f):
        term = span or len(deal.months)
        if every is None:
            choices = {"12": "Each year", "0": "The whole term", "1": "Each month"}
            every = int(found.require("spend", "What period is the spend commitment for?", choices))
        length = every or term
        if not length or (term % length and not first_year) or term // length > MOST_PHASES:
            raise Doubt(
                "The term is no whole number of the commitment's periods. Enter it yourself."
            )
        periods = by_cycle.setdefault((length, currency_of(found, deal, amounts[0])), {})
        each = amounts if first_year else amounts * (term // length)
        for place, money in enumerate(each, first_year or 1):
            if periods.setdefault(place, (length, money.amount)) != (length, money.amount):
                raise Doubt("The quote gives two spend commitments for one period. Correct one.")
    if not by_cycle or any(sorted(p) != list(range(1, len(p) + 1)) for p in by_cycle.values()):
        raise Doubt("The spend commitment lacks an amount. Give one for each of its periods.")
    return [
        Promise(tuple(periods[at] for at in sorted(periods)), currency, payable.get("payable", 1))
        for (_, currency), periods in sorted(by_cycle.items())
    ]
