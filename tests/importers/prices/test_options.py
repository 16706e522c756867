"""A quote on its way into a scenario."""

import random
import re
from pathlib import Path

import pytest
from pytest import approx

import tcogui
from tcogui.common.errors import InputError
from tcogui.guide.alternatives import add_alternatives
from tcogui.guide.answers import Alternative
from tcogui.importers import prices
from tcogui.importers.preview import Request
from tcogui.model.results import evaluate
from tcogui.scenario.checks import find_problems
from tcogui.scenario.editing import with_values
from tests.support import case

MUNICH = Path(__file__).parents[3] / "data" / "tutorial"
ORDER = """Supplier: NordCompute
GPU,GPUs,Term,Price per GPU-hour (USD)
B200,64,24 months,{rate}
{lines}
"""
TRIES = 40
SPEED = {"speed.serving.b200": "2.2"}


@pytest.fixture
def munich():
    return case("munich")


@pytest.fixture
def today(munich):
    """Before any quote came: only an assumed renewal."""
    gone = [f"options.{key}" for key in munich.options if key != "renew"]
    gone += ["offers.neo", "offers.tpu", "offers.own"]
    assumed = {"offer": "gpu", "chips": 160, "months": 36, "rate": 3.6, "start": 10}
    changes = {"workloads.serving.speed": {"h100": 1}, "options.renew.contracts.plan": assumed}
    return with_values(munich, dict.fromkeys(gone) | changes)


def preview_of(scenario, quote, answers=None):
    given = (MUNICH / quote, None) if "\n" not in quote else (Path("quote.csv"), quote)
    return prices.read(Request(*given, answers or {}, scenario))


def imported(scenario, quote, answers=None):
    return with_values(scenario, preview_of(scenario, quote, answers).changes(scenario))


def told(preview):
    return dict(preview.overview[-1][1])


def still_open(preview):
    return [question.id for question in preview.questions if question.answer is None]


def cost(scenario, option):
    return tcogui.report(scenario)["options"][option]["present_cost"]


def test_a_renewal_replaces_the_assumed_one_on_the_same_offer(today):
    said = told(preview_of(today, "q1_aws.xlsx"))["Option"]
    assert said == "In “renew” it replaces 160 chips at $3.60 from Oct 2027."
    after = imported(today, "q1_aws.xlsx")
    assert (after.offers.keys(), after.options.keys()) == (today.offers.keys(), {"renew"})
    (row,) = after.options["renew"].contracts.values()
    assert (row.offer, row.chips, row.start, row.rate, row.prepaid) == ("gpu", 96, 10, 3.25, 0.5)
    assert after.contracts == today.contracts


def test_a_deal_comes_on_top_only_when_asked_and_says_so(today):
    answers = {"replace.renew": "keep"}
    assert "160 chips at $3.60" in told(preview_of(today, "q1_aws.xlsx", answers))["Also paid for"]
    assert len(imported(today, "q1_aws.xlsx", answers).options["renew"].contracts) == 2


def test_a_signed_contract_keeps_the_price_of_its_plan(today):
    on_plan = {"contracts.plan.rate": None, "contracts.plan.plan": "commit_3y"}
    before = with_values(today, {**on_plan, "offers.gpu.commit_3y": 3.9})
    assert imported(before, "q1_aws.xlsx").offers["gpu"].commit_3y == 3.9


def test_a_new_option_waits_for_the_speed(today):
    preview = preview_of(today, "q2_neocloud.xlsx")
    assert still_open(preview) == ["speed.serving.b200"]
    with pytest.raises(InputError, match="How fast is one B200"):
        preview.changes(today)
    for nonsense in ("fast", "0", "-2"):
        assert still_open(preview_of(today, "q2_neocloud.xlsx", {"speed.serving.b200": nonsense}))


@pytest.mark.parametrize(
    ("quote", "options"),
    [
        ("q2_neocloud.xlsx", ["nordcompute_b200"]),
        ("q3_google.csv", ["google_cloud_tpu_v6e"]),
        ("q4_oem.csv", ["buy_rackwerk_b200", "lease_rackwerk_b200"]),
    ],
)
def test_a_quote_becomes_an_option_that_can_be_costed(today, quote, options):
    answers = {**SPEED, "speed.serving.tpu_v6e": "estimate"}
    after = imported(today, quote, answers | ({"provider": "Rackwerk"} if "oem" in quote else {}))
    assert list(after.options) == ["renew", *options]
    evaluate(after)
    for key in options:
        option = after.options[key]
        (row,) = (*option.contracts.values(), *option.purchases.values())
        assert {work: (m.to, m.go_live) for work, m in option.moves.items()} == {
            "serving": (row.offer, 10)
        }
        assert option.migration.tasks
        assert not after.sources[f"offers.{row.offer}.on_demand"].confirmed
    assert after.options["renew"] == today.options["renew"]


