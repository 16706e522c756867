"""What the worked cases leave out: commitments, schedules, conversions and the analyses."""

import pytest

import tcogui
from tcogui.analysis.decision.deadline import commitment_text
from tcogui.analysis.optimiser.best_deal import best_deal
from tcogui.analysis.sensitivity.walk_away import walk_away_prices
from tcogui.analysis.simulation.draws import draw_inputs
from tcogui.analysis.warnings.gather import things_to_check
from tcogui.analysis.what_ifs.outcomes import what_if_outcomes
from tcogui.guide.minimum_spend import as_spend_commitment
from tcogui.model.results import evaluate
from tcogui.report import facts
from tcogui.scenario.editing import blank_scenario
from tcogui.scenario.keys import value_at
from tests.small import MOVE, contract, small
from tests.support import case, to_the_cent

DEAL, OLD = "options.move.contracts.deal", "contracts.old"
RAMP = [
    {"months": 1, "share": 0.25, "level": 0},
    {"months": 5, "share": 0.5},
    {"months": 6, "level": 0.9},
]
RAMPED = contract(offer="tpu", chips=104, start=7, months=24, rate=2, phases=RAMP)
RAMP_VALUE = 730 * 2 * (52 * 5 + 104 * 0.9 * 18)


def promise(amount, months=12, **more):
    return {"provider": "Cloud", "periods": [{"months": months, "amount": amount}], **more}


def move_of(changes):
    results = evaluate(small(changes))
    return results, results.model.options["move"]


def what_if(scenario, name):
    return next(each for each in what_if_outcomes(evaluate(scenario)) if each.name == name)


def test_what_is_committed_is_the_whole_signature():
    results, move = move_of({DEAL: {**RAMPED, "exit_fee": 0, "exit_month": 12}})
    assert results.number(move.lock_in.committed) == to_the_cent(RAMP_VALUE)
    assert results.number(move.lock_in.committed_first) == to_the_cent(RAMP_VALUE)


@pytest.mark.parametrize(("promised", "committed"), [(1e6, RAMP_VALUE), (5e6, 5e6)])
def test_a_promise_adds_to_what_is_committed_only_beyond_the_contracts(promised, committed):
    changes = {
        "offers.tpu.provider": "cloud",
        "options.move.spend_commitments.s": promise(promised),
    }
    results, move = move_of({DEAL: RAMPED, **changes})
    assert results.number(move.lock_in.committed) == to_the_cent(committed)


def test_the_payment_schedule_covers_the_whole_term():
    [table] = (
        frame
        for name, frame in tcogui.tables(case("order_form")).items()
        if name.startswith("payments")
    )
    value = 730 * 3 * (32 * 2 + 64 * 9 + 128 * 0.9 * 12)
    paid, last = list(table["paid"]), 730 * 3 * 128 * 0.9
    assert len(paid) == 1 + 24 + 1
    assert paid[:3] == pytest.approx([0.2 * value, 0, 730 * 3 * 32])
    # The prepayment pays the last three bills, and a part of the one before.
    assert paid[-5:-1] == pytest.approx([4 * last - 0.2 * value, 0, 0, 0])
    assert sum(paid[:-1]) == to_the_cent(paid[-1]) == value


def test_a_schedule_with_an_exit_ends_there():
    table = tcogui.tables(case("leave_early"))["payments.leave.contracts.signed"]
    month = 80 * 730 * 3
    assert list(table["paid"])[-1] == to_the_cent(month * 12 + 50_000 + month * 6)
    assert sum(list(table["paid"])[:-1]) == to_the_cent(month * 18 + 50_000)


def test_a_spend_commitment_shows_its_balance_and_the_month_it_is_at_risk():
    scenario = case("spend_commitment")
    table = tcogui.tables(scenario)["spend_commitments"]
    assert list(table["balance"]) == pytest.approx([0, 0, 4e6 - 1.2e6 - 80 * 730 * 4 * 6, 2.8e6])
    results = evaluate(scenario)
    said = commitment_text(results, results.model.options["move"])
    assert "This option pays $4.2M for falling short" in said
    assert said.endswith("first in Dec 2027.")


