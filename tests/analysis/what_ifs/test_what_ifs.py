import pytest

import tcogui
from tcogui.analysis.versions.changes import changes_between
from tcogui.analysis.what_ifs.outcomes import what_if_outcomes, what_ifs_sentence
from tcogui.common.errors import InputError
from tcogui.model.results import evaluate
from tests.support import case, to_the_cent

TPU_PRICE = "offers.tpu.on_demand"


def outcomes(name, changes=None):
    return {outcome.name: outcome for outcome in what_if_outcomes(evaluate(case(name, changes)))}


def own(values):
    return {"what_ifs.own": {"name": "Own", "values": values}}


def test_six_months_late_pays_the_old_price_and_the_team_for_longer():
    late = outcomes("migration")["All moves six months late"]
    move = 8_580_000 + 6 * (233_600 - 146_000) + 6 * 100_000
    assert late.costs == {"stay": to_the_cent(9_849_600), "move": to_the_cent(move)}
    assert (late.winner, late.lead, late.verdict) == ("move", to_the_cent(144_000), "Same winner")


def test_a_lower_speed_touches_only_the_new_chip_and_reverses_the_answer():
    slower = outcomes("migration")["Speed 25% lower"]
    assert slower.changes == {"workloads.chat.speed.v6e": 1200}
    # In nodes of 4, 100 chips become 136 for 30 months, and the parallel run's 20 become 28 for 2.
    assert slower.costs["move"] == to_the_cent(8_580_000 + (36 * 30 + 8 * 2) * 730 * 2)
    assert (slower.winner, slower.verdict) == ("stay", "Winner changes")


def test_no_credits_adds_back_what_they_paid():
    assert outcomes("hybrid")["No credits"].costs["hybrid"] == to_the_cent(2_474_222.4 + 408_800)


def test_growth_stops_at_the_first_months_size():
    stopped = outcomes("migration", {"workloads.chat.growth": 0.8})["Growth stops"]
    assert stopped.costs == {"stay": to_the_cent(9_849_600), "move": to_the_cent(8_580_000)}


@pytest.mark.parametrize(
    ("name", "factor", "winner"), [("Prices fall", 0.5, "stay"), ("Prices rise", 1.2, "lock")]
)
def test_prices_move_and_a_locked_rate_does_not(name, factor, winner):
    outcome = outcomes("price_lock")[name]
    stay = sum(186_880 * factor ** (month / 12) for month in range(36))
    assert outcome.costs == {"stay": to_the_cent(stay), "lock": to_the_cent(64 * 730 * 2.8 * 36)}
    assert outcome.winner == winner


def test_one_that_does_not_apply_says_why_and_is_not_counted():
    results = evaluate(case("migration"))
    found = what_if_outcomes(results)
    assert (found[6].verdict, found[6].costs) == ("Does not apply: no option has credits", {})
    assert what_ifs_sentence(results, found) == (
        "The winner changes in 1 of 5 what-ifs: “Speed 25% lower”."
    )


def test_an_option_that_is_not_eligible_never_wins():
    outcome = outcomes("not_eligible")["Prices fall"]
    assert (outcome.winner, outcome.lead) == ("stay", None)
    assert outcome.not_eligible == {"gated", "short"}


def test_ones_own_survives_the_file_and_says_what_it_changes(tmp_path):
    tcogui.save(case("migration", own({TPU_PRICE: 3})), tmp_path / "a.tco")
    outcome = what_if_outcomes(evaluate(tcogui.load(tmp_path / "a.tco")))[-1]
    assert outcome.costs["move"] == to_the_cent(8_580_000 + (100 * 30 + 20 * 2) * 730)
    assert outcome.description == (
        "tpu › On-demand price: $3.00 a chip-hour instead of $2.00 a chip-hour."
    )


def test_ones_own_may_change_the_horizon():
    outcome = outcomes("migration", own({"finance.horizon_months": 12}))["Own"]
    assert (outcome.costs["stay"], outcome.winner) == (to_the_cent(12 * 273_600), "stay")


def test_a_removed_input_is_left_out_and_blocks_nothing():
    gone = {"options.gone.credits.c.amount": 0}
    assert outcomes("migration", own(gone))["Own"].verdict == "Does not apply: its inputs are gone"
    partly = outcomes("migration", own({**gone, TPU_PRICE: 3}))["Own"]
    assert (partly.changes, partly.winner) == ({TPU_PRICE: 3}, "stay")
    assert "no longer there" in partly.description


def test_an_inconsistent_one_gives_its_reason_and_spares_the_others():
    found = outcomes("migration", own({"options.move.migration.start": 9}))
    assert "starts after the last go-live" in found["Own"].verdict
    assert found["Own"].costs == {}
    assert found["Prices fall"].costs


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({TPU_PRICE: -1}, "must be at least 0"),
        ({TPU_PRICE: "3"}, "must be a number"),
        ({"options.move.moves.chat.go_live": 2.5}, "whole number"),
        ({"title": 1}, "only numbers"),
        ({"offers.tpu.on_demnd": 1}, "Did you mean on_demand"),
        ({"tests.t.throughput": 1}, "not the key of an input"),
        ({'a."b': 1}, "not the key of an input"),
    ],
)
def test_a_value_that_its_input_cannot_take_is_refused(values, message):
    with pytest.raises(InputError, match=message):
        case("migration", own(values))


def test_versions_compare_what_ifs_in_their_inputs_units():
    before, after = (case("migration", own({TPU_PRICE: price})) for price in (3, 4))
    [added], [changed] = changes_between(case("migration"), before), changes_between(before, after)
    assert "What-ifs › Own" in str(added)
    assert "tpu › On-demand price" in str(changed)
    assert "$4.00 a chip-hour" in str(changed)
