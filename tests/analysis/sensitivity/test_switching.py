"""In `small`, 80 GPUs at $4 can give way to 104 TPUs for the last 18 months, for a $1,000 fee."""

import json
import random

import pytest

import tcogui
from tcogui.analysis.sensitivity.breakeven import breakeven
from tcogui.analysis.sensitivity.scan import Spans
from tcogui.analysis.sensitivity.shared_figures import shared_figures, sharing
from tcogui.analysis.sensitivity.switching import switching_values
from tcogui.analysis.sensitivity.tornado import tornado
from tcogui.analysis.sensitivity.walk_away import walk_away_prices
from tcogui.cli import main
from tcogui.common.errors import InputError
from tcogui.common.progress import Cancelled
from tcogui.model.later_deals import varied
from tcogui.model.results import evaluate
from tcogui.scenario.checks import find_problems
from tcogui.scenario.twin_quotes import following
from tests.small import MIGRATION, MOVE, contract, purchase, small
from tests.support import ROOT, case

EXAMPLES = sorted((ROOT / "data" / "examples").glob("*.tco"))
GEMMA = str(EXAMPLES[-1].with_name("7_gemma_study.tco"))
PRICE, SPEED = "offers.tpu.on_demand", "workloads.chat.speed.v6e"
FEES, GO_LIVE = f"{MIGRATION}.tasks.port.fees", f"{MOVE}.go_live"
HOURS = 730 * 18
TIE_PRICE = (80 * HOURS * 4 - 1000) / (104 * HOURS)  # $3.0762
# At $3, each month on TPUs saves (80 × 4 − 104 × 3) × 730.
MONTHLY = 5840


def tie(key, changes=None):
    return breakeven(evaluate(small(changes)), key, "move")


def switching(changes=None):
    return {value.key: value for value in switching_values(evaluate(small(changes)))}


def walk_away(changes=None):
    return {price.supplier: price for price in walk_away_prices(evaluate(small(changes)))}


def ranged(key, low, high, **more):
    return {f'ranges."{key}"': {"low": low, "high": high, **more}}


def test_the_gemma_study_ties_at_5_21(capsys):
    words = ["breakeven", GEMMA, "offers.h100.on_demand", "--option", "tpu"]
    assert main([*words, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "value": pytest.approx(4.2 * 236.291 / 190.66),
        "eligible": True,
        "jump": None,
        "several": False,
    }
    assert main(words) == 0
    assert "$5.2052 a chip-hour" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("key", "changes", "expected"),
    [
        pytest.param(PRICE, {}, TIE_PRICE, id="price"),
        pytest.param(FEES, {PRICE: 3}, 18 * MONTHLY, id="a hundred times today's value"),
        pytest.param(FEES, {PRICE: 3, FEES: 0}, 18 * MONTHLY, id="from zero"),
        pytest.param(SPEED, {FEES: 0}, 2000, id="near end of a flat stretch"),
        pytest.param(GO_LIVE, {PRICE: 3, FEES: 10 * MONTHLY}, 15, id="whole month"),
        pytest.param("finance.horizon_months", {PRICE: 3, FEES: 10 * MONTHLY}, 16, id="horizon"),
        pytest.param("workloads.chat.last_month", {PRICE: 3, FEES: 2 * MONTHLY}, 8, id="absent"),
        pytest.param("options.move.spot.tpu", {}, (4 - TIE_PRICE) / 2, id="absent share"),
        pytest.param(FEES, {}, None, id="only a negative fee would tie"),
        pytest.param("offers.api.token_price", {}, None, id="no effect"),
        pytest.param("bands.0", {}, None, id="bands must add up"),
    ],
)
def test_breakeven(key, changes, expected):
    assert tie(key, changes).value == (expected and pytest.approx(expected))


def test_a_jump_across_the_tie_is_not_a_tie():
    # 160,000 tokens a second fit on 72 chips from 2,222.2 a chip.
    found = tie(SPEED)
    assert found.value is None
    assert found.jump.after == pytest.approx(160_000 / 72)
    assert found.jump.saving_before == pytest.approx(-1000)
    assert found.jump.saving_after == pytest.approx(8 * HOURS * 4 - 1000)
    assert "from costing $1,000 more to $419,480 less, without a tie" in found.sentence


