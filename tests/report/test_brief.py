"""What the memo says, whichever kind of file it becomes."""

import re

import pytest

from tcogui.model.results import evaluate
from tcogui.report.brief.blocks import Caveats, Grid, Lines, SideBySide
from tcogui.report.brief.findings import Findings
from tcogui.report.brief.memo import memo_of
from tcogui.report.brief.slides import slides_of
from tests.export.papers import EXAMPLES, findings_for, said_in
from tests.small import MIGRATION, contract, purchase, small, training
from tests.support import case


def pages(scenario):
    """Page one, and the appendix."""
    memo = memo_of(Findings(evaluate(scenario)))
    return " ".join(said_in(memo.page_one)), " ".join(said_in(memo.appendix))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_each_example_is_told_in_the_windows_verdict_and_plain_words(path):
    found = findings_for(path)
    memo, risks = memo_of(found), found.risks
    first = said_in(memo.page_one)
    assert first[2:4] == [risks.verdict, risks.grounds.sentence]
    assert all(each.question in " ".join(first) for each in risks.grounds.to_find_out)
    assert sum(isinstance(block, Caveats) for block in memo.page_one) <= 1
    assert sum(isinstance(block, SideBySide) for block in memo.page_one) == 1
    text = " ".join([*first, *said_in(memo.appendix), *said_in(slides_of(found))])
    assert re.findall(r"›|Other one-time|cut for space|resent cost|\bgates?\b|overhang", text) == []
    cells = [c for b in memo.appendix if isinstance(b, Grid) for row in b.rows for c in row]
    assert not {"$0", "€0"} & {cell.text for cell in cells if not cell.words}


def test_the_totals_and_the_budget():
    # 80 chips for 8,760 hours at $4 is $2,803,200 a year. The discount rate leaves that alone.
    first, appendix = pages(small({"finance.discount_rate": 0.1}))
    assert "$5.61M undiscounted" in first and "discounted at 10% a year" in first
    assert "FY2027 −$2.8M −$2.8M FY2028 −$2.8M −$2.8M Total −$5.61M −$5.61M" in first
    assert "FY2028 Q4 −$701k −$701k −$701k" in appendix


def test_the_exchange_rate_in_use_and_the_demand_are_on_page_one():
    changes = {"finance.currency": "EUR", "finance.fx": {"USD": 0.8625, "GBP": 1.2}}
    first, _ = pages(small(changes | {"offers.gpu.currency": "USD", "workloads.chat.growth": 0.3}))
    assert "with 1 USD = 0.8625 EUR. Demand for “chat” grows 30% a year." in first


def test_the_deadline_is_the_chosen_options_own_with_its_lead_time():
    changes = {f"{MIGRATION}.start": 4, "offers.tpu.expires": "2027-02-15"}
    changes["contracts.old"] = contract(notice_date="2027-11-30")
    changes["options.stay.contracts.more"] = contract(chips=8, start=9, months=1)
    first, _ = pages(small(changes))
    assert "Decide by 31 August 2027 Lead time: none" in first
    assert "Decide by 31 August 2027, the day before “more” starts." in first
    assert "To keep “move” open, decide by 15 February 2027, when the quote for “tpu”" in first
    assert "Give any notice by 30 November 2027" in first
    # From 15 February to 1 July.
    first, _ = pages(small(changes | {"record.decision": "move"}))
    assert "That leaves 4 months of lead time before go-live in Jul 2027." in first


def test_page_one_says_what_is_bought_and_the_appendix_splits_opex_from_capex():
    changes = {"offers.gpu.provider": "Acme", "record.decision": "stay"}
    changes["options.stay.purchases.p"] = purchase(price=3000, life_months=24, maintenance=0.1)
    changes["options.stay.purchases.p.seller"] = "Dell"
    changes["options.stay.contracts.c"] = contract(chips=8, start=13, months=12)
    first, appendix = pages(small(changes))
    assert "Buy 80 H100 chips from Dell for $240k, in service in Jan 2027." in first
    assert "Commit to 8 H100 chips from Acme for 12 months from Jan 2028, at $3.00 a" in first
    # The contract is 8 x 8,760 x $3 = $210,240 more.
    assert "New commitments $450k $240k due at signing" in first
    # 10% a year to maintain.
    assert "Effect on EBITDA −$24k" in appendix and "Of which capex −$240k" in appendix


def test_the_share_of_the_saving_that_is_resale_is_given():
    # Renting costs $5,606,400. Chips for $4.8M that last four years keep half of that.
    changes = {"options.own": {"purchases": {"p": purchase(price=60_000, life_months=48)}}}
    first, _ = pages(small(changes))
    # $2,400,000 of $3,206,400.
    assert "75% of the saving, $2.4M, rests on the resale and residual value" in first


