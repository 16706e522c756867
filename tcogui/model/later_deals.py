"""Deals that are sized later: where other inputs are varied, each follows the demand seen by then.

The report and the workbook keep the sizes as entered. An analysis runs a program in which such a
size is a formula, over the varied inputs and three figures taken from the scenario as entered.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tcogui.formula import (
    MONTH,
    Expr,
    Line,
    Program,
    Unit,
    Values,
    Variable,
    both,
    ceiling,
    equal,
    greatest,
    sum_of,
    sum_product,
    when,
)
from tcogui.model.build import OptionLines
from tcogui.model.holdings.holding import Holding
from tcogui.model.results import Results, evaluate
from tcogui.model.sheet import FLAG
from tcogui.scenario.editing import with_values

MONTHS_SEEN = 12
# Closer than this, two sums differ only in the order in which they were added up.
_SAME = 1e-9


@dataclass(frozen=True)
class _LaterDeal:
    holding: Holding
    seen: Expr
    others: Expr

    def entered(self, what: str) -> Variable:
        key = f"{self.holding.size.key}, {what} as entered"
        return Variable(key, key, Unit())

    def size(self) -> Expr:
        chips, seen, others = map(self.entered, ("chips", "seen", "others"))
        given = Variable(self.holding.size.key, "", Unit())
        ratio = when(equal(seen, 0), 1, self.seen / seen)
        wanted = greatest(0, ratio * (chips + others) - self.others)
        node = self.holding.market.inputs["node_chips"]
        # To the nearest whole number of nodes, halves up.
        resized = 0 - ceiling(-(wanted + node / 2), node)
        changed = greatest(ratio - 1, 1 - ratio, self.others - others, others - self.others)
        return when(both(equal(given, chips), changed > _SAME), greatest(0, resized), given)


class LaterDeals:
    def __init__(self, entered: Results, kept: Collection[str] = (), graph: Results | None = None):
        """Sizes whose keys are in `kept` are the analysis's to set.

        `graph` is for varied inputs that needed a graph of their own.
        """
        self._entered = entered
        self._deals = list(_later_deals(entered, entered, kept))
        deals = self._deals if graph is None else _later_deals(entered, graph, kept)
        self.sizes: dict[Variable, Expr] = {deal.holding.size: deal.size() for deal in deals}
        self._fixed = dict(entered.values.inputs)
        if self._deals:
            # Demand after the horizon counts, for a deal that a draw brings forward.
            months = max(round(entered.number(deal.holding.first)) for deal in self._deals)
            seen = Program([deal.seen for deal in self._deals], months + 1).run(self._fixed)
            self._fixed |= {d.entered("seen").key: seen.number(d.seen) for d in self._deals}
        self._others = Program([d.others for d in self._deals], entered.model.program.columns)

    def program(self, targets: Iterable[Expr]) -> Program:
        return Program(targets, self._entered.model.program.columns, self.sizes)

    def inputs(self, plan: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """For that program, as entered. `plan` has other sizes to take as entered, or arrays of them."""
        inputs = {**self._fixed, **(plan or {})}
        held = self._others.run(inputs)
        for deal in self._deals:
            chips = held.draws(deal.others)[:, 0]
            inputs[deal.entered("others").key] = chips if chips.size > 1 else float(chips[0])
            inputs[deal.entered("chips").key] = inputs[deal.holding.size.key]
        return inputs


def adapting(results: Results, targets: Iterable[Expr], kept: Collection[str] = ()) -> Values:
    """The targets as entered, in a program whose later deals follow what is varied next."""
    later = LaterDeals(results, kept)
    return later.program(targets).run(later.inputs()) if later.sizes else results.values


def resized(entered: Results, after: Results, kept: Collection[str] = ()) -> dict[str, int]:
    """By key: the sizes that later deals take under the inputs of `after`, where they differ."""
    later = LaterDeals(entered, kept, after)
    values = later.program(later.sizes).run({**later.inputs(), **after.values.inputs})
    sizes = {size.key: round(values.number(size)) for size in later.sizes}
    return {key: chips for key, chips in sizes.items() if chips != after.values.inputs[key]}


def varied(results: Results, changes: Mapping[str, Any]) -> Results:
    """The results with some inputs changed, and later deals sized for that."""
    after = evaluate(with_values(results.scenario, changes), results)
    sizes = resized(results, after, changes)
    return evaluate(with_values(after.scenario, sizes), after) if sizes else after


def _later_deals(entered: Results, graph: Results, kept: Collection[str]) -> Iterator[_LaterDeal]:
    for option in graph.options:
        # The sort is stable, and contracts stand before purchases.
        waiting = sorted(
            (deal for deal in option.deals if deal.given.choice("sized_later")),
            key=lambda deal: entered.values.inputs[deal.first.key],
        )
        for place, deal in enumerate(waiting):
            beside = (
                h for h in option.holdings if h.market is deal.market and h not in waiting[place:]
            )
            if deal.size.key not in kept:
                others = sum_of(holding.chips_in(deal.first) for holding in beside)
                yield _LaterDeal(deal, _seen(option, deal), others)


def _seen(option: OptionLines, deal: Holding) -> Expr:
    """The chip-hours, in the year before it starts, of the work that ends up on its offer."""
    before = both(MONTH >= deal.first - MONTHS_SEEN, MONTH < deal.first)
    window = Line("The year before", FLAG, when(before, 1))
    placements = option.supplies[deal.market.id].placements
    return sum_of(sum_product(p.demand.on(p.market), window) * p.final_share for p in placements)
