"""Unlike companies go through the guided start, and each gets advice that an expert would sign."""

from dataclasses import dataclass
from functools import cache

import pytest

import tcogui
from tcogui.analysis.simulation.draws import draw_inputs
from tcogui.guide.answers import Answers
from tcogui.model.results import Results, evaluate
from tcogui.report.risk.grounds import grounds_of
from tcogui.scenario.schema import Scenario
from tcogui.start.answers_file import start


def under_contract(months):
    return {"holding": "contract", "months_left": months}


# Each company's answers, then the alternatives that it asks for.
COMPANIES = {
    "start-up": (
        {"monthly_bill": 20_000, "price": 3, "supplier": "Lambda"},
        ["supplier", "newer", "tpu", "buy", "trainium"],
    ),
    "$2M a month": (
        {"monthly_bill": 2e6, "price": 2.6, "supplier": "AWS", "runs_a_year": 2}
        | under_contract(10),
        ["lapse", "supplier", "tpu", "buy", "hybrid"],
    ),
    "on TPUs": (
        {"accelerator": "tpu_v6e", "supplier": "Google Cloud", "chips": 512} | under_contract(6),
        ["commit", "newer", "tpu"],
    ),
    "on tokens": (
        {"token_bill": 150_000, "token_price": 10, "growth": 0.6},
        ["newer", "buy", {"kind": "tokens", "price": 8}],
    ),
    "owns A100s": (
        {"accelerator": "a100_80", "chips": 128, "holding": "owned", "age_months": 36},
        ["newer", "buy"],
    ),
    "shrinking": (
        {"chips": 400, "price": 2.8, "growth": -0.3} | under_contract(8),
        ["lapse", "newer", "buy"],
    ),
    "booming": (
        {"chips": 64, "price": 3.2, "supplier": "CoreWeave", "growth": 3, "term": 12},
        ["newer", "buy"],
    ),
    "flat, on TensorFlow": (
        {"chips": 200, "supplier": "Azure", "growth": 0, "profile": {"framework": "tensorflow"}},
        [{"kind": "tpu", "price": 0.5}, "supplier"],
    ),
    "on L4s": (
        {"accelerator": "l4", "chips": 300, "supplier": "Google Cloud", "growth": 0},
        ["newer", {"kind": "tpu", "speed": 12}],
    ),
}
each_company = pytest.mark.parametrize("name", COMPANIES)


@dataclass(frozen=True)
class Advice:
    scenario: Scenario
    warnings: list[str]
    results: Results
    report: dict

    def warned(self, *words):
        return any(all(word in warning for word in words) for warning in self.warnings)

    def deals(self, option):
        own = self.scenario.options[option]
        return sorted([*own.contracts.values(), *own.purchases.values()], key=lambda r: r.first)

    def demand(self, month):
        return self.results.number(
            next(iter(self.results.model.baseline.supplies.values())).busy, month
        )


@cache
def advice(name):
    answers, kinds = COMPANIES[name]
    wishes = [{"kind": kind} if isinstance(kind, str) else kind for kind in kinds]
    scenario, warnings = start(Answers.model_validate({**answers, "alternatives": wishes}))
    return Advice(scenario, warnings, evaluate(scenario), tcogui.report(scenario))


@each_company
def test_every_option_does_what_its_name_says_or_is_said_to_be_left_out(name):
    found = advice(name)
    left_out = sum(warning.startswith("Left out") for warning in found.warnings)
    assert len(found.scenario.options) + left_out == 1 + len(COMPANIES[name][1])
    for option in found.scenario.options.values():
        if option.name.startswith(("Move", "Buy")):
            assert set(option.moves) == set(found.scenario.workloads)
        if option.name.startswith("Buy"):
            assert sum(row.chips for row in option.purchases.values()) > 0
    assert not any(each["first_short_month"] for each in found.report["options"].values())


@each_company
def test_suppliers_stand_on_one_footing(name):
    found = advice(name)
    scenario = found.scenario
    terms = {
        row.months
        for key, option in scenario.options.items()
        for row in option.contracts.values()
        if key != "commit"
    }
    assert terms <= {12}
    drawn = draw_inputs(found.results, 1, 0, 20)
    for year in range(3):
        trends = {tuple(drawn[f"offers.{o}.path.{year}.drift"]) for o in scenario.used_offers()}
        assert len(trends) == 1
    pays_own_price = {"price", "token_price"} & COMPANIES[name][0].keys()
    if pays_own_price:
        assert found.warned("This is a list price")


@each_company
def test_only_the_first_deal_is_decided_today(name):
    found = advice(name)
    assert found.scenario.finance.renewal_cap
    for option in found.scenario.options:
        for offer in {row.offer for row in found.deals(option)}:
            later = [row.sized_later for row in found.deals(option) if row.offer == offer]
            assert all(later[1:])


