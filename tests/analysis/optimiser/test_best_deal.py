from itertools import product

import numpy as np
import pytest

from tcogui.analysis.optimiser.best_deal import SEED, best_deal
from tcogui.analysis.optimiser.choices import FREEDOMS
from tcogui.analysis.simulation.draws import draw_inputs
from tcogui.analysis.variations import Variations
from tcogui.common.progress import Cancelled
from tcogui.model.results import evaluate
from tcogui.report.best_deal import in_words
from tests.small import MIGRATION, MOVE, contract, small
from tests.support import to_the_cent

TERM, STAY = "options.move.contracts.term", "options.stay.contracts.term"
GROWTH = {'ranges."workloads.chat.growth"': {"low": -0.6, "high": 0.5}}
SIZES = range(0, 241, 8)


def lowest(changes, goal, draws):
    """Over every size of the contract."""
    variations = Variations(evaluate(small(changes)), ["move"])
    costs = [variations.costs({**draws, f"{TERM}.chips": float(n)})[0] for n in SIZES]
    return min(np.percentile(c, 90) if goal == "p90" else c.mean() for c in costs)


@pytest.mark.parametrize("goal", ["own", "mean", "p90"])
@pytest.mark.parametrize("tpu_drift", [-0.5, 0])
def test_terms_go_live_and_moves_together_equal_brute_force(goal, tpu_drift):
    base = {
        "finance.horizon_months": 12,
        "offers.tpu.commit_3y": 2.2,
        "offers.tpu.drift": tpu_drift,
        f"{MIGRATION}.start": 3,
        TERM: contract(offer="tpu", start=7),
        **GROWTH,
    }
    results = evaluate(small(base))
    draws = {} if goal == "own" else draw_inputs(results, SEED, 0, 40)
    terms = [(None, 24, 3), ("commit_1y", 12, None), ("commit_3y", 36, None)]
    expected = min(
        lowest(
            {
                **base,
                TERM: contract(offer="tpu", start=7 + by, plan=plan, months=months, rate=rate),
                f"{MOVE}.go_live": 7 + by,
                f"{MOVE}.share": share,
                f"{MIGRATION}.start": 3 + by,
            },
            goal,
            draws,
        )
        for (plan, months, rate), by, share in product(terms, range(-2, 6), (0, 1))
    )
    deal = best_deal(results, "move", ["terms", "go_live", "moves"], goal, draws=40)
    assert deal.proposed.cost == to_the_cent(expected)


def test_the_go_live_keeps_the_months_of_work_and_takes_its_contract_and_range_along():
    changes = {f"{MIGRATION}.start": 3, TERM: contract(offer="tpu", start=6, rate=1)}
    changes[f'ranges."{MOVE}.go_live"'] = {"low": 7, "high": 9}
    after = best_deal(evaluate(small(changes)), "move", ["go_live"]).scenario
    move, spread = after.options["move"], after.ranges[f"{MOVE}.go_live"]
    assert (move.migration.start, move.contracts["term"].start, move.moves["chat"].go_live) == (
        1,
        4,
        5,
    )
    assert (spread.low, spread.high) == (5, 7)


def test_only_terms_with_a_price_are_proposed():
    deal = best_deal(evaluate(small({STAY: contract(rate=3.9, months=12)})), "stay", ["terms"])
    assert deal.scenario.options["stay"].contracts["term"].plan == "commit_1y"
    assert deal.proposed.cost == to_the_cent(80 * 730 * 12 * (3 + 4))


def test_a_ladder_follows_demand():
    more = {**small().workloads["chat"].to_data(), "first_month": 13}
    before = small(
        {"workloads.more": more, "finance.horizon_months": 36, "workloads.chat.last_month": 24}
    )
    deal = best_deal(evaluate(before), "stay", ["ladder"])
    rungs = deal.scenario.options["stay"].contracts.values()
    assert [(c.start, c.chips) for c in rungs] == [(1, 80), (13, 160), (25, 80)]
    assert deal.proposed.committed == deal.proposed.cost == to_the_cent(320 * 730 * 12 * 3)
    assert min(p.cost for p in deal.curve) == deal.proposed.cost
    assert in_words(before, deal.scenario, "stay")[1] == (
        "Add a contract on gpu: 160 chips for 12 months from Jan 2028, at the 1-year price."
    )


def test_each_workload_goes_where_it_is_cheaper():
    quick = {**small().workloads["chat"].to_data(), "speed": {"h100": 2000, "v6e": 4000}}
    deal = best_deal(evaluate(small({"workloads.quick": quick})), "move", ["moves"])
    moves = deal.scenario.options["move"].moves
    assert {key: move.share for key, move in moves.items()} == {"chat": 0, "quick": 1}
    assert deal.proposed.cost == to_the_cent(730 * 4 * (80 * 24 + 80 * 6 + 40 * 18) + 1000)


def test_without_on_demand_chips_every_draw_is_served():
    results = evaluate(small({"offers.gpu.on_demand": None, STAY: contract(), **GROWTH}))
    growth = draw_inputs(results, SEED, 0, 40)["workloads.chat.growth"].max()
    deal = best_deal(results, "stay", goal="mean", draws=40)
    assert deal.today.cost is None
    nodes = np.ceil(10 * (1 + growth) ** (23 / 12))
    assert deal.scenario.options["stay"].contracts["term"].chips == 8 * nodes


def test_progress_rises_and_can_cancel():
    results, seen = evaluate(small({TERM: contract(offer="tpu", start=7)})), []
    best_deal(results, "move", FREEDOMS, progress=seen.append)
    assert 0 <= seen[0] < 0.1 and 0.8 < seen[-1] <= 1

    def cancel(done):
        raise Cancelled

    with pytest.raises(Cancelled):
        best_deal(results, "move", FREEDOMS, progress=cancel)