def test_a_tie_that_the_checks_would_refuse_is_not_offered():
    # It would tie with a go-live in month 5.
    changes = {PRICE: 3, FEES: 20 * MONTHLY}
    assert tie(GO_LIVE, changes).value == 5
    assert tie(GO_LIVE, {**changes, f"{MIGRATION}.start": 6}).value != 5


def test_the_nearer_of_two_ties_is_given():
    # n committed TPUs at $2 cost 104 × 4 − 2n an hour up to 104, then 2n. GPUs cost 320.
    deal = contract(offer="tpu", start=7, months=18, rate=2)
    key = "options.move.contracts.deal"
    for chips, expected in ((100, 48), (110, 160)):
        found = tie(f"{key}.chips", {FEES: 0, key: {**deal, "chips": chips}})
        assert (found.value, found.several) == (expected, True)


def test_a_tie_between_options_that_are_not_both_eligible_says_so():
    found = tie(PRICE, {"options.move.gates.legal": {"status": "fail"}})
    assert (found.value, found.eligible) == (pytest.approx(TIE_PRICE), False)


@pytest.mark.parametrize(
    ("key", "option", "message"),
    [
        (PRICE, "mvoe", "Did you mean move"),
        (PRICE, "stay", "baseline itself"),
        ("title", "move", "not a number"),
        ("offers.tpu", "move", "group of inputs"),
        ("offers.tpuu.on_demand", "move", "Did you mean tpu"),
        ("offers.tpu.purchase", "move", "It is empty"),
        ("workloads.chat.speed.v6", "move", "Did you mean v6e"),
    ],
)
def test_bad_questions_are_refused(key, option, message):
    with pytest.raises(InputError, match=message):
        breakeven(evaluate(small()), key, option)


def test_switching_values_are_rounded_to_the_safe_side():
    found = switching()
    assert found[PRICE].below.beyond == pytest.approx(TIE_PRICE, rel=1e-5)
    assert found[PRICE].sentence == (
        "“stay” stays cheapest while the on-demand price of “tpu” is at least $3.08 a chip-hour "
        "(now $4.00). Below that, “move” takes over."
    )
    assert found[SPEED].above.safe == 2220
    assert not found[GO_LIVE].switches
    assert "wherever" in found[GO_LIVE].sentence


def test_the_last_go_live_is_a_date():
    # The fee takes ten and a half months to win back, so month 14 is the last.
    found = switching({PRICE: 3, FEES: 10.5 * MONTHLY})[GO_LIVE]
    assert "go live by February 2028" in found.sentence


def test_what_lies_within_its_range_comes_first():
    found = list(switching(ranged(SPEED, 1000, 2300)).values())
    assert (found[0].key, found[0].within_range) == (SPEED, True)
    assert not any(value.within_range for value in found[1:])


def test_running_short_of_chips_ends_the_lead():
    deal = contract(offer="tpu", chips=104, start=7, months=18, rate=2)
    found = switching({PRICE: None, "options.move.contracts.deal": deal})[SPEED]
    assert found.below.beyond == pytest.approx(160_000 / 104, rel=1e-5)
    assert "at least 1,540" in found.sentence
    assert "runs short of chips and “stay” takes over" in found.sentence


def test_several_crossings_are_told():
    # Both sides round up to whole nodes, so the lead comes and goes as the work shrinks.
    key = "workloads.chat.million_tokens"
    found = switching({PRICE: 3, **ranged(key, 300_000, 500_000)})[key]
    # Down at 72 GPUs there are 96 TPUs, which cost the same, and the fee decides.
    assert found.below.beyond == pytest.approx(420_480 * 72 / 80, rel=1e-5)
    assert found.below.comes_back
    assert "more than once" in found.sentence


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_each_switching_value_put_back_changes_the_winner(path):
    results = evaluate(tcogui.load(path))
    limits = [(v.key, x) for v in switching_values(results) for x in (v.below, v.above) if x]
    assert limits
    for key, limit in limits:
        keys = [*sharing(results.scenario, key), *following(results.scenario, {key: limit.beyond})]
        safe, beyond = (
            varied(results, dict.fromkeys(keys, value)) for value in (limit.safe, limit.beyond)
        )
        best, leader = (
            safe.number(safe.model.options[o.id].totals.present_cost)
            for o in (safe.recommended, results.recommended)
        )
        assert leader == pytest.approx(best, abs=0.01), key
        assert getattr(beyond.recommended, "id", None) != results.recommended.id, key


