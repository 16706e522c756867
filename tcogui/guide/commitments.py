"""Contracts and purchases, proposed and sized by one rule in every option."""

from dataclasses import dataclass

from tcogui.analysis.optimiser.sizing import QUICK, Sizing
from tcogui.catalog.other_costs import other_costs
from tcogui.catalog.sizes import nearest_sizes
from tcogui.common.errors import InputError
from tcogui.guide.draft import Draft, id_of
from tcogui.guide.offers import PLANS
from tcogui.guide.owned import base_load
from tcogui.guide.peaks import typical_rent
from tcogui.model.results import evaluate
from tcogui.scenario.editing import about
from tcogui.scenario.keys import chip_name, value_at
from tcogui.scenario.records.holdings import Contract
from tcogui.scenario.records.offer import PLAN_MONTHS, Offer, plan_field
from tcogui.scenario.roles import option_of
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar
from tcogui.scenario.twin_quotes import is_quoted

# For each chip: the catalog's price item, its power item, and the chips that these are for.
SERVERS = {
    "h100_sxm": ("server_8x_h100", "server_power_8x_h100", 8),
    "h200": ("server_8x_h200", "server_power_8x_h100", 8),
    "b200": ("server_8x_b200", "server_power_8x_b200", 8),
    "gb200": ("rack_gb200_nvl72", "rack_power_gb200_nvl72", 72),
    "gb300": ("rack_gb300_nvl72", "rack_power_gb300_nvl72", 72),
}
_TERMS = min(PLAN_MONTHS.values()), max(PLAN_MONTHS.values())
_SIZED = "Sized for this option's lowest NPV of cost, at the demand entered."
_YEARLY = "Capacity is added once a year, from when it is first needed."


@dataclass(frozen=True)
class Quote:
    """What is known of an option's first deal."""

    price: float | None = None
    prepaid: float | None = None
    chips: int | None = None


def _yearly_starts(draft: Draft, first: int) -> list[tuple[int, str]]:
    calendar = Calendar.of(draft.scenario.finance)
    return [(start, calendar.label(start)) for start in range(first, calendar.horizon + 1, 12)]


def add_contracts(
    draft: Draft,
    option: str,
    offer: str,
    term: int,
    first: int,
    quote: Quote,
) -> None:
    """One a year from `first`, so that capacity follows demand. A quote prices the first."""
    for start, when in _yearly_starts(draft, first) if term else ():
        key = _add_contract(draft, option, offer, start, when, term, PLANS[term], quote.prepaid)
        _fix_or_defer(draft, key, start == first, quote)
        if quote.price is not None and start == first:
            draft.change({f"{key}.plan": None})
            draft.quote(f"{key}.rate", quote.price)


def _add_contract(
    draft: Draft,
    option: str,
    offer: str,
    start: int,
    when: str,
    term: int,
    plan: str,
    prepaid: float | None,
) -> str:
    name = f"{draft.scenario.offers[offer].name or offer}, from {when}"[:250]
    key = draft.add(
        f"{option}.contracts", name, offer=offer, chips=0, start=start, months=term, plan=plan
    )
    draft.propose_month(f"{key}.start", start, _YEARLY)
    draft.propose(f"{key}.months", term, *_TERMS, "The same term as the option's first contract.")
    if prepaid:
        # Later contracts take their price from the quote, so they take its terms too.
        draft.quote(f"{key}.prepaid", prepaid)
    return key


def _fix_or_defer(draft: Draft, key: str, is_first: bool, quote: Quote) -> None:
    """In every option the first deal is what is decided now, and the later ones follow demand."""
    if not is_first:
        draft.change({f"{key}.sized_later": True})
    elif quote.chips:
        draft.quote(f"{key}.chips", quote.chips)


