"""Deals that are sized later, against arithmetic and a plain second calculation."""

import math
import random

import numpy as np
import pytest

import tcogui
from tcogui.analysis.optimiser.sizing import Goal, Sizing
from tcogui.analysis.simulation.draws import draw_inputs
from tcogui.analysis.simulation.simulate import simulate
from tcogui.analysis.variations import Variations
from tcogui.analysis.what_ifs.outcomes import what_if_outcomes
from tcogui.model.later_deals import varied
from tcogui.model.results import evaluate
from tcogui.scenario.keys import value_at
from tcogui.scenario.validation import from_data
from tests.model.reference import Ledger, chip_hours, life_of, reference_report
from tests.model.scenarios import generated
from tests.model.test_properties import nudged
from tests.support import case, to_the_cent

[WORK] = case("sized_later").workloads
[TOP_UP] = (
    key for key, row in case("sized_later").holdings().items() if getattr(row, "sized_later", 0)
)
GROWTH, CHIPS = f"workloads.{WORK}.growth", f"{TOP_UP}.chips"


def cost(growth, chips):
    return tcogui.report(case("sized_later", {GROWTH: growth, CHIPS: chips}))["options"]["stay"][
        "present_cost"
    ]


# The first year's work is 0.825 of the plan's without growth, and 1.156 at 100%. Of 120 chips, 80 are signed.
@pytest.mark.parametrize(("growth", "chips"), [(0, 16), (0.5, 40), (1, 56), (-0.9, 0)])
def test_a_later_deal_follows_the_first_years_work(growth, chips):
    results = evaluate(case("sized_later"))
    assert value_at(varied(results, {GROWTH: growth}).scenario, CHIPS) == chips
    assert Variations(results).costs({GROWTH: [growth]})[0, 0] == to_the_cent(cost(growth, chips))


def test_a_size_that_is_no_whole_node_stays_while_demand_does():
    results = evaluate(case("sized_later", {CHIPS: 41}))
    assert value_at(varied(results, {"finance.discount_rate": 0.2}).scenario, CHIPS) == 41


def test_an_analysis_that_sets_the_size_keeps_it():
    results = evaluate(case("sized_later"))
    assert value_at(varied(results, {GROWTH: 0, CHIPS: 40}).scenario, CHIPS) == 40
    assert Variations(results).costs({GROWTH: [0], CHIPS: [48]})[0, 0] == to_the_cent(cost(0, 48))
    kept = Variations(results, kept=[CHIPS])
    assert kept.costs({GROWTH: [0], CHIPS: [40]})[0, 0] == to_the_cent(cost(0, 40))


def test_growth_stops_resizes_it():
    stopped = what_if_outcomes(evaluate(case("sized_later")))[0]
    assert stopped.costs["stay"] == to_the_cent(cost(0, 16))


def test_the_simulation_and_the_optimiser_resize_it_in_each_draw():
    results = evaluate(case("sized_later", {"ranges": {GROWTH: {"low": 0, "high": 1}}}))
    drawn = draw_inputs(results, 3, 0, 20)

    def mean(chips):
        def year(growth):
            return sum((1 + growth) ** (month / 12) for month in range(12))

        wanted = (year(growth) / year(0.5) * (80 + chips) - 80 for growth in drawn[GROWTH])
        sizes = (max(0, 8 * math.floor(each / 8 + 0.5)) for each in wanted)
        return np.mean([cost(float(g), n) for g, n in zip(drawn[GROWTH], sizes, strict=True)])

    assert simulate(results, 20, 3).options["stay"].cost.mean == to_the_cent(mean(40))
    sizing = Sizing(results, "stay", Goal(drawn))
    plans = np.array(
        [
            [
                n if row.key == CHIPS else now
                for row, now in zip(sizing.rows, sizing.present, strict=True)
            ]
            for n in (40, 64)
        ]
    )
    assert list(sizing.scores(plans)) == to_the_cent([mean(40), mean(64)])


@pytest.mark.parametrize(("start", "warned"), [(12, True), (13, False)])
def test_one_that_starts_in_the_first_year_is_warned_of(start, warned):
    warnings = tcogui.report(case("sized_later", {f"{TOP_UP}.start": start}))["warnings"]
    assert any("little will be known" in warning for warning in warnings) is warned


def first_month(row):
    return row.get("start", row.get("in_service", 1))


def seen_and_others(data, option_id, kind, row_id, left_out):
    option = data["options"][option_id]
    row, ledger = option[kind][row_id], Ledger(data, option)
    start, offer, seen, others = first_month(row), row["offer"], 0, 0
    for key, workload in data["workloads"].items():
        move = option.get("moves", {}).get(key, {"to": None, "share": 0})
        moved = move.get("share", 1)
        share = moved if move["to"] == offer else (1 - moved) * (workload["runs_on"] == offer)
        if share:
            months = range(max(1, start - 12), start)
            seen += share * sum(chip_hours(workload, data["offers"][offer], t) for t in months)
    for owner in (data, option):
        for group in ("contracts", "purchases"):
            for key, other in owner.get(group, {}).items():
                if other["offer"] != offer or (owner is option and (group, key) in left_out):
                    continue
                ends = (
                    option.get("exits" if group == "contracts" else "sell", {})
                    if owner is data
                    else {}
                )
                last = other.get("exit_month", ends.get(key, math.inf))
                if group == "purchases":
                    serves = (
                        first_month(other)
                        <= start
                        <= min(last, first_month(other) + life_of(other) - 1)
                    )
                    others += other["chips"] * serves
                elif start <= last or last > ledger.horizon:
                    others += ledger.term(other).get(start, [0])[0]
    return seen, others


def resize(entered, changed):
    for option_id, option in entered["options"].items():
        rows = [
            (kind, key)
            for kind in ("contracts", "purchases")
            for key, row in option.get(kind, {}).items()
            if row.get("sized_later")
        ]
        rows.sort(key=lambda at, option=option: first_month(option[at[0]][at[1]]))
        for place, (kind, key) in enumerate(rows):
            (seen, others), (seen_now, others_now) = (
                seen_and_others(data, option_id, kind, key, rows[place:])
                for data in (entered, changed)
            )
            row, ratio = changed["options"][option_id][kind][key], seen_now / seen if seen else 1
            if row["chips"] == option[kind][key]["chips"] and (ratio, others_now) != pytest.approx(
                (1, others), abs=1e-9
            ):
                node = changed["offers"][row["offer"]].get("node_chips", 1)
                wanted = max(0, ratio * (row["chips"] + others) - others_now)
                row["chips"] = node * math.floor(round(wanted / node + 0.5, 9))


@pytest.mark.parametrize("seed", range(40))
def test_varied_costs_agree_with_a_plain_resizing(seed):
    data, chance = generated(seed), random.Random(seed)
    data["format"] = 3
    for option in data["options"].values():
        for row in (*option.get("contracts", {}).values(), *option.get("purchases", {}).values()):
            row["sized_later"] = chance.random() < 0.8
    results = other = evaluate(from_data(data))
    for _ in range(6):
        other = evaluate(nudged(other, chance), other)
    changed = other.scenario.to_file_data()
    resize(data, changed)
    expected = [option["present_cost"] for option in reference_report(changed)["options"].values()]
    changes = {key: [other.values.inputs[key]] for key in results.model.variables}
    assert list(Variations(results).outcomes(changes)[0][:, 0]) == to_the_cent(expected)