@pytest.mark.parametrize(
    "path", [EXAMPLES[-1], ROOT / "tests/model/large_deals.tco"], ids=["quotes", "deals"]
)
def test_what_is_searched_passes_the_checks(path):
    scenario = tcogui.load(path)
    spans, keys = Spans(scenario), sorted(evaluate(scenario).model.variables)
    for key in random.Random(1).sample(keys, 120):
        span = spans.plausible(key)
        for end in (span.low, span.high):
            assert not find_problems(tcogui.with_values(scenario, {key: end})), (key, end)


def test_walk_away_prices():
    found = walk_away()
    assert found["tpu"].factor == pytest.approx(TIE_PRICE / 4)
    assert "cut its prices by 23.1%" in found["tpu"].sentence
    assert "$3.07 a chip-hour" in found["tpu"].sentence
    assert found["gpu"].wins_today
    assert found["gpu"].factor == pytest.approx((104 * HOURS * 4 + 1000) / (80 * HOURS * 4))


def test_agreed_rates_move_with_the_listed_prices():
    deal = contract(offer="tpu", chips=52, start=7, months=18, rate=3)
    found = walk_away({"options.move.contracts.deal": deal})["tpu"]
    assert found.factor == pytest.approx((320 * HOURS - 1000) / ((52 * 3 + 52 * 4) * HOURS))


def quoted_twice():
    """52 TPUs at a quoted $3 for a year, and the rest of the 104 on demand at $4."""
    keys = ("offers.tpu.commit_1y", "options.move.contracts.deal.rate")
    deal = {"options.move.contracts.deal": contract(offer="tpu", chips=52, start=7, months=12)}
    sources = {f'sources."{key}"': {"basis": "quoted"} for key in keys}
    return {**deal, **sources, "offers.gpu.on_demand": 4.5}


# 80 GPUs at $4.50 for 18 months, less the fees and the TPUs that are rented.
QUOTE_TIE = (360 * HOURS - 1000 - 4 * 730 * (52 * 12 + 104 * 6)) / (52 * 12 * 730)  # $2.3824


def test_a_walk_away_price_moves_the_quote_and_leaves_the_list_price_of_peaks():
    found = walk_away(quoted_twice())["tpu"]
    assert (found.key, found.factor) == ("offers.tpu.commit_1y", pytest.approx(QUOTE_TIE / 3))
    assert "cut its quoted prices by 20.6%" in found.sentence


def test_a_quote_that_cannot_decide_alone_moves_with_the_other_prices():
    empty = walk_away({**quoted_twice(), "options.move.contracts.deal.chips": 0})["tpu"]
    assert empty.factor == pytest.approx((360 * HOURS - 1000) / (416 * HOURS))
    assert "has no chips now" in empty.sentence
    few = walk_away({**quoted_twice(), "options.move.contracts.deal.chips": 8})["tpu"]
    assert few.factor == pytest.approx((360 * HOURS - 1000) / (416 * HOURS - 8 * 12 * 730))


def test_a_quote_that_stands_twice_has_one_switching_value():
    found = switching(quoted_twice() | ranged("options.move.contracts.deal.rate", 2, 3))
    assert found["offers.tpu.commit_1y"].within_range
    assert "options.move.contracts.deal.rate" not in found
    assert found["offers.tpu.commit_1y"].below.beyond == pytest.approx(QUOTE_TIE, abs=1e-4)


def test_a_figure_that_two_options_share_moves_in_both():
    # “move” wins back 18 months' saving. Its twin goes live a month later, so it is always behind.
    twin = "options.twin.migration.tasks.port.fees"
    later = {
        "options.twin": small().options["move"].to_data(),
        "options.twin.moves.chat.go_live": 8,
    }
    spreads = ranged(FEES, 0, 200_000, group="Port") | ranged(twin, 0, 200_000, group="Port")
    found = switching({PRICE: 3, **later, **spreads})
    assert twin not in found
    assert found[FEES].above.beyond == pytest.approx(18 * MONTHLY, rel=1e-5)
    assert found[FEES].sentence.endswith("The figure is the same in “twin”.")
    found = switching({PRICE: 3, **later, **spreads, "options.twin.moves.chat.go_live": 6})
    assert FEES not in found and found[twin].sentence.endswith("is the same in “move”.")


