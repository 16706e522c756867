"""One offer's bill in one option, split into busy, idle and stranded."""

from dataclasses import dataclass, field

from tcogui.formula import MONTH, ZERO, Expr, Line, equal, greatest, ratio, sum_of, when
from tcogui.model.capacity import HOLDERS, Capacity, size_capacity
from tcogui.model.holdings.holding import Holding
from tcogui.model.shared import Market, Shared
from tcogui.model.sheet import CHIP_HOURS, TOKENS, Inputs, Ledger, Sheet
from tcogui.model.work import PURPOSES, Placement


@dataclass(frozen=True)
class Supply:
    """What an option takes from one offer. Money lines are monthly."""

    market: Market
    placements: list[Placement]
    busy: Expr
    # Contracts, rented hours, lost spot work and tokens, before prepayments and credits.
    bill: Expr
    capacity: Capacity | None = None  # a pay-per-token service has none
    token_prices: dict[str, Expr] = field(default_factory=dict)  # by workload
    prepaid_part: Expr = ZERO
    recovered: Expr = ZERO
    unused_signed: Expr = ZERO
    unused_new: Expr = ZERO
    cost_of_owning: Expr = ZERO
    idle_owned_hours: Expr = ZERO
    idle_owned_cost: Expr = ZERO

    def busy_share(self, holding: Holding) -> Expr:
        assert self.capacity is not None
        return self.capacity.busy_share[holding.holder]

    @property
    def pay_as_you_go(self) -> Expr:
        """Rented chip-hours, or million tokens."""
        return self.capacity.rented if self.capacity else self.busy


def supply_tokens(sheet: Sheet, ledger: Ledger, market: Market, work: list[Placement]) -> Supply:
    sheet, name = sheet.workings(f"Bill: {market.name}"), market.name
    prices = {}
    for placement in work:
        price = market.token_price(placement.demand, market.monthly)
        if not isinstance(price, Line):
            label = f"{placement.demand.name} on {name}: price with its input tokens"
            price = sheet.line(label, sheet.price_unit("a million tokens"), price)
        prices[placement.demand.id] = price
    for purpose, words in PURPOSES.items():
        amount = sum_of(p.purposes[purpose] * prices[p.demand.id] for p in work)
        ledger.post(purpose, sheet.money(f"{name}: bill for {words}", amount))
    tokens = sheet.sum(f"{name}: tokens", TOKENS, (placement.busy for placement in work))
    bill = sheet.kept().sum(
        f"{name}: bill", sheet.money_unit(), (p.busy * prices[p.demand.id] for p in work)
    )
    return Supply(market, work, tokens, bill, token_prices=prices)


def supply_chips(
    shared: Shared,
    option: Inputs,
    sheet: Sheet,
    ledger: Ledger,
    market: Market,
    work: list[Placement],
    holdings: list[Holding],
    baseline: Supply | None,
) -> Supply:
    """`baseline` is the baseline's supply from the same offer, if it has one."""
    name = market.name
    groups = {holder: [h for h in holdings if h.holder == holder] for holder in HOLDERS}
    held = {holder: [holding.chips for holding in group] for holder, group in groups.items()}
    capacity = size_capacity(shared, sheet.workings(f"Capacity: {name}"), market, work, held)
    share = capacity.busy_share

    sheet = sheet.workings(f"Bill: {name}")
    money = sheet.money_unit()
    signed = sheet.sum(
        f"{name}: bill of signed contracts", money, (c.bill for c in groups["signed"])
    )
    new = sheet.sum(f"{name}: bill of new contracts", money, (c.bill for c in groups["new"]))
    price, lost_price = _rental_prices(sheet, option, market)
    rent = sheet.money(f"{name}: bill for rented hours", capacity.rented * price)
    lost = sheet.money(f"{name}: spot work lost and run again", capacity.rented * lost_price)
    ledger.post("interruptions", lost)

    busy_cost = sheet.money(
        f"{name}: busy part of the bill",
        signed * share["signed"] + new * share["new"] + capacity.rented_busy * price,
    )
    hourly = sheet.line(
        f"{name}: bill for each busy hour",
        sheet.price_unit("a chip-hour"),
        ratio(busy_cost, capacity.busy),
        "The busy part of the bill is shared out in proportion to hours.",
    )
    for purpose, words in PURPOSES.items():
        hours = sum_of(placement.purposes[purpose] for placement in work)
        ledger.post(purpose, sheet.money(f"{name}: bill for {words}", hours * hourly))

    unused = sheet.money(f"{name}: unused part of signed contracts", signed * (1 - share["signed"]))
    stranded = ZERO
    if baseline is not None and unused is not ZERO:
        stranded = sheet.money(
            f"{name}: stranded, before recovery",
            greatest(0, unused - baseline.unused_signed),
            "Only the idle time beyond the baseline's own is put down to this option.",
        )
    recovered = sheet.money(
        f"{name}: stranded cost recovered", stranded * option["stranded_recovery"]
    )
    ledger.post("stranded", stranded - recovered)
    idle = greatest(0, signed + new + rent - busy_cost - stranded)
    ledger.post("idle", sheet.money(f"{name}: idle part of the bill", idle))

    owning = sheet.sum(
        f"{name}: cost of owning", money, (h.post(ledger, share[h.holder]) for h in holdings)
    )
    owned_hours = sum_of(held["owned"]) * shared.hours
    return Supply(
        market,
        work,
        capacity.busy,
        sheet.kept().money(f"{name}: bill", signed + new + rent + lost),
        capacity,
        prepaid_part=sheet.sum(
            f"{name}: already prepaid", money, (c.prepaid_part for c in holdings)
        ),
        recovered=recovered,
        unused_signed=unused,
        unused_new=sheet.money(f"{name}: unused part of new contracts", new * (1 - share["new"])),
        cost_of_owning=owning,
        idle_owned_hours=sheet.line(
            f"{name}: idle hours of owned chips", CHIP_HOURS, owned_hours * (1 - share["owned"])
        ),
        idle_owned_cost=sheet.money(f"{name}: idle share of owning", owning * (1 - share["owned"])),
    )


def post_overhangs(
    shared: Shared,
    option: Inputs,
    sheet: Sheet,
    ledger: Ledger,
    holdings: list[Holding],
    supplies: dict[str, Supply],
    in_baseline: dict[str, Expr],
) -> dict[str, Expr]:
    """Post each holding's overhang, and return them by its key."""
    overhangs = {}
    for held in holdings:
        supply = supplies[held.market.id]
        overhang = overhangs[held.key] = held.overhang(supply.busy_share(held), supply.placements)
        if held.key in in_baseline:
            excess = greatest(0, overhang - in_baseline[held.key])
            overhang = sheet.workings(f"Contract: {held.name}").money(
                f"{held.name}: excess commitment after recovery",
                overhang - excess * option["stranded_recovery"],
            )
        ledger.post("overhang", when(equal(MONTH, shared.horizon), overhang))
    return overhangs


def _rental_prices(sheet: Sheet, option: Inputs, market: Market) -> tuple[Expr, Expr]:
    """The price of a rented hour, and what lost spot work adds to it."""
    on_demand, share = market.monthly("on_demand"), option.get(f"spot.{market.id}")
    if on_demand is ZERO or share is None or not market.inputs.has("spot"):
        return on_demand, ZERO
    spot, loss = market.monthly("spot"), market.inputs["spot_loss"]
    blended = sheet.line(
        f"{market.name}: price of a rented hour, spot included",
        sheet.price_unit("a chip-hour"),
        (1 - share) * on_demand + share * spot,
    )
    return blended, share * spot * loss / (1 - loss)
