import pytest

import tcogui
from tests.small import MIGRATION, MOVE, contract, purchase, small, training

FULL = {
    "contracts.c": contract(),
    "purchases.p": purchase(),
    "options.move.contracts.c": contract(),
    "options.move.purchases.p": purchase(),
}
EXIT, NEW = "options.move.exits.c", "options.move.contracts.c"
PROMISE = {"provider": "AWS", "periods": [{"months": 12, "amount": 1e6}]}


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        (f"{MOVE}.share", 1.5, "150%, but must be at most 100%"),
        (f"{MOVE}.share", -0.1, "at least 0%"),
        (f"{MOVE}.share", "15%", "0.15 for 15%"),
        ("workloads.chat.speed.h100", 0, "above 0"),
        ("contracts.c.months", 0, "at least 1"),
        ("purchases.p.life_months", 0, "at least 1"),
        ("offers.gpu.goodput", 0, "above 0%"),
        ("workloads.chat.target_utilisation", 0, "above 0%"),
        ("offers.gpu.spot_loss", 1, "below 100%"),
        ("workloads.chat.growth", -1, "above -100%"),
        ("offers.gpu.drift", -1, "above -100%"),
        ("purchases.p.pue", 0.9, "at least 1"),
        (f"{MOVE}.go_live", 0, "at least month 1"),
        (f"{MOVE}.go_live", 1.5, "whole number"),
        (f"{MOVE}.ramp_months", 0, "at least 1"),
        ("options.move.sell.p", 0, "at least month 1"),
        ("options.move.contracts.c.start", 0, "at least month 1"),
        ("options.move.purchases.p.in_service", 0, "at least month 1"),
        (f"{MIGRATION}.start", 0, "at least month 1"),
        ("offers.gpu.on_demand", -1, "at least 0"),
        ("contracts.c.chips", -1, "at least 0"),
        ("offers.gpu.on_demand", float("nan"), "ordinary number"),
        ("offers.gpu.on_demand", True, "must be a number"),
        ("workloads.chat.autoscale", 1, "true or false"),
        ("workloads.chat.kind", "serving", "one of: usage"),
        ("finance.start", "2027-13", "like 2027-01"),
        ("finance.discount_rat", 0.1, "Did you mean discount_rate"),
        ("offers.gpus.spot", 1, "Did you mean gpu"),
        ("offers.Big GPU", {}, "not an id"),
        ('ranges."finance.horizon_months"', {"low": 1, "high": 30}, "cannot have a range"),
        ('ranges."finance.nothing"', {"low": 1, "high": 30}, "no input called nothing"),
    ],
)
def test_types_and_bounds_are_refused_on_edit(key, value, cause):
    with pytest.raises(tcogui.InputError, match=cause) as refusal:
        tcogui.with_values(small(FULL), {key: value})
    assert [problem.key for problem in refusal.value.problems] == [key]


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"baseline": "gone"}, "baseline"),
        ({"finance.start": None}, "finance.start"),
        ({"workloads.chat.runs_on": "gone"}, "workloads.chat.runs_on"),
        ({f"{MOVE}.to": "gone"}, f"{MOVE}.to"),
        ({"options.move.moves.gone": {"to": "tpu"}}, "options.move.moves.gone"),
        ({"options.move.sell.gone": 3}, "options.move.sell.gone"),
        ({"options.move.spot.gone": 0.5}, "options.move.spot.gone"),
        ({"contracts.c": contract(offer="gone")}, "contracts.c.offer"),
        ({"workloads.chat.speed.v6e": None}, "workloads.chat.speed.v6e"),
        ({"offers.tpu.currency": "EUR"}, "finance.fx.EUR"),
        ({"offers.gpu.spot": None, "options.stay.spot.gpu": 0.5}, "offers.gpu.spot"),
        ({"contracts.c": contract(rate=None, plan="commit_3y")}, "offers.gpu.commit_3y"),
        ({"purchases.p": purchase(price=None)}, "offers.gpu.purchase"),
        ({f"{MOVE}.to": "gpu"}, f"{MOVE}.to"),
        ({"workloads.t": training(runs_on="api")}, "workloads.t.runs_on"),
        ({"contracts.c": contract(offer="api")}, "contracts.c.offer"),
        ({"purchases.p": purchase(offer="api")}, "purchases.p.offer"),
        ({"contracts.c": contract(plan="commit_1y")}, "contracts.c.rate"),
        ({"contracts.c": contract(rate=None)}, "contracts.c.rate"),
        ({"workloads.t": training(duration_months=3, every_months=2)}, "workloads.t.every_months"),
        ({"purchases.p": purchase(in_service=5), "options.move.sell.p": 4}, "options.move.sell.p"),
        ({f"{MIGRATION}.start": 8}, f"{MIGRATION}.start"),
        ({"bands": [0.5, 0.4]}, "bands"),
        ({"workloads.chat.shape": [1, 2]}, "workloads.chat.shape"),
        ({"workloads.chat.shape": [0, 0, 0, 0]}, "workloads.chat.shape"),
        ({"workloads.chat.chip_hours": 5}, "workloads.chat.chip_hours"),
        ({"costs.c": {"tiers": [{"from": 5, "price": 1}]}}, "costs.c.tiers"),
        ({"contracts.c": contract(), EXIT: 6}, EXIT),
        ({EXIT: 6}, EXIT),
        ({"contracts.c": contract(exit_fee=0, start=-2, exit_after=10), EXIT: 6}, EXIT),
        ({NEW: contract(exit_share=0.5, start=7, exit_month=6)}, f"{NEW}.exit_month"),
        ({NEW: contract(exit_month=6)}, f"{NEW}.exit_month"),
        ({NEW: contract(months=121, phases=[{"months": 1}])}, f"{NEW}.months"),
        ({NEW: contract(phases=[{}])}, f"{NEW}.phases.0.months"),
        ({f"{MOVE}.to": "api", "workloads.chat.input_ratio": 3}, "offers.api.input_token_price"),
        ({"offers.gpu.input_token_price": 1}, "offers.gpu.input_token_price"),
        ({"spend_commitments.s": {**PROMISE, "currency": "EUR"}}, "spend_commitments.s.currency"),
        ({"spend_commitments.s": {**PROMISE, "provider": " "}}, "spend_commitments.s.provider"),
        ({"spend_commitments.s": {"provider": "AWS"}}, "spend_commitments.s.periods"),
        (
            {"options.move.credits.c": {"offer": "tpu", "amount": 1, "currency": "EUR"}},
            "finance.fx.EUR",
        ),
        ({"workloads.chat.speed.h100": 1e-300}, "options.stay"),
    ],
)
def test_what_is_missing_or_inconsistent_blocks_only_the_results(changes, key, tmp_path):
    tcogui.save(small(changes), tmp_path / "draft.tco")
    draft = tcogui.load(tmp_path / "draft.tco")
    with pytest.raises(tcogui.InputError) as refusal:
        tcogui.report(draft)
    assert key in [problem.key for problem in refusal.value.problems]
    assert key in str(refusal.value)


def test_what_no_result_needs_may_be_missing():
    unused = small({"offers.other": {"currency": "EUR"}, "options.stay.spot.other": 0.5})
    assert tcogui.report(unused)["options"]["stay"]["total"] == pytest.approx(80 * 730 * 4 * 24)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"workloads.chat.path": []}, "empty"),
        ({"workloads.chat.path": [{"months": 1}] * 121}, "limit is 120"),
        ({"workloads.chat.path": [{"months": 1.5}]}, "whole number"),
        ({"workloads.chat.deviation": -1}, "above -100%"),
        ({"offers.gpu.path": [{"months": 1, "level": 0}]}, "above 0%"),
        ({NEW: contract(phases=[{"months": 1, "share": 1.5}])}, "at most 100%"),
        ({NEW: contract(prepaid_against="middle")}, "one of: all, first, last"),
        ({"options.move.spend_commitments.s": {**PROMISE, "start": 0}}, "at least month 1"),
    ],
)
def test_a_deal_term_out_of_its_bounds_is_refused_at_once(changes, cause):
    with pytest.raises(tcogui.InputError, match=cause):
        small(changes)