def test_a_shared_figure_is_paired_deal_by_deal_where_options_have_several():
    bought = {"purchases": {deal: purchase(power_price=0.1) for deal in ("now", "later")}}
    keys = [f"options.{o}.purchases.{d}.power_price" for o in "ab" for d in ("now", "later")]
    changes = {"options.a": bought, "options.b": bought}
    for key in keys:
        changes |= ranged(key, 0.05, 0.2, group="Electricity")
    assert shared_figures(small(changes)) == {keys[2]: keys[0], keys[3]: keys[1]}


def test_what_used_hardware_must_fetch():
    # Renting costs 80 × 730 × 24 × $4 = $5,606,400, and $8M of chips keep $4M of their value.
    bought = {"purchases": {"p": purchase(price=100_000, life_months=48)}}
    found = switching({"options.move": bought})["finance.used_hardware_value"]
    assert found.below.beyond == pytest.approx((8e6 - 5_606_400) / 4e6, abs=1e-5)
    assert "while what used hardware fetches is at least 59.9%" in found.sentence
    assert "finance.used_hardware_value" not in switching()


@pytest.mark.parametrize("pricing", [{}, {"rate": None, "plan": "commit_1y"}])
def test_signed_contracts_keep_their_price(pricing):
    # 40 GPUs are signed at $3. Moving rents 104 TPUs in place of the other 40, and wins back
    # all of the stranded contract: 160 × factor + 120 = 416 an hour.
    changes = {"contracts.old": contract(chips=40, **pricing), "options.move.stranded_recovery": 1}
    assert walk_away({**changes, FEES: 0})["gpu"].factor == pytest.approx((416 - 120) / 160)


def test_owned_hardware_keeps_its_price():
    owned = {"offers.gpu.purchase": 30_000, "options.move.sell.old": 6}
    listed, agreed = (
        walk_away({"purchases.old": purchase(chips=40, price=price), **owned})["gpu"].factor
        for price in (None, 30_000)
    )
    assert listed == pytest.approx(agreed)


def test_suppliers_without_a_walk_away_price():
    assert "cannot win on price" in walk_away({FEES: 5e6})["tpu"].sentence
    same = walk_away({"offers.gpu.provider": "Acme", "offers.tpu.provider": "ACME"})
    assert [(name, price.factor) for name, price in same.items()] == [("Acme", None)]


def test_one_option_has_nothing_to_reverse():
    results = evaluate(case("rental"))
    assert (switching_values(results), walk_away_prices(results)) == ([], [])
    assert tornado(results) is None


@pytest.mark.parametrize("search", [switching_values, walk_away_prices, tornado])
def test_a_search_can_be_cancelled(search):
    def stop(done):
        raise Cancelled

    with pytest.raises(Cancelled):
        search(evaluate(small(ranged(PRICE, 2, 5))), progress=stop)


def test_the_tornado_is_the_gap_at_each_end_widest_first():
    found = tornado(evaluate(small({**ranged(FEES, 0, 3000), **ranged(PRICE, 2, 5)})))
    price, fees = found.swings
    assert found.gap == pytest.approx(96 * HOURS + 1000)
    assert (price.low.gap, price.high.gap) == pytest.approx(
        (1000 - 112 * HOURS, 1000 + 200 * HOURS)
    )
    assert (price.low.winner, price.high.winner, price.reverses) == ("move", "stay", True)
    assert (fees.high.gap - fees.low.gap, fees.reverses) == (pytest.approx(3000), False)


def test_a_group_is_one_bar():
    keys = (PRICE, "offers.gpu.on_demand")
    changes = ranged(keys[0], 2, 5, group="market") | ranged(keys[1], 2, 5, group="market")
    (swing,) = tornado(evaluate(small(changes))).swings
    assert (swing.keys, swing.low.gap) == (keys, pytest.approx(24 * 2 * HOURS + 1000))
