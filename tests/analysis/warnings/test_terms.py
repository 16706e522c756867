"""Recorded terms: their warnings, and the date to decide by."""

from datetime import date

import pytest

import tcogui
from tcogui.analysis.decision.deadline import quotes, signing_text
from tcogui.analysis.warnings.terms import terms_warnings
from tcogui.model.results import evaluate
from tests.small import MIGRATION, contract, purchase, small

TODAY = date(2026, 12, 1)
NEW = "options.move.contracts.c"
LATER = {f"{MIGRATION}.start": 4}
MONTHLY = 80 * 730 * 3


def warned(changes):
    return [warning.message for warning in terms_warnings(evaluate(small(changes)), TODAY)]


@pytest.mark.parametrize(
    ("changes", "day", "reason"),
    [
        ({}, "2027-03-31", "the day before the migration starts"),
        ({NEW: contract(start=3)}, "2027-02-28", "the day before “c” starts"),
        ({"options.move.purchases.p": purchase()}, "2026-12-31", "“p” goes into service"),
        ({"offers.tpu.expires": "2027-01-15"}, "2027-01-15", "the quote for “tpu” expires"),
        ({"offers.api.expires": "2027-01-15"}, "2027-03-31", "migration"),
        ({"contracts.old": contract(notice_date="2027-02-01")}, "2027-02-01", "notice date"),
        ({"contracts.old": contract(start=-40, notice_date="2025-01-01")}, "2027-03-31", "migr"),
    ],
)
def test_the_earliest_relevant_date_decides(changes, day, reason):
    found = tcogui.report(small({**LATER, **changes}))["options"]["move"]["decide_by"]
    assert found["date"] == day
    assert reason in found["reason"]


def test_staying_has_no_date_but_its_rival_has():
    assert tcogui.report(small())["options"]["stay"]["decide_by"] is None
    assert signing_text(evaluate(small(LATER))) == (
        "Cash at signing for “stay”: $0. It has no date to decide by. "
        "To keep “move” open, decide by 31 March 2027."
    )


def test_recorded_terms_change_no_cost():
    terms = {"exit_fee": 1, "minimum_spend": 1e9, "notice_date": "2030-01-01"}
    plain, recorded = (
        tcogui.report(small({"contracts.old": contract(**more)}))["options"] for more in ({}, terms)
    )
    assert recorded == plain


def test_an_exit_fee_below_the_stranded_bills_is_warned_of():
    # The work leaves in month 7 of 24.
    assert warned({"contracts.old": contract(exit_fee=18 * MONTHLY)}) == []
    [warning] = warned({"contracts.old": contract(exit_fee=18 * MONTHLY - 1)})
    assert "“move” leaves this contract unused from Jul 2027. Ending it after Jun 2027" in warning
    assert "would cost $3,153,599 and avoid $3,153,600" in warning


def test_an_exit_that_pays_is_named_from_the_month_that_allows_it_until_it_is_taken():
    deal = {"contracts.old": contract(exit_share=0.5, exit_after=12, prepaid=0.5)}
    [warning] = warned(deal)
    assert f"after Dec 2027 would cost ${6 * MONTHLY:,} and avoid ${12 * MONTHLY:,}" in warning
    assert warned({**deal, "options.move.exits.old": 12}) == []


def test_a_minimum_spend_counts_rented_hours_too():
    # Half the chips are rented at 4: for 24 months by one option, and for 6 by the other.
    own, rent = 40 * 730 * 3 * 24, 40 * 730 * 4
    assert warned({"contracts.old": contract(chips=40, minimum_spend=own + 6 * rent)}) == []
    [warning] = warned({"contracts.old": contract(chips=40, minimum_spend=own + 7 * rent)})
    assert "“move” spends $116,800 less" in warning


def test_dates_that_have_passed():
    assert warned({"offers.tpu.expires": "2026-12-01"}) == []
    assert "expired on 30 November 2026" in warned({"offers.tpu.expires": "2026-11-30"})[0]
    assert "renewed itself" in warned({"contracts.old": contract(notice_date="2026-11-30")})[0]


@pytest.mark.parametrize(
    ("chip", "node", "chips", "advice"),
    [
        ("tpu_v7", 4, 100, "Ask for 64 or 128."),
        ("tpu_v6e", 8, 4, "nodes of 8. Ask for 8."),
        ("gb200", 4, 100, "racks of 72. Ask for 72 or 144."),
        ("gb200", 4, 8, None),
        ("h100_sxm", 1, 2, None),
        ("h100_sxm", 1, 100, "nodes of 8. Ask for 96 or 104."),
    ],
)
def test_an_impossible_size_gets_the_nearest(chip, node, chips, advice):
    offer = {"accelerator": chip, "node_chips": node}
    warnings = warned({"offers.x": offer, NEW: contract(offer="x", chips=chips)})
    assert [warning.endswith(advice) for warning in warnings] == ([True] if advice else [])


def test_a_quote_does_not_bind_an_option_that_only_rents_there_until_it_leaves():
    def bound(changes):
        results = evaluate(small({"offers.gpu.expires": "2027-01-15", **changes}))
        return [option.id for option in results.options if any(quotes(results, option))]

    assert bound({}) == ["stay"]
    assert bound({'sources."offers.gpu.on_demand"': {"basis": "quoted"}}) == ["stay", "move"]