def test_a_walk_away_price_moves_every_phase():
    scenario = small(
        {
            DEAL: RAMPED,
            "offers.tpu.on_demand": None,
            f"{DEAL}.phases.0.share": 1,
            f"{DEAL}.phases.1.share": 1,
            f"{DEAL}.months": 18,
        }
    )
    found = {price.supplier: price for price in walk_away_prices(evaluate(scenario))}["tpu"]
    value = 104 * 730 * 2 * (5 + 0.9 * 12)
    assert found.key == f"{DEAL}.rate"
    assert found.factor == pytest.approx((80 * 730 * 4 * 18 - 1000) / value)


@pytest.mark.parametrize(("off_agreed", "left"), [(False, 1), (True, 0.92)])
def test_a_discount_reaches_agreed_rates_if_asked_but_never_signed_ones(off_agreed, left):
    discount = {"provider": "cloud", "share": 0.08, "off_agreed": off_agreed}
    signed = contract(offer="tpu", chips=8, rate=2)
    results, move = move_of(
        {DEAL: RAMPED, OLD: signed, "offers.tpu.provider": "Cloud", "discounts.d": discount}
    )
    values = [results.number(holding.value) for holding in move.holdings]
    assert values == pytest.approx([8 * 730 * 2 * 24, RAMP_VALUE * left])


def test_growth_stops_flattens_a_budget_and_takes_an_exit_that_pays():
    # The launch doubles the work. Without it, the second 80 chips are worth leaving at once.
    path = [{"months": 6}, {"months": 18, "amount": 840_960}]
    extra = contract(start=7, months=18, exit_share=0.5, exit_after=3)
    scenario = small(
        {"workloads.chat.path": path, OLD: contract(), "options.stay.contracts.more": extra}
    )
    stopped = what_if(scenario, "Growth stops")
    assert stopped.changes == {
        "workloads.chat.path.1.amount": 420_480,
        "options.stay.contracts.more.exit_month": 9,
    }
    assert stopped.costs["stay"] == to_the_cent(80 * 730 * 3 * (24 + 3 + 15 / 2))


def test_growth_stops_keeps_a_contract_that_is_still_needed():
    scenario = small(
        {"workloads.chat.growth": 0.5, OLD: contract(exit_fee=0), "options.move": None}
    )
    assert what_if(scenario, "Growth stops").changes == {"workloads.chat.growth": 0}


def test_prices_fall_along_a_path_too():
    scenario = small({"offers.gpu.path": [{"months": 12}, {"months": 12, "level": 0.5}]})
    year = sum(0.8 ** (month / 12) for month in range(12))
    assert what_if(scenario, "Prices fall").costs["stay"] == to_the_cent(
        80 * 730 * 4 * year * (1 + 0.5 * 0.8)
    )


def test_the_best_deal_finds_the_exit():
    proposal = best_deal(evaluate(small({OLD: contract(exit_share=0.25)})), "move", ["exits"])
    assert proposal.scenario.options["move"].exits == {"old": 6}
    assert proposal.today.cost - proposal.proposed.cost == to_the_cent(80 * 730 * 3 * 18 * 0.75)


def test_a_break_even_is_found_for_a_term_that_is_not_stated():
    scenario = small(
        {f"{MOVE}.to": "api", "offers.api.input_token_price": 0.1, "offers.api.token_price": 0.2}
    )
    room = (80 * 730 * 4 * 18 - 1000) / (420_480 * 18)
    assert tcogui.breakeven(scenario, "workloads.chat.input_ratio", "move")[
        "value"
    ] == pytest.approx((room - 0.2) / 0.1)