def test_credits_and_the_commitment_count_from_the_start(today):
    after = imported(today, "q3_google.csv", {"speed.serving.tpu_v6e": "0.55", "start": "Nov 2027"})
    option = after.options["google_cloud_tpu_v6e"]
    credits = [(c.amount, c.currency, c.first_month, c.expires) for c in option.credits.values()]
    assert credits == [(250_000, "USD", 11, 22), (250_000, "USD", 23, 34)]
    (promise,) = option.spend_commitments.values()
    assert (promise.provider, promise.start, len(promise.periods)) == ("Google Cloud", 11, 3)


def test_servers_need_a_seller_and_take_their_colocation(today):
    assert "provider" in still_open(preview_of(today, "q4_oem.csv", SPEED))
    after = imported(today, "q4_oem.csv", {**SPEED, "provider": "Rackwerk"})
    bought, leased = after.rows("purchases").values()
    for row in (bought, leased):
        assert (row.seller, row.price) == ("Rackwerk", 48_625)
        assert row.chips * row.kw_per_chip * row.colo_price == approx(25_200)
    assert (bought.financing, leased.financing.buyout) == (None, approx(0.1))
    again = imported(after, "q4_oem.csv", {"provider": "Rackwerk GmbH"})
    assert again.rows("purchases").keys() == after.rows("purchases").keys()


def test_a_revised_quote_replaces_the_first_with_all_its_terms(today):
    lines = "20% upfront\nCredits of $9,000\nMinimum spend $1M a year\nSupport: $900 per month\nRenews automatically"
    first = imported(today, ORDER.format(rate="4.00", lines=lines), SPEED)
    key = "options.nordcompute_b200"
    option = first.options["nordcompute_b200"]
    extras = ("credits", "spend_commitments", "costs", "gates")
    assert [len(getattr(option, each)) for each in extras] == [1, 1, 1, 1]
    assert "Renews automatically" in option.gates["unread_terms"].evidence
    first = with_values(first, {f"{key}.costs.own": {"once": 5}})
    revision = ORDER.format(rate="3.68", lines="")
    gone = told(preview_of(first, revision))["Replaced with it"]
    assert gone == "“Credits from Oct 2027”, “Spend with NordCompute”, “Support”"
    after = imported(first, revision)
    assert (after.offers.keys(), after.options.keys()) == (
        first.offers.keys(),
        first.options.keys(),
    )
    revised = after.options["nordcompute_b200"]
    (row,) = revised.contracts.values()
    assert (row.rate, row.prepaid, row.start) == (3.68, 0, 10)
    assert [list(getattr(revised, each)) for each in extras] == [[], [], ["own"], []]
    assert (revised.moves, revised.migration) == (option.moves, option.migration)


def test_alternatives_become_an_option_each(today):
    quote = ORDER.format(rate="4.00", lines="B200,64,36 months,3.50")
    after = imported(today, quote, SPEED)
    terms = [[row.months for row in option.contracts.values()] for option in after.options.values()]
    assert terms == [[36], [24], [36]]
    assert imported(after, quote).options == after.options


def test_a_quote_takes_over_an_option_that_assumed_another_supplier(today):
    before, (key,) = add_alternatives(today, [Alternative(kind="newer", speed=2.2)])
    chosen = key.removeprefix("options.")
    after = imported(before, "q2_neocloud.xlsx", {"option": chosen})
    option = after.options[chosen]
    (offer,) = {row.offer for row in option.contracts.values() if row.phases}
    on_b200 = [
        row for row in option.contracts.values() if after.offers[row.offer].accelerator == "b200"
    ]
    assert (len(on_b200), option.moves["serving"].to) == (1, offer)
    evaluate(after)


def test_a_missing_exchange_rate_and_a_start_that_has_passed_are_asked(today):
    quote = ORDER.format(rate="4.00", lines="Start date: 1 June 2026").replace("USD", "GBP")
    assert set(still_open(preview_of(today, quote, SPEED))) == {"fx.GBP", "start.2026-06"}
    after = imported(today, quote, {**SPEED, "fx.GBP": "1.15", "start.2026-06": "Feb 2027"})
    (row,) = after.options["nordcompute_b200"].contracts.values()
    assert (after.finance.fx["GBP"], row.start) == (1.15, 2)
    evaluate(after)


@pytest.mark.parametrize(
    ("quote", "option"), [("q2_neocloud.xlsx", "neocloud"), ("q3_google.csv", "tpu")]
)
def test_the_files_give_the_deals_that_were_typed_by_hand(munich, quote, option):
    after = imported(munich, quote)
    assert after.options.keys() == munich.options.keys()
    assert cost(after, option) == approx(cost(munich, option), abs=0.005)


def test_servers_replace_the_assumed_ones_and_keep_what_no_quote_gives(munich):
    after = imported(munich, "q4_oem.csv", {"provider": "Server maker"})
    assert (after.options.keys(), after.offers.keys()) == (
        munich.options.keys(),
        munich.offers.keys(),
    )
    # The quote rents 120 kW, where the scenario had 64 chips of 1.8 kW.
    after = with_values(after, {"options.buy.purchases.racks.kw_per_chip": 1.8})
    assert cost(after, "buy") == approx(cost(munich, "buy"), abs=0.005)
    assert after.options["lease"].purchases["racks"].financing.rate == approx(0.0913, abs=5e-5)


