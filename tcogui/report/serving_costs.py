"""The chart of cost for a million tokens against response speed, with a curve for each chip."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tcogui.catalog.models import model_of
from tcogui.catalog.offers import PLAN_NAMES
from tcogui.catalog.speed.answer import NoEvidence
from tcogui.catalog.speed.chips import catalog_id
from tcogui.catalog.speed.estimate import comparable_speed
from tcogui.catalog.speed.measured import Measurement, measured_like
from tcogui.catalog.tables import credits_for
from tcogui.model.token_cost import cost_of_a_million, hourly_prices
from tcogui.report.palette import option_colour
from tcogui.scenario.keys import chip_name, name_of
from tcogui.scenario.records.estimate import Estimate
from tcogui.scenario.schema import Scenario
from tcogui.text import display

TITLE = "Cost for a million output tokens"
ACROSS = "Response speed, in tokens a second for each user"
LEFT_OUT = (
    "Left out: speculative decoding, separate prompt servers and prefix caching, which can each "
    "lower the cost; and the wait for the first token."
)
_RESPONSE_SPEEDS = range(10, 101, 5)
# Spot chips can be taken back, so they come last.
_PLANS = ("on_demand", "commit_1y", "commit_3y", "spot")
# The dearest cost in view, as a multiple of the dearest at the speed that was asked for.
_HEADROOM = 2.5


@dataclass(frozen=True)
class CostPoint:
    user_speed: float
    cost: float
    lines: list[str]


@dataclass(frozen=True)
class CostCurve:
    name: str
    colour: str
    # Its speed is only a floor, so its cost is only a ceiling.
    is_ceiling: bool
    estimated: list[CostPoint]
    measured: list[CostPoint]


@dataclass(frozen=True)
class ServingCosts:
    curves: list[CostCurve]
    currency: str
    target: float
    fastest: float
    dearest: float
    note: str
    credits: str


@dataclass(frozen=True)
class _Price:
    offer: str
    plan: str
    hourly: float


def serving_costs(scenario: Scenario, chips: Sequence[str], question: Estimate) -> ServingCosts:
    prices, currency = _prices(scenario, chips), scenario.finance.currency
    speeds = sorted({*_RESPONSE_SPEEDS, question.user_speed} - {0})
    curves, cited = [], []
    for place, chip in enumerate(chips):
        if chip not in prices:
            continue
        runs = measured_like(catalog_id(chip), model_of(question).name, question)
        runs = [run for run in runs if run.user_speed <= speeds[-1]]
        curve = _curve(chip, place, prices[chip], question, speeds, runs, currency)
        if curve.estimated:
            curves.append(curve)
            cited += [run.url for run in runs]
    at_target = (
        min(curve.estimated, key=lambda point: abs(point.user_speed - question.user_speed)).cost
        for curve in curves
    )
    highest = max((p.cost for c in curves for p in (*c.estimated, *c.measured)), default=1)
    dearest = min(highest, _HEADROOM * max(at_target, default=1))
    note = _note(curves, prices, [chip for chip in chips if chip not in prices])
    credits = credits_for(" ".join(cited))
    return ServingCosts(curves, currency, question.user_speed, speeds[-1], dearest, note, credits)


def _prices(scenario: Scenario, chips: Sequence[str]) -> dict[str, _Price]:
    """Each chip's lowest price among the offers in use, on the plan that most chips have."""
    found, in_use = {}, scenario.used_offers()
    for chip in chips:
        offers = [key for key, offer in scenario.offers.items() if offer.accelerator == chip]
        found[chip] = [
            _Price(name_of(scenario, "offers", offer), plan, hourly)
            for offer in [key for key in offers if key in in_use] or offers
            for plan, hourly in hourly_prices(scenario, offer).items()
        ]
    shared = Counter(plan for prices in found.values() for plan in {p.plan for p in prices})
    return {
        chip: min(prices, key=lambda p: (-shared[p.plan], _PLANS.index(p.plan), p.hourly))
        for chip, prices in found.items()
        if prices
    }


def _curve(
    chip: str,
    place: int,
    price: _Price,
    question: Estimate,
    speeds: Sequence[float],
    runs: Sequence[Measurement],
    currency: str,
) -> CostCurve:
    def money(amount: float) -> str:
        return display.money(amount, currency, 3 if amount < 0.1 else 2)

    def point(user_speed: float, speed: float, about: str) -> CostPoint:
        cost = cost_of_a_million(price.hourly, speed)
        figure = f"{money(cost)} a million at {display.significant(user_speed, 3)} tokens a second"
        return CostPoint(user_speed, cost, [price.offer, figure, about])

    estimated, is_ceiling = [], False
    for user_speed in speeds:
        try:
            found = comparable_speed(chip, question.model_copy(update={"user_speed": user_speed}))
        except NoEvidence:
            break
        low, high = (money(cost_of_a_million(price.hourly, s)) for s in (found.high, found.low))
        is_ceiling = found.evidence == "floor"
        about = "Perhaps far less" if is_ceiling else f"Estimated: could be {low} to {high}"
        estimated.append(point(user_speed, found.speed, about))
    measured = [
        point(
            run.user_speed,
            run.speed,
            f"Measured with {run.engine} in {run.precision.upper()}, {run.date or 'undated'}",
        )
        for run in runs
    ]
    plan = PLAN_NAMES[price.plan].lower()
    name = f"{chip_name(chip)}, {money(price.hourly)} {plan}{' (at most)' if is_ceiling else ''}"
    return CostCurve(name, option_colour(place), is_ceiling, estimated, measured)


def _note(curves: list[CostCurve], prices: dict[str, _Price], unpriced: list[str]) -> str:
    has_dots = any(curve.measured for curve in curves)
    sentences = [
        "At your hourly prices, with chips always busy.",
        "Dots are measured runs: point at one for details."
        if has_dots
        else "No run like yours was measured on these chips.",
    ]
    if len({price.plan for price in prices.values()}) > 1:
        sentences.append("The prices are on different terms.")
    if unpriced:
        sentences.append(f"No hourly price: {', '.join(map(chip_name, unpriced))}.")
    return " ".join(sentences)
