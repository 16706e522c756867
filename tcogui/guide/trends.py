"""How prices and demand may move. Each range is as wide above its figure as below it, so that the
simulation's average stays with the figures as entered."""

from math import ceil

from tcogui.guide.draft import Draft, assumption
from tcogui.scenario.editing import about
from tcogui.scenario.paths import sharing_path

DEMAND = "Growth of demand"
_PRICE_SWING = 0.6
_PRICES = (
    "No rise or fall is expected, and all suppliers move together. One-year H100 contracts fell "
    "by up to 33% in a year between 2023 and 2025, and rose about 60% in the year to August 2026 "
    "(SemiAnalysis's index, as reported)."
)
_USUAL_GROWTH = 0.3
_LEAST_DOUBT, _MOST_DOUBT = 0.2, 0.35


def _years(draft: Draft) -> int:
    return ceil((draft.scenario.finance.horizon_months or 1) / 12)


def add_trend(draft: Draft, offer_key: str) -> None:
    """That of today's supplier, so that no option wins by its trend alone."""
    homes = (work.runs_on for work in draft.scenario.workloads.values())
    home = next((home for home in homes if home in draft.scenario.offers), None)
    if home is None:
        add_yearly_prices(draft, offer_key)
        return
    scenario, theirs = draft.scenario, f"offers.{home}"
    draft.change(sharing_path(scenario, home, [offer_key.removeprefix("offers.")]))
    periods = range(len(scenario.offers[home].path))
    fields = ["drift", *(f"path.{at}.{field}" for at in periods for field in ("drift", "level"))]
    known: dict[str, object] = {}
    for number, field in enumerate(fields):
        own, model = f"{offer_key}.{field}", f"{theirs}.{field}"
        if spread := scenario.ranges.get(model):
            group = spread.group or f"Trend in market prices {number or ''}".strip()
            together = {**spread.to_data(), "group": group}
            known |= {about("ranges", own): together, about("ranges", model): together}
        if model in scenario.sources:
            known[about("sources", own)] = scenario.sources[model]
    draft.change(known)


def add_yearly_prices(draft: Draft, offer_key: str) -> None:
    """Each year's change is drawn afresh, so that prices can turn."""
    years = range(_years(draft))
    draft.change({f"{offer_key}.path": [{"months": 12} for _ in years]})
    for at in years:
        key, group = f"{offer_key}.path.{at}.drift", f"Market prices in year {at + 1}"
        draft.assume(key, 0, -_PRICE_SWING, _PRICE_SWING, _PRICES, group)


def add_growth(draft: Draft, workload_key: str, growth: float | None, *, slows: bool) -> None:
    first = _USUAL_GROWTH if growth is None else growth
    key = f"{workload_key}.growth"
    if slows and first > 0:
        years = _years(draft)
        rates = [first / 2**year for year in range(years + 1)]
        path = [{"months": 12, "growth": rate} for rate in rates[:-1]]
        draft.change({f"{workload_key}.path": path, key: rates[-1]})
        for at in range(1, years):
            why = "Half of the year before's, since fast growth seldom lasts."
            later = f"{workload_key}.path.{at}.growth"
            draft.assume_around(later, rates[at], (0.5, 1.5), why, DEMAND)
        key = f"{workload_key}.path.0.growth"
    if growth is None:
        draft.assume(key, first, 0, 2 * first, "Replace it with your plan.", DEMAND)
    else:
        draft.change({key: first})
    doubt_demand(draft, workload_key, first)


def doubt_demand(draft: Draft, workload_key: str, growth: float = 0) -> None:
    """Even flat demand may fall or rise, and a steeper plan is less sure."""
    width = min(_MOST_DOUBT, _LEAST_DOUBT + max(0, growth) / 10)
    why = "Demand follows the plan, but may run above or below it, more so each year."
    draft.assume(f"{workload_key}.deviation", 0, -width, width, why, DEMAND)


def trust_the_budget(draft: Draft, workload_id: str) -> None:
    """Its amounts replace the workload's own, so doubt about that moves nothing any more."""
    scenario, work = draft.scenario, draft.scenario.workloads[workload_id]
    size = f"workloads.{workload_id}.{work.size_field}"
    if size in scenario.ranges and any(step.amount is not None for step in work.path):
        group = scenario.ranges[size].group
        for key, spread in scenario.ranges.items():
            if key == size or (group and spread.group == group):
                draft.hold(key)


def doubt_the_horizon(draft: Draft) -> None:
    why = "The work goes on after the horizon, but some of it may not."
    draft.fill("finance.use_after_horizon", 1, 0.6, 1, assumption(why))
