import json
import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import tcogui
from tcogui.analysis.optimiser.sizing import THOROUGH, Sizing, optimise
from tcogui.analysis.variations import Variations
from tcogui.catalog.sizes import is_valid_size
from tcogui.cli import main
from tcogui.common.errors import InputError
from tcogui.model.results import evaluate
from tests.small import contract, purchase, small
from tests.support import CASE_NAMES, CASES, case, to_the_cent

TERM = "options.stay.contracts.term"


def own_rows(scenario, option):
    return {
        f"options.{option}.{kind}.{key}.chips": scenario.offers[row.offer]
        for kind in ("contracts", "purchases")
        for key, row in getattr(scenario.options[option], kind).items()
    }


def brute_force(results, option, most):
    """The lowest cost over the present sizes and every valid one up to `most`."""
    rows, variations = own_rows(results.scenario, option), Variations(results, [option])
    sizes = [
        [n for n in range(0, most + 1, o.node_chips) if is_valid_size(o.accelerator, n)]
        for o in rows.values()
    ]
    points = np.array(list(product(*sizes)))
    lowest = variations.costs(dict(zip(rows, points.T, strict=True))).min()
    return min(lowest, variations.costs({}).min())


def cost_of(results, option):
    return results.number(results.model.options[option].totals.present_cost)


@pytest.mark.parametrize(
    ("rate", "chips"),
    [
        # The bands need 160, 128, 64 and 32 chips: a chip is worth its rate if that is below $4
        # times the share of hours that need it, which is 10%, 30%, 70% or 100%.
        (0.3, 160),
        (1.0, 128),
        (2.0, 64),
        (3.0, 32),
        (4.5, 0),
    ],
)
def test_a_chip_is_committed_if_it_is_needed_often_enough(rate, chips):
    changes = {"bands": [0.1, 0.2, 0.4, 0.3], "workloads.chat.shape": [5, 4, 2, 1]}
    # A mean of 76.8 chips.
    changes |= {"workloads.chat.million_tokens": 420_480 * 0.96, TERM: contract(rate=rate)}
    assert optimise(evaluate(small(changes)), "stay")[0] == {f"{TERM}.chips": chips}


@pytest.mark.parametrize(
    ("name", "option"),
    [(n, o) for n in CASE_NAMES for o in case(n).options if own_rows(case(n), o)],
)
def test_worked_cases_equal_brute_force(name, option):
    results = evaluate(case(name, {f"options.{option}.gates": None}))
    most = 2400 if len(own_rows(results.scenario, option)) == 1 else 256
    lowest = brute_force(results, option, most)
    assert cost_of(optimise(results, option)[1], option) == to_the_cent(lowest)


def generated(seed):
    """One to three rows that overlap, beside what is signed or owned; at most 100 chips needed."""
    r = random.Random(seed)
    chip = r.choice(["h100", "h100_sxm", "tpu_v6e"])
    changes = {
        "finance.discount_rate": r.choice([0, 0.1]),
        "finance.tax_rate": r.choice([0, 0.25]),
        "offers.gpu.accelerator": chip,
        "offers.gpu.drift": r.uniform(-0.3, 0.1),
        f"workloads.chat.speed.{chip}": 2000,
        "workloads.chat.million_tokens": r.uniform(50_000, 130_000),
        "workloads.chat.growth": r.uniform(-0.4, 0.35),
        "workloads.chat.shape": [r.uniform(1, 2) for _ in range(4)],
        "workloads.chat.deferrable": r.random() < 0.2,
    }
    for n in range(r.randint(1, 3)):
        offer, start = r.choice(["gpu", "gpu", "gpu", "tpu"]), r.choice([7, 8, 13])
        if r.random() < 0.3:
            changes[f"options.move.purchases.p{n}"] = purchase(
                offer=offer,
                chips=8,
                in_service=start if n else 1,
                price=r.uniform(2e4, 8e4),
                kw_per_chip=1,
                idle_draw=0.3,
                power_price=0.2,
            )
        else:
            changes[f"options.move.contracts.c{n}"] = contract(
                offer=offer,
                chips=8,
                start=start if n else 1,
                months=r.choice([12, 24, 36]),
                rate=r.uniform(1.5, 4),
                prepaid=r.choice([0, 0.5]),
            )
    changes["options.move.moves.chat.share"] = r.choice([0, 0.3, 0.6])
    for chance, key, value in (
        (0.4, "options.move.credits.gift", {"offer": "gpu", "amount": r.uniform(1e5, 2e6)}),
        (0.3, "purchases.old", purchase(chips=8, in_service=-20)),
        (0.3, "contracts.old", contract(chips=16, start=-8)),
        (0.3, "offers.gpu.on_demand", None),
    ):
        if r.random() < chance:
            changes[key] = value
    return evaluate(small(changes))


