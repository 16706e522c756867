"""The examples that ship with tcogui."""

import json
from pathlib import Path

import pytest

import tcogui
from tcogui.catalog.sizes import nearest_sizes
from tcogui.scenario.keys import inputs_in_use
from tcogui.scenario.records.offer import HOURLY_PRICES
from tests.model.reference import reference_report
from tests.support import assert_contains, expected_report

FOLDER = Path(__file__).parents[2] / "data/examples"
NAMES = sorted(path.stem for path in FOLDER.glob("*.tco"))
MUNICH = "8_four_quotes"
PRICES = {*HOURLY_PRICES, "purchase", "rate", "unit_price", "yearly_cost", "power_price", "once"}


def example(name, changes=None):
    return tcogui.with_values(tcogui.load(FOLDER / f"{name}.tco"), changes or {})


def costs(name, changes=None):
    options = tcogui.report(example(name, changes))["options"]
    return {option_id: option["present_cost"] for option_id, option in options.items()}


@pytest.mark.parametrize("name", NAMES)
def test_it_agrees_with_the_reference(name):
    data = json.loads((FOLDER / f"{name}.tco").read_text(encoding="utf-8"))
    report = tcogui.report(example(name))
    assert_contains(report, reference_report(data))
    if name == MUNICH:
        return
    # The Gemma study leaves out the porting, and its example is about that.
    about_it = [
        "no migration effort" in warning or "loss calculation" in warning
        for warning in report["warnings"]
        if not (".speed." in warning and "An estimate could reverse it" in warning)
        and "no contract secures" not in warning
    ]
    assert about_it == ([True, True] if "gemma" in name else [])


@pytest.mark.parametrize("name", NAMES)
def test_prices_and_speeds_are_sourced_or_called_assumptions(name):
    scenario = example(name)
    assert 0 < len(scenario.notes.splitlines()[0]) <= 130
    assert scenario.ranges
    for key, _, value in inputs_in_use(scenario):
        if value and (key.rpartition(".")[2] in PRICES or (".speed." in key and value != 1)):
            source = scenario.sources[key]
            assert source.basis == "assumed" or (source.source and source.date), key


@pytest.mark.parametrize("name", NAMES[2:6])
def test_every_commitment_has_its_cheapest_size(name):
    scenario, as_shipped = example(name), costs(name)
    for option_id, option in scenario.options.items():
        for collection in ("contracts", "purchases"):
            for row_id, row in getattr(option, collection).items():
                key = f"options.{option_id}.{collection}.{row_id}.chips"
                chip = scenario.offers[row.offer].accelerator
                smaller = nearest_sizes(chip, row.chips - 1)[0]
                for size in (smaller, nearest_sizes(chip, row.chips + 1)[-1]):
                    assert costs(name, {key: size})[option_id] >= as_shipped[option_id]


@pytest.mark.parametrize("name", [name for name in NAMES if "gemma" not in name])
def test_deals_that_are_signed_later_are_sized_later(name):
    scenario = example(name)
    assert scenario.finance.renewal_cap
    for option in scenario.options.values():
        rows = [*option.contracts.values(), *option.purchases.values()]
        assert all(row.sized_later == (row.first > min(r.first for r in rows)) for row in rows)


def test_the_small_team_should_stay_even_if_tpus_were_free():
    free = costs("2_small_team", {"offers.tpu.on_demand": 0})
    assert free["stay"] < free["tpu"]


def test_the_gemma_study():
    found = costs("7_gemma_study")
    assert [round(found[option], 2) for option in ("gpu", "tpu")] == [119.23, 56.11]
    assert round(found["gpu"] / found["tpu"], 2) == 2.12
    assert round(found["tie"] / found["tpu"], 2) == 1
    below, above = (costs("7_gemma_study", {"offers.h100.on_demand": p}) for p in (5.20, 5.21))
    assert below["gpu"] < found["tpu"] < above["gpu"]


def test_a_move_saves_nothing_before_its_migration_starts():
    scenario = example("1_renew_or_move")
    options = tcogui.report(scenario)["options"]
    assert options["tpu"]["monthly"][:7] == pytest.approx(
        options["renew"]["monthly"][:7], abs=0.005
    )


def test_the_four_quotes_are_the_worked_case_and_say_that_they_are_invented():
    scenario = example(MUNICH)
    report = tcogui.report(scenario)
    assert_contains(report, expected_report("munich"))
    assert {source.note for source in scenario.sources.values()} == {"Invented for this example"}
    # Its notes explain the staff and the slices.
    causes = ("borrowing below", *["no staff"] * 3, "no contract secures", "slices")
    assert all(cause in said for cause, said in zip(causes, report["warnings"], strict=True))
