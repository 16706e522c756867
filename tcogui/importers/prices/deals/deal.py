"""A contract or a purchase as a quote proposes it, as data and in words."""

from dataclasses import asdict, dataclass, field
from datetime import date
from itertools import groupby
from typing import Any

from tcogui.importers.prices.findings import PURCHASE, Price, PriceRow, Service
from tcogui.report.terms import periods_in_words
from tcogui.scenario.records.holdings import CREDITED
from tcogui.text import display

_MOST_LINES = 6


@dataclass(frozen=True)
class Tranche:
    """Of credits. Its months count from the start of the term, which is month 1."""

    amount: float
    currency: str
    first_month: int
    expires: int | None
    share_of_bill: float


@dataclass(frozen=True)
class Promise:
    """To spend so much: the months and the amount of each period."""

    periods: tuple[tuple[int, float], ...]
    currency: str
    payable: float

    def values(self) -> dict[str, Any]:
        periods = [{"months": months, "amount": amount} for months, amount in self.periods]
        return {"periods": periods, "currency": self.currency, "payable": self.payable}


@dataclass(eq=False)
class Deal:
    # The place of its offer among those found.
    offer: int
    price: Price
    rows: list[PriceRow]
    # The chips and the price of a chip-hour in each month of a contract's term.
    months: list[tuple[int, float]] = field(default_factory=list)
    starts: str | None = None
    # Under the scenario's keys.
    terms: dict[str, Any] = field(default_factory=dict)
    credits: list[Tranche] = field(default_factory=list)
    promises: list[Promise] = field(default_factory=list)
    services: list[Service] = field(default_factory=list)
    # Its exit clauses, as written.
    flexibility: str = ""
    # For a leased purchase: the monthly payment for a chip, and the term.
    lease: tuple[float, int] | None = None
    # In a reply to our request: the option that it was asked for, and the key of its deal there.
    option: str | None = None
    replaces: str | None = None

    @property
    def is_purchase(self) -> bool:
        return self.price.plan == PURCHASE

    @property
    def currency(self) -> str:
        return self.price.product.currency

    @property
    def chips(self) -> int:
        return max((chips for chips, _ in self.months), default=self.price.chips or 0)

    def bills(self, hours_a_month: float) -> list[float]:
        return [chips * rate * hours_a_month for chips, rate in self.months]

    def phases(self) -> list[tuple[int, int, float]]:
        """The months, chips and price of each."""
        return [(len(list(alike)), *month) for month, alike in groupby(self.months)]

    def values(self) -> dict[str, Any]:
        """As a scenario holds it, but for its offer and its start."""
        if self.is_purchase:
            return {"chips": self.chips, "price": self.price.amount, **self.terms}
        rate, most = self.price.amount, self.chips
        phases = [
            {"months": months, "share": chips / most, "level": price / rate}
            for months, chips, price in self.phases()
        ]
        return {
            "chips": most,
            "months": len(self.months),
            "rate": rate,
            "prepaid": self.price.prepaid,
            **({"phases": phases} if len(phases) > 1 else {}),
            **self.terms,
        }


def deals_data(deals: list[Deal], offers: list[str], services: list[Service]) -> dict[str, Any]:
    data: dict[str, Any] = {
        key: [] for key in ("contracts", "purchases", "credits", "spend_commitments")
    }
    for deal in deals:
        offer, starts = (
            {"offer": offers[deal.offer]},
            {"starts": deal.starts} if deal.starts else {},
        )
        data["purchases" if deal.is_purchase else "contracts"].append(
            offer | deal.values() | starts
        )
        data["credits"] += [offer | asdict(tranche) for tranche in deal.credits]
        supplier = {"provider": deal.price.product.provider}
        data["spend_commitments"] += [supplier | each.values() | starts for each in deal.promises]
    return data | {"services": [asdict(service) for service in services]}


def month_in_words(starts: str) -> str:
    return display.day(date.fromisoformat(f"{starts}-01")).partition(" ")[2]


def _span(first: int, last: int) -> str:
    return f"month {first}" if first == last else f"months {first} to {last}"


def _share(share: float) -> str:
    return f"{display.number(share * 100, 2, trim=True)}%"