def test_a_garbled_quote_gives_a_message_or_a_scenario_that_can_be_costed(today):
    chance, costed = random.Random(13), 0
    quote = """Supplier: NordCompute
GPU,GPUs,From month,To month,Price per GPU-hour (USD),Start date
B200,32,1,3,4.20,2027-10-01
B200,64,4,24,3.70,
Prepayment: 20%, credited against the final 2 months
First 2 months free
Termination after month 12: 50% of remaining fees and $1,000
Credits of $9,000 in 2 equal tranches in months 1 and 13. Each expires after 12 months.
Minimum spend $1M a year for 2 years
The price falls 5% from month 13
Storage: 10 TB at $50 per TB per month"""
    junk = ["0", "0", "1", "999", "9" * 30, "", ",", "-", "%", " 0 ", "\n", "1e308"]
    for _ in range(TRIES):
        parts = re.split(r"(\d+)", quote)
        for _ in range(chance.randint(1, 3)):
            parts[chance.randrange(1, len(parts), 2)] = chance.choice(junk)
        preview = preview_of(today, "".join(parts), {**SPEED, "assume": "none"})
        try:
            changes = preview.changes(today)
        except InputError as error:
            assert str(error).startswith(("Answer this", "No price")), "".join(parts)
        else:
            assert not find_problems(with_values(today, changes)), "".join(parts)
            costed += 1
    assert costed > TRIES / 2


@pytest.mark.parametrize(
    ("answer", "baseline"), [("renewal", "renew_aws_h100_sxm"), ("keep", "stay")]
)
def test_a_first_renewal_is_the_baseline_unless_the_user_says_no(today, answer, baseline):
    lapsing = with_values(today, {"options": {"stay": {}}, "baseline": "stay"})
    after = imported(lapsing, "q1_aws.xlsx", {"baseline": answer})
    assert (after.baseline, list(after.options)) == (baseline, ["stay", "renew_aws_h100_sxm"])
    assert imported(lapsing, "q2_neocloud.xlsx", SPEED).baseline == "stay"


def test_the_power_that_colocation_sets_is_said(munich):
    said = told(preview_of(munich, "q4_oem.csv", {"provider": "Server maker"}))["Power"]
    assert said.startswith("1.875 kW a chip, in place of 1.8,")  # 120 kW for 64 chips


HANDED_BACK = """Supplier: Rackwerk
Item,Qty,Unit price (EUR),Term (months)
HGX B200 8-GPU server (purchase),8,400000,
HGX B200 8-GPU server - operating lease per month,8,{rental},24
"""


@pytest.mark.parametrize("rental", [9_000, 14_000, 21_000])
def test_hardware_that_is_handed_back_costs_its_rentals_and_no_more(today, rental):
    quote, answers = HANDED_BACK.format(rental=rental), {**SPEED, "assume": "none"}
    for unclear in ("", "0.07", "cheap", "700"):
        assert "lease.rate" in still_open(preview_of(today, quote, {"lease.rate": unclear}))
    after = imported(today, quote, {**answers, "lease.rate": "6%"})
    (row,) = after.options["lease_rackwerk_b200"].purchases.values()
    assert row.handed_back and row.financing.is_lease
    # What 24 rentals leave unpaid at 0.5% a month. The dearest leaves nothing.
    unpaid = 1.005**24 - rental / 400_000 * (1.005**24 - 1) / 0.005
    assert row.financing.buyout == approx(max(0, unpaid))
    paid = tcogui.report(after)["options"]["lease_rackwerk_b200"]["categories"]
    lines = ("hardware", "resale", "financing", "interest")
    assert sum(paid.get(line, 0) for line in lines) == approx(8 * 24 * rental, abs=0.01)


def test_a_lease_with_a_buyout_can_be_handed_back(today):
    answers = {**SPEED, "provider": "Rackwerk", "lease.end": "handed_back"}
    assert "then they go back" in told(preview_of(today, "q4_oem.csv", answers))["Lease"]
    bought, leased = imported(today, "q4_oem.csv", answers).rows("purchases").values()
    assert (bought.handed_back, leased.handed_back) == (False, True)


@pytest.mark.parametrize(
    ("quote", "answers", "node"),
    [
        ("q2_neocloud.xlsx", {}, 8),
        ("q2_neocloud.xlsx", {"node_chips.b200": "1"}, 1),
        ("Supplier: A\nGPU,GPUs,GPUs per node,Term,Price per GPU-hour\nB200,8,1,1 year,4", {}, 1),
    ],
)
def test_a_node_that_the_quote_leaves_out_is_the_usual_one(today, quote, answers, node):
    *_, offer = imported(today, quote, SPEED | answers).offers.values()
    assert (offer.accelerator, offer.node_chips) == ("b200", node)