@pytest.mark.parametrize("seed", range(60))
def test_generated_cases_equal_brute_force(seed):
    results = generated(seed)
    lowest = brute_force(results, "move", 128)
    if np.isinf(lowest):
        with pytest.raises(InputError, match="No size"):
            optimise(results, "move")
        return
    assert cost_of(optimise(results, "move")[1], "move") == to_the_cent(lowest)
    # The search that larger cases get must find it too.
    walked = Sizing(results, "move").best(replace(THOROUGH, whole=0, plane=30))
    assert walked.score == to_the_cent(lowest)


def test_a_long_ladder_follows_demand():
    # Each year adds a workload of 80 chips, and a contract that runs to the horizon.
    changes = {"finance.horizon_months": 72, "offers.gpu.node_chips": 1}
    chat = small().workloads["chat"].to_data()
    for year in range(6):
        first = 12 * year + 1
        changes[f"workloads.{year or 'chat'}"] = {**chat, "first_month": first}
        changes[f"{TERM}{year}"] = contract(chips=3, start=first, months=73 - first)
    assert list(optimise(evaluate(small(changes)), "stay")[0].values()) == [80] * 6


def test_thirty_rows_are_each_sized():
    # Each month has a workload of 80 chips and a contract of its own.
    changes = {"finance.horizon_months": 30, "offers.gpu.node_chips": 1}
    changes |= {f"{TERM}{m}": contract(chips=3, start=m, months=1) for m in range(1, 31)}
    assert list(optimise(evaluate(small(changes)), "stay")[0].values()) == [80] * 30


def test_a_failed_gate_does_not_stop_the_sizing():
    changes = {TERM: contract(chips=8), "options.stay.gates.legal": {"status": "fail"}}
    assert optimise(evaluate(small(changes)), "stay")[0] == {f"{TERM}.chips": 80}


def test_slices_are_respected_unless_the_present_size_is_cheaper():
    changes = {"offers.gpu.accelerator": "tpu_v6e", "workloads.chat.speed.tpu_v6e": 2000}
    for present, best in ((8, 64), (80, 80)):
        scenario = small({**changes, TERM: contract(chips=present)})
        assert optimise(evaluate(scenario), "stay")[0] == {f"{TERM}.chips": best}


def test_a_gap_that_no_row_covers_is_named():
    scenario = small({"offers.gpu.on_demand": None, TERM: contract(months=12)})
    with pytest.raises(InputError, match="serve its demand in Jan 2028"):
        optimise(evaluate(scenario), "stay")


def test_the_command_gives_what_report_gives(capsys):
    file = str(CASES / "large.tco")
    assert main(["optimise", file, "--option", "tpu", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert set(found) == {"set", "present_cost"}
    assert (
        main(["report", file, "--json", *(f"--set={k}={v}" for k, v in found["set"].items())]) == 0
    )
    assert (
        json.loads(capsys.readouterr().out)["options"]["tpu"]["present_cost"]
        == found["present_cost"]
    )
    assert found["present_cost"] < tcogui.report(case("large"))["options"]["tpu"]["present_cost"]


def test_the_command_suggests_an_option(capsys):
    assert main(["optimise", str(CASES / "large.tco"), "--option", "hybird"]) == 2
    assert "hybrid" in capsys.readouterr().err
