"""What every alternative that moves work has: its dates, its migration and its credits."""

from dataclasses import dataclass

from tcogui.analysis.warnings.footing import SAME_ANSWERS
from tcogui.guide.answers import Alternative
from tcogui.guide.commitments import Quote, add_contracts
from tcogui.guide.draft import Draft
from tcogui.guide.migration import add_migration, months_needed
from tcogui.guide.offers import PLANS
from tcogui.scenario.keys import name_of
from tcogui.scenario.records.holdings import Contract
from tcogui.scenario.schema import Scenario


@dataclass(frozen=True)
class Footing:
    home: str
    term: int
    # The month after the signed contracts end.
    free_from: int
    # Of the quotes that are typed.
    currency: str

    def workloads(self, scenario: Scenario) -> list[str]:
        """The work that the decision is about."""
        return [key for key, work in scenario.workloads.items() if work.runs_on == self.home]


def add_moves(
    draft: Draft, option: str, footing: Footing, offer: str, moving: list[str], routes: list[str]
) -> int:
    """Returns the go-live month: when the signed contracts end, or as soon as can be."""
    scenario, soonest = draft.scenario, 1 + months_needed(routes)
    horizon = scenario.finance.horizon_months or 1
    go_live = max(soonest, footing.free_from) if footing.free_from <= horizon else soonest
    for workload in moving:
        key = f"{option}.moves.{workload}"
        draft.change({key: {"to": offer}})
        why = "Once the work is done and what is signed has run out."
        draft.propose_month(f"{key}.go_live", go_live, why, soonest)
        add_parallel_run(draft, option, workload)
    some_stay = not set(moving) >= set(footing.workloads(scenario))
    add_migration(draft, option, routes, go_live, stays_on_both=some_stay)
    if some_stay and getattr(scenario.offers[footing.home], PLANS[footing.term]) is not None:
        _renew_like_the_baseline(draft, option, footing)
    change_of_service(draft, option, footing.home, offer, go_live)
    return go_live


def change_of_service(draft: Draft, option: str, home: str, offer: str, go_live: int) -> None:
    """To or from a token service the model may change, and chips need people to run them."""
    before, after = (draft.scenario.offers[each].per_token for each in (home, offer))
    if before or after:
        gate = {"name": "The model there answers as well as today's"}
        draft.change({f"{option}.gates.{SAME_ANSWERS}": gate})
    if before and not after:
        why = "Serving a model around the clock, which the token service sees to today."
        name, group = "Serving our own model", "Staff for serving our own model"
        team = draft.assume_team(f"{option}.staff", name, (2, 1, 3), why, group)
        draft.propose_month(f"{team}.first_month", go_live, "From go-live.")


def add_parallel_run(draft: Draft, option: str, workload: str) -> None:
    if not draft.scenario.workloads[workload].trains:
        key, name = f"{option}.moves.{workload}", name_of(draft.scenario, "workloads", workload)
        why = f"{name} is tried on the new platform first."
        draft.assume(f"{key}.parallel_months", 2, 1, 4, why, "Length of the parallel run")
        draft.assume(f"{key}.parallel_share", 0.2, 0.1, 0.5, why, "Size of the parallel run")


def _renew_like_the_baseline(draft: Draft, option: str, footing: Footing) -> None:
    home, first = footing.home, footing.free_from
    rows = draft.scenario.options[draft.scenario.baseline or ""].contracts.values()
    alike = (
        row for row in rows if (row.offer, row.start, row.months) == (home, first, footing.term)
    )
    renewal = next(alike, Contract())
    add_contracts(draft, option, home, footing.term, first, Quote(renewal.rate, renewal.prepaid))


def add_credits(
    draft: Draft, option: str, footing: Footing, offer: str, wish: Alternative, first: int
) -> None:
    if wish.credits:
        key = draft.add(f"{option}.credits", "Supplier's credits", offer=offer)
        rate = draft.dollar() if footing.currency == "USD" else 1
        draft.quote(f"{key}.amount", wish.credits * rate)
        why = "Credits often last a year. Check the offer."
        draft.assume(f"{key}.expires", first + 11, first + 5, first + 23, why)