def test_the_largest_one_off_is_named():
    costs = {"a": {"name": "Fit-out", "once": 3e6}, "b": {"name": "Audit", "once": 1000}}
    first, _ = pages(small({"options.move.costs": costs, "record.decision": "move"}))
    assert "the largest extra cost is “Fit-out and 1 smaller one-off” ($3M)" in first.replace(
        "The", "the"
    )


def test_rounding_never_hides_a_gap():
    _, appendix = pages(small({"options.twin": {"costs": {"fee": {"once": 2000}}}}))
    assert "stay $5.606M baseline" in appendix and "twin $5.608M −$2k" in appendix
    assert "As it stands $5.606M $5.608M" in appendix


def test_an_option_that_loses_on_average_is_not_to_be_signed_and_has_no_payback():
    ranged = {'ranges."workloads.chat.speed.v6e"': {"low": 400, "high": 1600}}
    found = Findings(evaluate(case("migration", ranged)))
    memo, deck = memo_of(found), slides_of(found)
    first, text = " ".join(said_in(memo.page_one)), " ".join(said_in([memo, deck]))
    assert "“stay” is best on average" in first and "Sign nothing yet." in first
    assert "NPV loss, on average" in first and "loses on average" in text
    assert "pays back" not in text and "Jun 2028" not in text


def test_a_what_if_that_reverses_it_has_its_size_and_every_options_cost():
    # 80 chips for 24 months at $4; or 6 months of that, 18 of 100 chips, and $1,000 of fees.
    changes = {"offers.tpu.node_chips": 4}
    changes["what_ifs.w"] = {"name": "Cheap", "values": {"offers.tpu.on_demand": 2}}
    _, appendix = pages(small(changes))
    assert "As it stands $5.61M $6.66M" in appendix and "Cheap $5.61M $4.03M" in appendix
    assert "$2.00 a chip-hour instead of $4.00" in appendix
    assert "Prices fall Every offer's prices fall 20% a year" in appendix


def test_assumed_and_listed_figures_are_given_with_their_basis():
    changes = {'sources."offers.gpu.on_demand"': {"basis": "published", "owner": "Ops"}}
    changes['sources."workloads.chat.speed.v6e"'] = {"basis": "assumed"}
    changes['sources."offers.tpu.node_chips"'] = {"confirmed": False}
    _, appendix = pages(small(changes))
    assert "On-demand price of “gpu” $4.00 a chip-hour Listed, Ops" in appendix
    assert "Speed of “chat” on v6e 1,600 tokens a second a chip Assumed" in appendix
    assert re.search(
        r"Every other assumption .* tpu Chips in a node: .*\(not confirmed\)", appendix
    )


def test_linked_figures_are_named_once():
    keys = ["offers.gpu.drift", "offers.tpu.drift"]
    changes = {f'ranges."{key}"': {"low": -0.9, "high": 0, "group": "market"} for key in keys}
    _, appendix = pages(small(changes | {"options.stay.contracts.c": contract()}))
    assert appendix.count("Price trend of “gpu” and “tpu”") == 1


@pytest.mark.parametrize("path", [EXAMPLES[0], EXAMPLES[7]], ids=lambda path: path.stem)
def test_the_appendix_has_every_switching_value_and_counts_nothing_away(path):
    found = findings_for(path)
    appendix = memo_of(found).appendix
    (limits,) = (b for b in appendix if isinstance(b, Grid) and "Limit" in b.header)
    assert len(limits.rows) == len(found.risks.limits) > 8
    assert not re.search(r"and \d+ more|not listed|workbook has all", " ".join(said_in(appendix)))


def test_a_switching_value_is_a_row():
    # The move saves $1,269,600 at $2, and each $1 more costs $2,219,200: it leads up to $2.572.
    _, appendix = pages(case("migration"))
    assert "On-demand price of “tpu” $2.00 at most $2.57 a chip-hour stay" in appendix


def test_the_appendix_has_every_comment_one_off_and_options_line():
    changes = {f"options.o{n}": {"costs": {"fee": {"once": 1000 * n}}} for n in range(1, 7)}
    changes["record.comments"] = "Ask legal\nDo not sign until measured"
    changes["options.move.costs"] = {"audit": {"once": 5000}, "travel": {"once": 2000}}
    memo = memo_of(Findings(evaluate(small(changes | {"record.decision": "move"}))))
    appendix = " ".join(said_in(memo.appendix))
    assert "Reviewers' comments Ask legal Do not sign until measured" in appendix
    assert "“audit” ($5k more) and “travel” ($2k more)" in appendix
    assert [len(b.series) for b in memo.appendix if isinstance(b, Lines)] == [6, 2]


def test_in_a_close_call_page_one_says_which_saving_to_quote():
    # $1,269,600 at $2, less $2,219,200 for each $1 more: $160,000 at the average of $2.50.
    spread = {"low": 2, "high": 3, "distribution": "uniform"}
    first, _ = pages(case("migration", {'ranges."offers.tpu.on_demand"': spread}))
    tile = re.search(r"NPV saving, on average (\$(\d+)k)", first)
    assert int(tile[2]) == pytest.approx(160, abs=10)
    assert f"average of wins and losses together, a saving of {tile[1]}: the $1.27M" in first
    assert "middle case" not in first