@each_company
def test_assumptions_give_no_certainty(name):
    found = advice(name)
    drawn, main = draw_inputs(found.results, 1, 0, 200), next(iter(found.scenario.workloads))
    home = found.scenario.workloads[main].runs_on
    off_plan = drawn[f"workloads.{main}.deviation"]
    assert off_plan.min() < -0.1 and off_plan.max() > 0.1
    first, second = (drawn[f"offers.{home}.path.{year}.drift"] for year in (0, 1))
    # As H100 contracts did: a fall of a fifth, then a steep rise.
    assert ((first < -0.2) & (second > 0.2)).any()
    assert found.scenario.is_uncertain("finance.use_after_horizon")
    grounds = grounds_of(found.results)
    assert 3 <= len(grounds.to_find_out) <= 5
    assert len({each.question for each in grounds.to_find_out}) == len(grounds.to_find_out)
    assert grounds.first_estimate or name == "flat, on TensorFlow"


def test_the_start_up_stays_since_any_move_costs_more_than_it_could_save():
    found = advice("start-up")
    assert found.report["recommended"] == "stay"
    assert found.warned("Left out. Trainium", "only a floor")


def test_the_large_buyer_is_told_of_peaks_that_nobody_has_promised():
    found = advice("$2M a month")
    assert found.warned("“Do nothing” counts on renting", "no contract secures")
    assert found.report["recommended"] != "lapse"
    # The catalog's cheapest H100s for a year are $2.04 and $2.69, and its dearest $7.87.
    assert 3 < found.scenario.offers[found.deals("supplier")[0].offer].commit_1y < 5


def test_the_tpu_user_is_compared_at_googles_own_prices_and_at_a_believable_speed():
    found = advice("on TPUs")
    assert {offer.provider for offer in found.scenario.offers.values()} == {"Google Cloud"}
    # A B200 has 4.9 times a v6e's memory speed, and 2.5 times its 8-bit arithmetic.
    assert 2.5 < found.scenario.workloads["serving"].speed["b200"] < 6
    assert found.warned("Speed, B200", "Measure it on yours")


def test_the_token_user_is_not_promised_that_an_open_model_will_do():
    found = advice("on tokens")
    assert found.report["options"]["stay"]["categories"]["compute"] > 150_000 * 36
    for option in ("newer", "buy"):
        assert found.warned(f"options.{option}.gates", "may change the model")
        assert any(
            t.name == "Serving our own model" for t in found.scenario.options[option].staff.values()
        )
    assert any("answers as well" in caveat for caveat in found.report["caveats"])
    # A service that is a fifth cheaper is so for prompts too.
    today, other = (o for o in found.scenario.offers.values() if o.per_token)
    assert other.input_token_price == pytest.approx(0.8 * today.input_token_price, rel=1e-4)


def test_owned_chips_are_sold_when_their_work_leaves():
    found = advice("owns A100s")
    for key in ("newer", "buy"):
        option = found.scenario.options[key]
        assert option.sell == {"today_s_servers": option.moves["serving"].go_live - 1}
    # Its memory is 3.9 times as fast, and its 16-bit arithmetic 7.2 times.
    assert 3.9 < found.scenario.workloads["serving"].speed["b200"] < 8
    assert found.scenario.ranges["workloads.serving.speed.b200"].low < 4


def test_the_shrinking_company_commits_to_less_each_year():
    sizes = [row.chips for row in advice("shrinking").deals("stay")]
    assert 400 > sizes[0] > sizes[1] > sizes[2]


def test_a_boom_slows():
    found = advice("booming")
    growth = [found.demand(month + 12) / found.demand(month) for month in (1, 13)]
    assert 3.5 < growth[0] <= 4
    assert 2.2 < growth[1] <= 2.5


def test_a_chip_that_cannot_run_the_software_does_not_win_at_any_price():
    report = advice("flat, on TensorFlow").report
    tpu = report["options"]["tpu"]
    assert tpu["present_cost"] == min(each["present_cost"] for each in report["options"].values())
    assert not tpu["eligible"]
    assert report["recommended"] != "tpu"


def test_without_evidence_a_speed_is_asked_for_with_the_one_that_would_win():
    found = advice("on L4s")
    assert list(found.scenario.options) == ["stay", "tpu"]
    (asked,) = (warning for warning in found.warnings if warning.startswith("Left out"))
    tie = float(asked.partition("cheapest from about ")[2].split()[0])
    answers, (_, tpu) = COMPANIES["on L4s"]
    for speed, winner in ((tie * 1.1, "newer"), (tie * 0.9, "stay")):
        wishes = [{"kind": "newer", "speed": speed}, tpu]
        scenario, _ = start(Answers.model_validate({**answers, "alternatives": wishes}))
        assert tcogui.report(scenario)["recommended"] == winner
