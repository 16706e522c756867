"""Puts the parts together: a scenario's structure becomes a graph."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from tcogui.catalog.compatibility import failed_gates
from tcogui.formula import Expr, Line, Program, Variable
from tcogui.formula.nodes import named_parts
from tcogui.model.bills import Supply, post_overhangs, supply_chips, supply_tokens
from tcogui.model.books import Books, keep_books
from tcogui.model.comparison import Saving, compare, recommend
from tcogui.model.holdings.build import holdings_of
from tcogui.model.holdings.holding import Holding
from tcogui.model.lock_in import LockIn, measure_lock_in
from tcogui.model.measures import (
    ChipUse,
    Eligibility,
    UnitCost,
    judge_eligibility,
    measure_unit_costs,
    measure_usage,
)
from tcogui.model.migration import post_migration
from tcogui.model.running_costs import post_costs, post_credits, post_staff
from tcogui.model.shared import Shared
from tcogui.model.sheet import SUMMARY_SHEET, Ledger, Sheet
from tcogui.model.spend import Promise, post_promises
from tcogui.model.totals import HEADLINES, Totals, add_up
from tcogui.model.work import place_work
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar


@dataclass(frozen=True, eq=False)
class OptionLines:
    id: str
    name: str
    sheet: Sheet
    supplies: dict[str, Supply]
    holdings: list[Holding]
    promises: list[Promise]
    overhangs: dict[str, Expr]
    totals: Totals
    owed_after_horizon: Line
    financing_gain: Line | None  # of its own loans and leases
    eligibility: Eligibility
    usage: ChipUse
    lock_in: LockIn
    unit_costs: dict[str, UnitCost]
    saving: Saving | None  # the baseline has none

    @property
    def deals(self) -> list[Holding]:
        """The holdings that it would sign or buy."""
        return [holding for holding in self.holdings if not holding.in_place]

    @property
    def owns_chips(self) -> bool:
        return any(holding.owned for holding in self.holdings)

    def busy_share(self, holding: Holding) -> Expr:
        return self.supplies[holding.market.id].busy_share(holding)


class Model:
    """The graph for every scenario with this structure. The scenario must have no problems."""

    def __init__(self, scenario: Scenario) -> None:
        assert scenario.baseline is not None
        self.calendar = Calendar.of(scenario.finance)
        self.currency = scenario.finance.currency
        self.shared = Shared(scenario)
        self.baseline = _option_lines(self.shared, scenario.baseline, None)
        self.options = {
            option: self.baseline
            if option == scenario.baseline
            else _option_lines(self.shared, option, self.baseline)
            for option in scenario.options
        }
        summary = Sheet(SUMMARY_SHEET, self.currency)
        self.recommended = recommend(
            summary,
            [(o.totals.present_cost, o.eligibility.eligible) for o in self.options.values()],
            list(self.options).index(scenario.baseline),
        )
        self._sheets = [self.shared.sheet, *(o.sheet for o in self.options.values()), summary]
        self._results = [line for sheet in self._sheets for line in sheet.results]
        self.program = Program(self._results, self.calendar.horizon + 1)

    @cached_property
    def books(self) -> dict[str, Books]:
        """By option. No cost depends on them, so they stay out of the program that each edit runs."""
        return {key: keep_books(o.sheet, o.totals, o.holdings) for key, o in self.options.items()}

    @cached_property
    def lines(self) -> list[Line]:
        """The results and every line that one of them needs, in the order they were written."""
        return self.lines_with([], [])

    def lines_with(self, figures: list[Expr], more_sheets: Iterable[Sheet]) -> list[Line]:
        """`lines`, and those that some further figures need."""
        needed: set[Line] = set()
        waiting = [*self._results, *figures]
        while waiting:
            for part, _ in named_parts(waiting.pop()):
                if isinstance(part, Line) and part not in needed:
                    needed.add(part)
                    waiting.append(part.formula)
        sheets = (*self._sheets, *more_sheets)
        return [line for sheet in sheets for line in sheet.lines if line in needed]

    @property
    def variables(self) -> dict[str, Variable]:
        """The live inputs that some result depends on, by key."""
        return {key: self.shared.inputs.variables[key] for key in self.program.variables}


def _option_lines(shared: Shared, option_id: str, baseline: OptionLines | None) -> OptionLines:
    scenario, option = shared.scenario, shared.inputs.at("options", option_id)
    sheet, ledger = Sheet(option_id, scenario.finance.currency), Ledger()
    money = sheet.money_unit()
    placements = place_work(shared, option, sheet)
    holdings = holdings_of(shared, option, sheet)

    supplies = {}
    for offer_id in scenario.offers_of(scenario.options[option_id]):
        market = shared.markets[offer_id]
        work = [placement for placement in placements if placement.market is market]
        if market.offer.per_token:
            supplies[offer_id] = supply_tokens(sheet, ledger, market, work)
            continue
        supplies[offer_id] = supply_chips(
            shared,
            option,
            sheet,
            ledger,
            market,
            work,
            [holding for holding in holdings if holding.market is market],
            baseline.supplies.get(offer_id) if baseline else None,
        )
    overhangs = post_overhangs(
        shared, option, sheet, ledger, holdings, supplies, baseline.overhangs if baseline else {}
    )
    post_migration(shared, option, sheet, ledger)
    post_staff(shared, option, sheet, ledger)
    supplied = list(supplies.values())
    bills = sheet.workings("Other costs").sum(
        "Bills for chips and tokens", money, (s.bill for s in supplied)
    )
    once = post_costs(shared, option, sheet, ledger, bills)
    credited = post_credits(shared, option, sheet, ledger, supplies)
    promises = post_promises(shared, option, sheet, ledger, supplied, credited)
    totals = add_up(shared, sheet, ledger, holdings, once)
    owed = sheet.workings("After the horizon").sum(
        "Payments after the horizon", money, (h.owed_after_horizon for h in holdings)
    )
    gain = sheet.outcome(HEADLINES).sum(
        "Gain from borrowing",
        money,
        (holding.financing_gain for holding in holdings if not holding.in_place),
        "How much lower the NPV of cost is than with the same hardware paid for in cash. It comes "
        "from borrowing below the discount rate, and says nothing about the hardware.",
    )
    return OptionLines(
        id=option_id,
        name=option.name,
        sheet=sheet,
        supplies=supplies,
        holdings=holdings,
        promises=promises,
        overhangs=overhangs,
        totals=totals,
        owed_after_horizon=sheet.outcome(HEADLINES).always(
            "Owed after the horizon", money, owed, "Shown beside the total, and not a part of it."
        ),
        financing_gain=gain if isinstance(gain, Line) else None,
        saving=compare(shared, sheet, totals, baseline.totals) if baseline else None,
        usage=measure_usage(sheet, supplied),
        lock_in=measure_lock_in(shared, sheet, holdings, promises, supplied),
        eligibility=judge_eligibility(
            shared, len(failed_gates(scenario, option_id)), sheet, supplied
        ),
        unit_costs=measure_unit_costs(shared, sheet, supplied, totals.total),
    )
