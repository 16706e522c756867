"""Where suppliers do not stand on one footing."""

from collections.abc import Iterator
from itertools import product

from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.scenario.checks import Messages
from tcogui.scenario.keys import chip_name, name_of, value_at
from tcogui.scenario.roles import option_of
from tcogui.scenario.schema import Scenario

# An assumption: from about eight servers, suppliers ask for a reservation.
LARGE_PEAK = 64
# An assumption: a larger gain than this is mostly the older chip's trouble with one model.
LARGE_RATIO = 4
# The id of the gate that a change of model opens.
SAME_ANSWERS = "same_answers"


def list_against_negotiated(results: Results) -> Messages:
    scenario = results.scenario
    prices = {option.id: dict(_main_prices(scenario, option)) for option in results.options}
    found: dict[str, str] = {}
    for own, (rival, theirs) in product(prices.values(), prices.items()):
        # A price that both pay favours neither.
        if any(_is_negotiated(scenario, k, offer) for k, offer in theirs.items() if k not in own):
            for key, offer in own.items():
                if key not in theirs and _is_listed(scenario, key, offer):
                    found.setdefault(key, name_of(scenario, "options", rival))
    for key, name in found.items():
        yield (
            key,
            f"This is a list price, while {name} has a price from a quote or a bill. Large "
            "buyers seldom pay list prices, so get a quote before you choose.",
        )


def _main_prices(scenario: Scenario, option: OptionLines) -> Iterator[tuple[str, str]]:
    """For each offer that work ends up on: the key of its first new deal's price, or else its rent."""
    moves = scenario.options[option.id].moves
    places = (moves[w].to if w in moves else work.runs_on for w, work in scenario.workloads.items())
    own = [(key, row) for key, row in scenario.holdings().items() if option_of(key) == option.id]
    for offer in filter(None, dict.fromkeys(places)):
        deals = sorted(
            (d for d in own if d[1].offer == offer and d[1].chips), key=lambda d: d[1].first
        )
        if not deals:
            field = "token_price" if scenario.offers[offer].per_token else "on_demand"
            yield f"offers.{offer}.{field}", offer
        elif getattr(row := deals[0][1], row.price_field) is None:
            yield f"offers.{offer}.{row.listed_field}", offer
        else:
            yield f"{deals[0][0]}.{row.price_field}", offer


def _basis(scenario: Scenario, key: str) -> str | None:
    return scenario.sources[key].basis if key in scenario.sources else None


def _is_discounted(scenario: Scenario, offer: str) -> bool:
    discount = scenario.discount_of(offer)
    return discount is not None and scenario.discounts[discount].share > 0


def _is_listed(scenario: Scenario, key: str, offer: str) -> bool:
    return _basis(scenario, key) in ("published", "estimated") and not _is_discounted(
        scenario, offer
    )


def _is_negotiated(scenario: Scenario, key: str, offer: str) -> bool:
    basis = _basis(scenario, key)
    # A list price that is typed over loses its source.
    typed_over = basis is None and bool(scenario.offers[offer].listing)
    renews_at_todays_rate = basis == "assumed" and any(
        row.offer == offer
        and row.rate == value_at(scenario, key)
        and _basis(scenario, f"contracts.{row_id}.rate") in ("quoted", "measured")
        for row_id, row in scenario.contracts.items()
    )
    return (
        basis in ("quoted", "measured")
        or typed_over
        or renews_at_todays_rate
        or _is_discounted(scenario, offer)
    )


def unproven_moves(scenario: Scenario) -> Messages:
    for option_id, option in scenario.options.items():
        if SAME_ANSWERS in option.gates and option.gates[SAME_ANSWERS].status == "open":
            yield (
                f"options.{option_id}.gates.{SAME_ANSWERS}.status",
                "This move may change the model, and a cheaper model may not do the job. Have "
                "its answers compared with today's before you count on the saving.",
            )
        for workload_id, move in option.moves.items():
            work = scenario.workloads[workload_id]
            here, there = (
                scenario.offers[o or ""].accelerator or "" for o in (work.runs_on, move.to)
            )
            key = f"workloads.{workload_id}.speed.{there}"
            if key in scenario.estimates and here in work.speed and there in work.speed:
                ratio, source = work.speed[there] / work.speed[here], scenario.sources.get(key)
                if ratio > LARGE_RATIO and source and not source.confirmed:
                    yield (
                        key,
                        f"One {chip_name(there)} is estimated to replace {ratio:.1f} of today's "
                        "chips. So large a gain holds only for some models. Measure it on yours.",
                    )


def unsecured_peaks(results: Results) -> Messages:
    """Once for each offer, for the option that counts on most."""
    scenario = results.scenario
    largest: dict[str, tuple[float, int, str]] = {}
    for option in results.options:
        for offer_id, supply in option.supplies.items():
            offer, capacity = scenario.offers[offer_id], supply.capacity
            if capacity is None or offer.on_demand is None or offer.capacity_terms.strip():
                continue
            beyond = (results.series(capacity.peak_chips) - results.series(capacity.held_chips))[1:]
            peak = float(beyond.max()), int(beyond.argmax()) + 1, option.name
            # What is rented on demand today has been shown to be there.
            if peak[0] > max(beyond[0] + LARGE_PEAK, largest.get(offer_id, (0,))[0]):
                largest[offer_id] = peak
    for offer_id, (chips, month, name) in largest.items():
        yield (
            f"offers.{offer_id}.capacity_terms",
            f"“{name}” counts on renting {chips:,.0f} {chip_name(scenario.offers[offer_id].accelerator or '')} "
            f"chips on demand in {results.model.calendar.label(month)}, which no contract secures. "
            "Ask the supplier to guarantee them and record that with its price, or commit to more.",
        )