def test_a_range_makes_an_unstated_term_live():
    scenario = small({'ranges."workloads.chat.deviation"': {"low": -0.5, "high": 0.5}})
    stay = tcogui.risk(scenario, draws=200)["options"]["stay"]
    assert stay["p10"] < 80 * 730 * 4 * 24 < stay["p90"]


def test_a_drawn_exit_waits_until_it_is_allowed():
    key = "options.move.exits.old"
    changes = {
        OLD: contract(exit_fee=0, exit_after=9),
        key: 12,
        f'ranges."{key}"': {"low": 1, "high": 20},
    }
    assert draw_inputs(evaluate(small(changes)), 1, 0, 500)[key].min() == 9


@pytest.mark.parametrize(("key", "start"), [(OLD, -5), ("options.stay.contracts.new", 1)])
def test_a_minimum_spend_becomes_a_spend_commitment_in_one_step(key, start):
    scenario = small({key: contract(chips=80, months=18, start=start, minimum_spend=4e6)})
    after = tcogui.with_values(scenario, as_spend_commitment(evaluate(scenario), key))
    stay = tcogui.report(after)["options"]["stay"]
    assert stay["categories"]["shortfall"] == to_the_cent(4e6 - 80 * 730 * 3 * 18)
    assert "minimum_spend" not in value_at(after, key).to_data()


def test_the_memo_says_the_deal_as_it_is_written():
    terms = {"prepaid": 0.2, "prepaid_against": "last", "exit_share": 0.5, "exit_month": 18}
    results, move = move_of(
        {DEAL: RAMPED | terms, "options.move.spend_commitments.s": promise(2e6)}
    )
    deal, leaving, promised = facts.deals(results, move)
    assert "Commit to up to 104 v6e chips from tpu for 24 months from Jul 2027" in deal
    assert (
        "Jul 2027: 26 chips, free; Aug 2027 to Dec 2027: 52 chips at $2.00; "
        "Jan 2028 to Jun 2029: 104 chips at $1.80." in deal
    )
    assert "Against the last bills" in deal
    assert leaving == "End “deal” after Jun 2028, for $820k."  # half of 12 × 104 × 730 × $1.80
    assert promised == "Promise Cloud $2,000,000 in 12 months, from Jan 2027."


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"spend_commitments.s": promise(0)}, "spend_commitments.s.provider"),
        (
            {OLD: contract(months=36, exit_share=1), "options.stay.exits.old": 25},
            "options.stay.exits.old",
        ),
        (
            {"workloads.chat.path": [{"months": 24}, {"months": 1, "amount": 1}]},
            "workloads.chat.path",
        ),
        (
            {"workloads.chat.path": [{"months": 2}, {"months": 1, "amount": 5e6}]},
            "workloads.chat.path",
        ),
        ({"offers.gpu.path": [{"months": 25}, {"months": 1, "level": 2}]}, "offers.gpu.path"),
        ({"costs.c": {"once": 5, "month": 25}}, "costs.c.month"),
        ({"costs.c": {"quantity": 5, "first_month": 25}}, "costs.c.first_month"),
        (
            {
                "workloads.chat.path": [{"months": 3}],
                'ranges."workloads.chat.growth"': {"low": 0, "high": 1},
            },
            "workloads.chat.growth",
        ),
        (
            {
                "workloads.chat.path": [{"months": 3, "amount": 5}],
                'ranges."workloads.chat.million_tokens"': {"low": 0, "high": 1e6},
            },
            "workloads.chat.million_tokens",
        ),
    ],
)
def test_each_warning(changes, key):
    assert [warning.key for warning in things_to_check(evaluate(small(changes)))] == [key]


def test_new_scenarios_have_the_renewal_cap_and_old_ones_keep_their_format():
    assert blank_scenario().finance.renewal_cap
    assert small({OLD: contract(exit_fee=5, months=600)}).to_file_data()["format"] == 1
    assert small({OLD: contract(exit_share=0)}).to_file_data()["format"] == 3