def add_purchases(draft: Draft, option: str, offer: str, first: int, quote: Quote) -> None:
    chip = draft.scenario.offers[offer].accelerator or ""
    if quote.price is None:
        price_hardware(draft, f"offers.{offer}.purchase", offer)
    else:
        draft.quote(f"offers.{offer}.purchase", quote.price)
    for start, when in _yearly_starts(draft, first):
        key = draft.add(
            f"{option}.purchases", f"Servers from {when}", offer=offer, chips=0, in_service=start
        )
        _fix_or_defer(draft, key, start == first, quote)
        if quote.price is not None and start == first:
            draft.quote(f"{key}.price", quote.price)
        draft.propose_month(f"{key}.in_service", start, _YEARLY)
        describe_hardware(draft, key, chip)
    # Whoever owns servers today has such people in every option already.
    if not draft.scenario.purchases:
        add_server_staff(draft, option, first)


def follow_quote(draft: Draft, option: str, quoted: str) -> None:
    """After a deal from a file, capacity is added each year on its terms, as in other options."""
    row = value_at(draft.scenario, quoted)
    for start, when in _yearly_starts(draft, row.first + 12):
        if isinstance(row, Contract):
            term, plan = row.months or 12, _plan_for(draft, row)
            key = _add_contract(
                draft, option, row.offer or "", start, when, term, plan, row.prepaid
            )
        else:
            if draft.scenario.offers[row.offer].purchase is None:
                draft.quote(f"offers.{row.offer}.purchase", row.price)
            own = {"name", "chips", "in_service", "price"}
            terms = {field: value for field, value in row.to_data().items() if field not in own}
            name = f"Servers from {when}"
            key = draft.add(f"{option}.purchases", name, chips=0, in_service=start, **terms)
            draft.propose_month(f"{key}.in_service", start, _YEARLY)
            draft.change(
                {
                    about(collection, f"{key}.{field}"): known[f"{quoted}.{field}"]
                    for collection in ("ranges", "sources")
                    for known in [getattr(draft.scenario, collection)]
                    for field in terms
                    if f"{quoted}.{field}" in known
                }
            )
        draft.change({f"{key}.sized_later": True})


def _plan_for(draft: Draft, contract: Contract) -> str:
    """The pricing table's plan for a contract's term, which is added if it has no price."""
    key, offer = f"offers.{contract.offer}", draft.scenario.offers[contract.offer or ""]
    others = (plan for plan, rate in offer.rates.items() if rate.months == contract.months)
    plan = contract.plan or contract.like_field or next(others, f"commit_{contract.months}m")
    if plan not in PLAN_MONTHS and plan not in offer.rates:
        draft.change({f"{key}.rates.{plan}": {"months": contract.months}})
    if value_at(draft.scenario, f"{key}.{plan_field(plan)}") is None:
        draft.quote(f"{key}.{plan_field(plan)}", contract.rate or 0)
    return plan


def add_server_staff(draft: Draft, option: str, first: int) -> None:
    why = (
        "Repairs, firmware, the network and the site, which a rental supplier sees to. "
        "The low end is for a maintenance allowance that covers all of it."
    )
    name, group = "Running our own servers", "Staff for our own servers"
    team = draft.assume_team(f"{option}.staff", name, (1, 0, 3), why, group)
    draft.propose_month(f"{team}.first_month", first, "From when the first servers are in service.")


def price_hardware(draft: Draft, key: str, offer: str, *, owned: bool = False) -> None:
    """What was paid for `owned` chips only sets what they would fetch, so a rough figure will do."""
    chip = draft.scenario.offers[offer].accelerator or ""
    network = other_costs()["network_and_extras_uplift"].typical / 100
    times = (1 + network) * draft.dollar_in(draft.scenario.currency_of(offer))
    if chip in SERVERS:
        item, _, chips = SERVERS[chip]
        remark = f"For one of {chips} chips, plus {network:.1%} for the network"
        draft.cite(key, item, times / chips, remark)
    elif owned and (rent := typical_rent(chip)):
        item, _, chips = SERVERS["h100_sxm"]
        price = other_costs()[item].typical * times / chips * rent / (typical_rent("h100_sxm") or 1)
        why = "An H100's price, scaled by what the two rent for. Yours is in the asset register."
        draft.assume_around(key, price, (0.5, 1.5), why)
    else:
        raise InputError(f"The catalog has no purchase price for {chip_name(chip)}. Enter one.")


