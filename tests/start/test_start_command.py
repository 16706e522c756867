import json

import pytest

import tcogui
from tcogui.cli import main
from tcogui.guide.answers import ALTERNATIVES, Alternative, Answers
from tests.support import ROOT, to_the_cent

MUNICH = ROOT / "data" / "tutorial"
# 730 hours of ten 8-chip servers at $32 each, and of four single chips at $2.
BILL = """\
BilledCost,EffectiveCost,BillingCurrency,ChargeCategory,ChargeDescription,ChargePeriodStart,\
ChargePeriodEnd,ConsumedQuantity,ConsumedUnit,ProviderName,ServiceName
233600,233600,{0},Usage,Linux p5.48xlarge Instance Hour,2026-10-01T00:00:00Z,\
2026-11-01T00:00:00Z,7300,Hours,AWS,Amazon Elastic Compute Cloud
5840,5840,{0},Usage,Linux g6e.xlarge Instance Hour,2026-10-01T00:00:00Z,\
2026-11-01T00:00:00Z,2920,Hours,AWS,Amazon Elastic Compute Cloud
"""


@pytest.fixture
def run(tmp_path, capsys):
    def run(answers, out="plan.tco"):
        text = answers if isinstance(answers, str) else json.dumps(answers)
        (tmp_path / "answers.json").write_text(text, encoding="utf-8")
        code = main(["start", str(tmp_path / "answers.json"), str(tmp_path / out), "--json"])
        printed = capsys.readouterr()
        if code:
            assert code == 2 and not (tmp_path / out).exists()
            return None, printed.err
        data = json.loads(printed.out)
        scenario = tcogui.load(data["written"])
        assert list(data["options"]) == list(scenario.options)
        return scenario, "\n".join(data["warnings"])

    return run


def first_bill(scenario):
    """What the baseline pays for chips and tokens in the first month."""
    bare = tcogui.with_values(scenario, {"staff": None, "costs": None, "ranges": None})
    return tcogui.report(bare)["options"]["stay"]["monthly"][1]


@pytest.mark.parametrize(
    ("billed_in", "answers", "rate"),
    [
        ("USD", {}, 1),
        ("EUR", {"usd_rate": 0.9}, 1),
        ("USD", {"currency": "EUR", "usd_rate": 0.9}, 0.9),
    ],
)
def test_a_bill_is_enough_and_the_first_month_agrees_with_it(
    run, tmp_path, billed_in, answers, rate
):
    (tmp_path / "bill.csv").write_text(BILL.format(billed_in), encoding="utf-8")
    scenario, _ = run({"files": ["bill.csv"], "pattern": "steady", **answers})
    assert scenario.finance.currency == ("EUR" if answers else "USD")
    prices = {offer.accelerator: offer.on_demand for offer in scenario.offers.values()}
    assert prices == {"h100_sxm": 4, "l40s": 2}
    assert first_bill(scenario) == to_the_cent((233_600 + 5_840) * rate)


def test_chips_on_a_bill_are_rented_beside_those_that_are_owned(run, tmp_path):
    (tmp_path / "bill.csv").write_text(BILL.format("USD"), encoding="utf-8")
    scenario, _ = run({"files": ["bill.csv"], "chips": 16, "holding": "owned"})
    assert [row.chips for row in scenario.purchases.values()] == [16]
    assert [work.chip_hours for work in scenario.workloads.values()] == [
        16 * 730 * 0.6,
        58_400,
        2_920,
    ]


def test_a_token_bill_is_split_between_prompts_and_answers(run):
    answers = {"token_bill": 90_000, "token_price": 10, "input_token_price": 2, "prompt_ratio": 10}
    scenario, _ = run(answers)
    assert [work.million_tokens for work in scenario.workloads.values()] == [90_000 / (10 + 10 * 2)]
    assert first_bill(scenario) == to_the_cent(90_000)


def test_a_spend_commitment_is_owed(run):
    today = {"chips": 80, "price": 4, "utilisation": 1, "pattern": "steady", "growth": 0}
    promise = {"promised_spend": 5e6, "promise_months": 24, "other_spend": 100_000}
    shortfall = tcogui.report(run(today | promise)[0])["options"]["stay"]["categories"]["shortfall"]
    assert shortfall == to_the_cent(2 * (5e6 - 12 * (80 * 730 * 4 + 100_000)))