def headline(deal: Deal) -> str:
    starts = f" from {month_in_words(deal.starts)}" if deal.starts else ""
    price = display.price(deal.price.amount, deal.currency)
    if deal.lease:
        return f"Lease {deal.chips:,} chips for {deal.lease[1]} months{starts}, worth {price} each"
    if deal.is_purchase:
        return f"Buy {deal.chips:,} chips at {price} each{starts}"
    if len(deal.phases()) > 1:
        ramps = len({chips for chips, _ in deal.months}) > 1
        return f"{'Up to ' * ramps}{deal.chips:,} chips for {len(deal.months)} months{starts}"
    return f"{deal.chips:,} chips for {len(deal.months)} months{starts}, at {price} a chip-hour"


def phases_in_words(deal: Deal) -> str:
    said, first = [], 1
    for months, chips, rate in deal.phases():
        cost = f" at {display.price(rate, deal.currency)}" if rate else ", free"
        said.append(f"{_span(first, first + months - 1).capitalize()}: {chips:,} chips{cost}")
        first += months
    return ("; " if len(said) > _MOST_LINES else "\n").join(said)


def free_in_words(deal: Deal) -> str:
    months = [str(month) for month, (_, rate) in enumerate(deal.months, 1) if not rate]
    return f"month{'s' * (len(months) > 1)} {', '.join(months)}"


def terms_in_words(deal: Deal, hours_a_month: float) -> list[tuple[str, str]]:
    """Each with its label."""
    values = deal.values()
    said = [("Phases", phases_in_words(deal))] if "phases" in values else []
    if share := values.get("prepaid"):
        amount = display.money(share * sum(deal.bills(hours_a_month)), deal.currency)
        credited = CREDITED[values.get("prepaid_against", "all")].lower()
        said.append(("Prepayment", f"{_share(share)}, or {amount}, credited {credited}"))
    if values.keys() & {"exit_fee", "exit_share"}:
        costs = [display.money(fee, deal.currency)] if (fee := values.get("exit_fee")) else []
        if share := values.get("exit_share"):
            costs.append(f"{_share(share)} of the remaining bills")
        when = f"After month {after}" if (after := values.get("exit_after")) else "At any time"
        said.append(("Exit", f"{when}, for {' and '.join(costs) or 'nothing'}"))
    if deal.lease and (financing := values.get("financing")):
        payment = display.money(deal.lease[0] * deal.chips, deal.currency)
        buyout = display.money(financing["buyout"] * deal.price.amount * deal.chips, deal.currency)
        end = f", then {buyout} to keep them" if financing["buyout"] else ""
        end = ", then they go back" if values.get("handed_back") else end
        said.append(
            ("Lease", f"{payment} a month{end}: {_share(financing['rate'])} interest a year")
        )
    if deal.credits:
        said.append(
            (
                "Credits",
                "; ".join(map(_tranche_in_words, deal.credits[:6]))
                + "; …" * (len(deal.credits) > 6),
            )
        )
    said += [("Spend commitment", _promise_in_words(promise)) for promise in deal.promises]
    return said + [(service.name, service_in_words(service)) for service in deal.services]


def _tranche_in_words(tranche: Tranche) -> str:
    first, last = tranche.first_month, tranche.expires
    when = f"for {_span(first, last)}" if last else f"from month {first}, never expiring"
    cap = f", paying up to {_share(tranche.share_of_bill)} of a bill" * (tranche.share_of_bill < 1)
    return f"{display.money(tranche.amount, tranche.currency)} {when}{cap}"


def _promise_in_words(promise: Promise) -> str:
    periods = ((months, display.money(each, promise.currency)) for months, each in promise.periods)
    return f"{periods_in_words(periods)}; {_share(promise.payable)} of a shortfall is payable"


def service_in_words(service: Service) -> str:
    if service.share_of_bill:
        return f"{_share(service.share_of_bill)} of the bill"
    price = display.price(service.unit_price, service.currency)
    if service.quantity == 1 and not service.unit:
        return f"{price} a month"
    total = display.money(service.quantity * service.unit_price, service.currency)
    count = f"{display.number(service.quantity, 2, trim=True)} {service.unit}".strip()
    return f"{count} at {price}, or {total} a month" if service.quantity else f"{price} a kW-month"
