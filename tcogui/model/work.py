"""Where each workload runs in an option, and what it keeps busy there."""

from dataclasses import dataclass

from tcogui.formula import MONTH, ONE, ZERO, Expr, both, greatest, least, when
from tcogui.model.shared import Demand, Market, Shared
from tcogui.model.sheet import CHIP_HOURS, DATE, SHARE, TOKENS, Inputs, Sheet

PURPOSES = {
    "compute": "the work itself",
    "experiments": "experiments",
    "interruptions": "work lost to failures",
    "parallel_run": "parallel run",
}


@dataclass(frozen=True)
class Placement:
    """A workload on one offer. Amounts are chip-hours, or million tokens on a token service."""

    demand: Demand
    market: Market
    purposes: dict[str, Expr]
    busy: Expr
    # The month from which a move here is complete; None if the workload started here.
    settled: Expr | None
    final_share: Expr  # of the workload, once any move is complete


def place_work(shared: Shared, option: Inputs, sheet: Sheet) -> list[Placement]:
    placements = []
    for demand in shared.demands.values():
        here = sheet.workings(f"Work: {demand.name}")
        home = shared.markets[demand.inputs.choice("runs_on")]
        if not option.has(f"moves.{demand.id}"):
            placements.append(_placement(here, demand, home, ONE, ONE))
            continue
        move = option.at("moves", demand.id)
        live = here.line(
            f"{demand.name}: goes live, after any slip",
            DATE,
            move["go_live"] + option["migration.slip_months"],
        )
        moved = here.line(
            f"{demand.name}: share moved",
            SHARE,
            move["share"] * greatest(0, least(1, (MONTH - live + 1) / move["ramp_months"])),
            "From go-live the work moves over in equal steps, one in each month of the ramp.",
        )
        twice = when(
            both(MONTH >= live - move["parallel_months"], MONTH < live),
            move["share"] * move["parallel_share"],
        )
        target = shared.markets[move.choice("to")]
        placements.append(_placement(here, demand, home, 1 - moved, 1 - move["share"]))
        placements.append(
            _placement(
                here, demand, target, moved, move["share"], twice, live + move["ramp_months"] - 1
            )
        )
    return placements


def _placement(
    sheet: Sheet,
    demand: Demand,
    market: Market,
    share: Expr,
    final_share: Expr,
    parallel_share: Expr = ZERO,
    settled: Expr | None = None,
) -> Placement:
    unit = TOKENS if market.offer.per_token else CHIP_HOURS
    where = f"{demand.name} on {market.name}"
    purposes: dict[str, Expr] = {}

    def add(purpose: str, formula: Expr) -> Expr:
        purposes[purpose] = sheet.line(f"{where}: {PURPOSES[purpose]}", unit, formula)
        return purposes[purpose]

    compute = add("compute", demand.on(market) * share)
    experiments = add("experiments", compute * demand.inputs["experiments"])
    lost = 1 / market.inputs["goodput"] - 1 if demand.workload.trains else ZERO
    add("interruptions", (compute + experiments) * lost)
    add("parallel_run", demand.on(market) * parallel_share)
    busy = sheet.sum(f"{where}: in all", unit, purposes.values())
    return Placement(demand, market, purposes, busy, settled, final_share)