def test_another_way_to_pay_for_the_same_servers_is_not_the_rival():
    deck = slides_of(findings_for(EXAMPLES[7]))
    assert re.fullmatch(r"“Lease servers” costs .* than “Renew with AWS”", deck.slides[1].title)
    assert "“Buy servers” costs €921k less" not in " ".join(said_in(deck))


def test_rounds_and_scores_are_in_the_appendix():
    appendix = " ".join(said_in(memo_of(findings_for(EXAMPLES[7])).appendix))
    assert "Where each supplier stands" in appendix and "Buy servers €48,625" in appendix
    scores = {"stay": {"score": 2}, "move": {"score": 5, "reason": "A named engineer"}}
    _, appendix = pages(small({"sourcing.criteria.s": {"name": "Support", "scores": scores}}))
    assert "Support move 5 A named engineer" in appendix


def test_chips_cover_no_peak_after_their_contract_ends():
    # 80 chips are needed, and growth fills 96 only after 12 x log2(1.2) = 3.2 months.
    changes = {"contracts.old": contract(chips=96, months=3), "workloads.chat.growth": 1}
    assert "They cover every peak until Mar 2027." in pages(small(changes))[1]


def test_it_says_when_the_fleet_is_full_and_who_owns_a_speed():
    # 64 of 80 chips are busy. Doubling yearly, that passes 80 after 12 x log2(1.25) = 3.9 months.
    changes = {"workloads.work.growth": 1, "record.last_invoice": 100_000}
    changes['sources."workloads.work.speed.v6e"'] = {"basis": "measured", "owner": "Ops"}
    first, appendix = pages(case("stranded", changes))
    assert "on contract until Feb 2028, are 80% busy in Jan 2027" in appendix
    assert "first fills them in May 2027" in appendix
    assert "grows 100% a year" in first and "0.8× (measured, owner Ops)" in appendix
    assert "$175,200 on contract: $75,200 (75.2%) above the invoice" in appendix


def test_a_rejection_is_listed_only_with_a_reason_beyond_cost():
    assert "Rejected" not in pages(small())[1]
    assert "Too new" in pages(small({"record.rejections.move": "Too new"}))[1]


def test_with_no_eligible_option():
    first, appendix = pages(case("rental", {"options.stay.gates.legal": {"status": "fail"}}))
    assert "No option is eligible" in first and "Nothing yet." in first
    assert "(ruled out)" in appendix


def test_a_price_along_the_trend_is_called_a_forecast():
    changes = {"offers.gpu.drift": -0.1, "offers.gpu.purchase": 1000, "record.decision": "stay"}
    changes["options.stay.purchases.now"] = purchase(price=None)
    changes["options.stay.purchases.later"] = purchase(price=None, in_service=13)
    changes["options.stay.contracts.c"] = contract(start=13, months=12, rate=None, plan="commit_1y")
    first, _ = pages(small(changes))
    # A year on, 80 x $1,000 and $3 are a tenth less.
    assert "for $80k, in service in Jan 2027" in first
    assert "at a forecast price of $72k, in service in Jan 2028" in first
    assert "at a forecast price of $2.70 a chip-hour" in first


@pytest.mark.parametrize(
    ("first_month", "said"),
    [
        (3, "50% busy in Jan 2027, between training runs, and 75% in Mar 2027, with a run."),
        (1, "75% busy in Jan 2027, with a training run, and 50% in Feb 2027, without one."),
    ],
)
def test_the_fleet_is_given_with_and_without_a_training_run(first_month, said):
    # Serving keeps 80 chips busy. A run takes 40: 40 x 730 x 3,600 x 1,000 tokens.
    run = training(billion_tokens=105.12, speed={"h100": 1000}, first_month=first_month)
    changes = {"workloads.run": run | {"duration_months": 1}, "contracts.old": contract(chips=160)}
    assert said in pages(small(changes))[1]


def test_prepaid_at_risk_and_leases_are_named():
    # A quarter of 80 x 730 x 24 x $3.
    _, text = pages(small({"contracts.old": contract(prepaid=0.25), "offers.gpu.provider": "Acme"}))
    assert "If the supplier fails: Up to $1.05M is prepaid to Acme" in text
    assert "A contract counts as opex unless it is marked as a lease." in text


def test_a_loan_has_its_gain_its_payments_and_the_budget_of_a_chosen_what_if():
    dear = {"options.loan.purchases.racks.financing.rate": 0.24}
    changes = {"what_ifs.dear": {"name": "Dear money", "values": dear, "exported": True}}
    first, appendix = pages(case("loan", {**changes, "record.decision": "loan"}))
    assert "Gain from borrowing" in appendix and "$80k due at signing" in first
    assert "By fiscal quarter, in the what-if “Dear money”" in appendix
