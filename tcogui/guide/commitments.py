"""Contracts and purchases, proposed and sized by one rule in every option."""

from tcogui.analysis.optimiser.sizing import QUICK, Sizing
from tcogui.catalog.other_costs import other_costs
from tcogui.catalog.sizes import nearest_sizes
from tcogui.common.errors import InputError
from tcogui.guide.draft import Draft, id_of
from tcogui.guide.offers import PLANS
from tcogui.model.results import evaluate
from tcogui.scenario.keys import chip_name, value_at
from tcogui.scenario.records.offer import PLAN_MONTHS, Offer
from tcogui.scenario.roles import option_of
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar

# For each chip: the catalog's price item, its power item, and the chips that these are for.
SERVERS = {
    "h100_sxm": ("server_8x_h100", "server_power_8x_h100", 8),
    "h200": ("server_8x_h200", "server_power_8x_h100", 8),
    "b200": ("server_8x_b200", "server_power_8x_b200", 8),
    "gb200": ("rack_gb200_nvl72", "rack_power_gb200_nvl72", 72),
    "gb300": ("rack_gb300_nvl72", "rack_power_gb300_nvl72", 72),
}
_TERMS = min(PLAN_MONTHS.values()), max(PLAN_MONTHS.values())
_SIZED = "Sized for this option's lowest present cost, at the demand entered."
_YEARLY = "Capacity is added once a year, from when it is first needed."


def _yearly_starts(draft: Draft, first: int) -> list[tuple[int, str]]:
    calendar = Calendar.of(draft.scenario.finance)
    return [(start, calendar.label(start)) for start in range(first, calendar.horizon + 1, 12)]


def add_contracts(
    draft: Draft,
    option: str,
    offer: str,
    term: int,
    first: int,
    quote: float | None,
    prepaid: float | None,
) -> None:
    """One a year from `first`, so that capacity follows demand. A quote prices the first."""
    for start, when in _yearly_starts(draft, first) if term else ():
        name = f"{draft.scenario.offers[offer].name or offer}, from {when}"
        key = draft.add(
            f"{option}.contracts",
            name[:250],
            offer=offer,
            chips=0,
            start=start,
            months=term,
            plan=PLANS[term],
        )
        draft.propose_month(f"{key}.start", start, _YEARLY)
        draft.propose(f"{key}.months", term, *_TERMS, "The same term in every option.")
        if quote is not None and start == first:
            draft.change({f"{key}.plan": None})
            draft.quote(f"{key}.rate", quote)
        if prepaid:
            # Later contracts take their price from the quote, so they take its terms too.
            draft.quote(f"{key}.prepaid", prepaid)


def add_purchases(draft: Draft, option: str, offer: str, first: int, quote: float | None) -> None:
    chip = draft.scenario.offers[offer].accelerator or ""
    if quote is None:
        price_hardware(draft, f"offers.{offer}.purchase", chip)
    else:
        draft.quote(f"offers.{offer}.purchase", quote)
    for start, when in _yearly_starts(draft, first):
        key = draft.add(
            f"{option}.purchases", f"Servers from {when}", offer=offer, chips=0, in_service=start
        )
        if quote is not None and start == first:
            draft.quote(f"{key}.price", quote)
        draft.propose_month(f"{key}.in_service", start, _YEARLY)
        describe_hardware(draft, key, chip)
    # Whoever owns servers today has such people in every option already.
    if not draft.scenario.purchases:
        add_server_staff(draft, option, first)


def add_server_staff(draft: Draft, option: str, first: int) -> None:
    why = (
        "Repairs, firmware, the network and the site, which a rental supplier sees to. "
        "The low end is for a maintenance allowance that covers all of it."
    )
    team = draft.assume_team(f"{option}.staff", "Running our own servers", (1, 0, 3), why)
    draft.propose_month(f"{team}.first_month", first, "From when the first servers are in service.")


def price_hardware(draft: Draft, key: str, chip: str) -> None:
    if chip not in SERVERS:
        raise InputError(f"The catalog has no purchase price for {chip_name(chip)}. Enter one.")
    item, _, chips = SERVERS[chip]
    network = other_costs()["network_and_extras_uplift"].typical / 100
    draft.cite(
        key,
        item,
        (1 + network) / chips,
        f"For one of {chips} chips, plus {network:.1%} for the network",
    )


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
    sized = Sizing(evaluate(draft.scenario), id_of(option)).best(QUICK)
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