def test_quoted_quantities_are_kept(run):
    wishes = [{"kind": "newer", "price": 5, "chips": 16}, {"kind": "buy", "chips": 8}]
    today = {"chips": 256, "holding": "contract", "months_left": 6, "renewal_chips": 64}
    scenario, _ = run({**today, "alternatives": wishes})
    firsts = [next(iter((o.contracts | o.purchases).values())) for o in scenario.options.values()]
    assert [row.chips for row in firsts] == [64, 16, 8]


def test_open_questions_are_warnings_and_the_scenario_is_still_written(run):
    wishes = [{"kind": "trainium"}, {"kind": "tokens"}, {"kind": "tpu"}]
    scenario, warnings = run({"chips": 64, "holding": "contract", "alternatives": wishes})
    assert list(scenario.options) == ["stay", "tpu"]
    for words in ("months_left: Say how many", "Left out. Trainium", "Left out. Pay per token"):
        assert words in warnings
    assert "Left out. Trainium" in scenario.notes


def test_a_quote_whose_chip_has_no_speed_waits_for_one(run):
    today = {"accelerator": "l4", "chips": 900, "price": 0.7}
    answers = {**today, "files": [str(MUNICH / "q3_google.csv")]}
    scenario, warnings = run(answers)
    assert list(scenario.options) == ["stay"]
    assert "Enter the speed of TPU v6e. It would be cheapest from about" in warnings
    scenario, _ = run({**answers, "speeds": {"tpu_v6e": {"speed": 5}}})
    assert scenario.workloads["serving"].speed == {"l4": 1, "tpu_v6e": 5}


def test_quotes_given_together_are_one_round_of_first_offers(run):
    quotes = [str(MUNICH / name) for name in ("q2_neocloud.xlsx", "q3_google.csv")]
    speeds = {"b200": {"speed": 2}, "tpu_v6e": {"speed": 0.5}}
    scenario, _ = run({"chips": 96, "start": "2027-01", "files": quotes, "speeds": speeds})
    (first,) = scenario.sourcing.rounds.values()
    assert [(bid.price, bid.list_price) for bid in first.bids] == [(4.2, None), (1.35, 2.97)]
    assert first.before is None
    for option, figures in tcogui.report(scenario)["options"].items():
        assert first.after.npv[option] == to_the_cent(figures["present_cost"])


def test_a_budget_by_fiscal_quarter_is_dated_and_scaled_to_todays_work(run):
    today = {"chips": 100, "utilisation": 0.5, "start": "2027-01", "fiscal_year_start": 4}
    scenario, _ = run({**today, "files": [str(MUNICH / "demand.xlsx")]})
    path = scenario.workloads["serving"].path
    assert [step.amount for step in path[:4]] == [365 * index for index in (100, 105, 110, 220)]


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ("{", "line 1"),
        ("[]", "keys and values"),
        ({}, "Give one of these three"),
        ({"chps": 8}, "Did you mean chips?"),
        ({"chips": -8}, "chips"),
        ({"chips": 8, "start": "soon"}, "2027-01"),
        ({"chips": 8, "accelerator": "a100_80gb"}, "Did you mean a100_80?"),
        ({"chips": 8, "alternatives": [{"kind": "moon"}]}, "alternatives.0.kind"),
        ({"chips": 8, "files": ["nowhere.csv"]}, "nowhere.csv"),
    ],
)
def test_bad_answers_are_refused_with_their_cause(run, answers, cause):
    assert cause in run(answers)[1]


def test_the_manual_lists_every_answer_and_its_example_works(run):
    page = (ROOT / "docs" / "developers" / "commands.md").read_text(encoding="utf-8")
    keys = {*Answers.model_fields, *Alternative.model_fields, *ALTERNATIVES} - {"name"}
    assert {key for key in keys if f"`{key}`" not in page} == set()
    scenario, _ = run(page.partition("```json")[2].partition("```")[0])
    assert list(scenario.options) == ["stay", "newer", "tpu"]


def test_only_a_scenario_is_written(run):
    assert "ends in .tco" in run({"chips": 8}, "plan.xlsx")[1]