def describe_hardware(draft: Draft, key: str, chip: str) -> None:
    power = f"Power drawn by {chip_name(chip)} servers"
    if chip in SERVERS:
        _, item, chips = SERVERS[chip]
        draft.cite(f"{key}.kw_per_chip", item, 1 / chips, f"For one of {chips} chips", power)
    else:
        draft.assume(
            f"{key}.kw_per_chip",
            1,
            0.3,
            2,
            "No server figure is known for this chip.",
            power,
        )
    for field, item, times, group in (
        ("life_months", "useful_life", 12, "Useful life of servers"),
        ("resale", "resale_h100_year_5", 0.01, "Residual value of servers"),
        ("idle_draw", "server_idle_power_share", 0.01, "Power drawn by idle servers"),
        ("pue", "pue_planning_default", 1, "Extra power for cooling (PUE)"),
        ("power_price", "electricity_us_commercial", 1, "Price of electricity"),
        ("colo_price", "colocation_gpu_planning_range", 1, "Rent for data-centre space"),
        ("maintenance", "maintenance_and_operations", 0.01, "Maintenance of servers"),
    ):
        draft.cite(f"{key}.{field}", item, times, group=group)


def size_holdings(draft: Draft, option: str) -> None:
    """Give each contract and purchase its cheapest valid size, and drop those left empty."""
    own = [key for key in draft.scenario.holdings() if option_of(key) == id_of(option)]
    kept = [key for key in own if is_quoted(draft.scenario, f"{key}.chips")]
    if len(kept) == len(own):
        return
    sized = Sizing(evaluate(draft.scenario), id_of(option), kept=kept).best(QUICK)
    bought = [f"{option}.purchases.{key}" for key in value_at(draft.scenario, option).purchases]
    if bought and bought[0] not in kept and not sized.chips.get(f"{bought[0]}.chips"):
        # Or an option called "Buy" would win or lose on what it rents.
        first = value_at(draft.scenario, bought[0])
        chips = base_load(draft, option, first.offer, first.first)
        why = "Enough for the average load, although renting would be cheaper."
        around = _sizes_around(draft.scenario.offers[first.offer], chips)
        draft.propose(f"{bought[0]}.chips", chips, *around, why)
        if len(kept) + 1 == len(own):
            return
        sized = Sizing(evaluate(draft.scenario), id_of(option), kept=[*kept, bought[0]]).best(QUICK)
    for chips_key, chips in sized.chips.items():
        key = chips_key.removesuffix(".chips")
        row = value_at(draft.scenario, key)
        # The quote stays in sight even where taking none of it is cheapest.
        if chips or getattr(row, row.price_field) is not None:
            offer = draft.scenario.offers[row.offer]
            draft.propose(chips_key, chips, *_sizes_around(offer, chips), _SIZED)
        else:
            draft.change({key: None})


def is_sized_by_us(scenario: Scenario, option_id: str) -> bool:
    """Whether none of its sizes has been typed over or confirmed."""
    keys = [f"{key}.chips" for key in scenario.holdings() if option_of(key) == option_id]
    sources = [scenario.sources.get(key) for key in keys]
    return bool(keys) and all(source and not source.confirmed for source in sources)


def _sizes_around(offer: Offer, chips: int) -> tuple[int, int]:
    """Valid sizes, at least a quarter smaller and larger."""
    chip, step = offer.accelerator or "", max(1, chips // 4)
    fewer = nearest_sizes(chip, max(0, chips - step), offer.node_chips)[0]
    return fewer if fewer < chips else 0, nearest_sizes(chip, chips + step, offer.node_chips)[-1]
