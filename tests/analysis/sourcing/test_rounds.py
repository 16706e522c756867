"""Rounds of offers, on the Munich task."""

import io

import pytest

import tcogui
from tcogui.analysis.sourcing.rounds import cutting_prices, recording_round, unrecorded_bids
from tcogui.export.workbook.write import workbook_bytes
from tcogui.model.results import evaluate
from tcogui.report.tables.rounds import replies, standing
from tcogui.scenario.editing import about, removing, with_values
from tcogui.scenario.keys import name_of
from tests.export import spreadsheets
from tests.importers.prices.test_options import imported
from tests.model.test_examples import MUNICH, example
from tests.support import assert_contains, case, expected_report, to_the_cent

ORDER = "options.neocloud.contracts.order"
BILLS = [0, *[730 * 4.2 * 32] * 2, *[730 * 4.2 * 64] * 9, *[730 * 3.7 * 128] * 12]
FORM = """Supplier: NordCompute
GPU,GPUs,Term,Price per GPU-hour (USD)
B200,64,24 months,{}
"""


def recorded(scenario):
    return with_values(scenario, recording_round(scenario, evaluate(scenario)))


def row(table, supplier="NordCompute"):
    at = [each.text for each in table.rows].index(supplier)
    return {column.id: cell for column, cell in zip(table.columns, table.cells(at), strict=True)}


@pytest.fixture(scope="module")
def first():
    return recorded(case("munich"))


def test_the_neocloud_cuts_its_price_by_8_percent(first):
    cut = with_values(first, {f"{ORDER}.rate": 4.2 * 0.92})
    table = standing(evaluate(cut))
    cells = row(table)
    assert [cells[each].text for each in ("list", "first", "latest")] == [
        "$6.50",
        "$4.20",
        "$3.864",
    ]
    assert cells["saving"].value == to_the_cent(0.08 * 0.86 * sum(BILLS))
    # A fifth is paid at signing, and credited against the last bills. The rest is paid monthly.
    prepaid, paid = 0.2 * sum(BILLS), []
    for at, bill in enumerate(BILLS):
        paid.append(bill - min(bill, max(0, prepaid - sum(BILLS[at + 1 :]))))
    npv = sum(each / 1.1 ** (month / 12) for month, each in enumerate([prepaid, *paid], 9))
    assert cells["change"].value == pytest.approx(-0.08 * 0.86 * npv, abs=0.011)
    assert (row(table, "AWS")["saving"].value, row(table, "AWS")["change"].value) == (0, 0)
    # The worked case has €14,604,050 against €13,270,011.
    said = (
        "NordCompute cut its price by 8%, from $4.20 to $3.864: “neocloud” costs €361k less in NPV. "
        "“lease” is still cheapest as entered, and leads “neocloud” by €973k (before, €1.33M)."
    )
    assert table.note == f"{said} These prices are not yet recorded as a round."
    assert standing(evaluate(recorded(cut))).note == said


def test_at_the_walk_away_price_it_just_wins(first):
    price = row(standing(evaluate(first)))["walk_away"].value

    def winner(rate):
        return evaluate(with_values(first, {f"{ORDER}.rate": rate})).recommended.id

    assert (winner(price), winner(price + 0.01)) == ("neocloud", "lease")


def test_each_imported_quote_is_kept_with_what_it_replaced():
    after = imported(imported(case("munich"), FORM.format(4)), FORM.format(3.6))
    table = replies(evaluate(after))
    prices = [table.pick("supplier", "price").cells(at) for at in range(len(table.rows))]
    assert [b.text for a, b in prices if a.text == "NordCompute"] == ["$3.60", "$4.00", "$4.20"]
    note = standing(evaluate(after)).note
    assert "cut its price by 10%, from $4.00 to $3.60" in note
    assert "the saving won is not like for like" in note


def test_the_same_quote_again_is_no_new_round(first):
    once = imported(first, FORM.format(4))
    assert imported(once, FORM.format(4)).sourcing == once.sourcing


def test_a_change_of_our_own_is_not_put_down_to_the_supplier(first):
    changes = {f"{ORDER}.rate": 4, "finance.discount_rate": 0.12}
    assert "Other inputs have changed too" in standing(evaluate(with_values(first, changes))).note


def test_buying_less_is_no_saving_won(first):
    assert row(standing(evaluate(with_values(first, {f"{ORDER}.chips": 64}))))[
        "saving"
    ].value == pytest.approx(0, abs=0.011)


def test_our_own_guess_is_no_offer():
    guessed = case("munich", {about("sources", f"{ORDER}.rate"): {"basis": "assumed"}})
    assert "NordCompute" not in [each.text for each in standing(evaluate(recorded(guessed))).rows]


def test_rounds_change_no_cost(first):
    assert_contains(tcogui.report(first), expected_report("munich"))


def test_a_cut_keeps_the_first_offer_though_no_round_was_recorded():
    scenario = case("munich")
    after = with_values(scenario, cutting_prices(evaluate(scenario), "server maker", 0.1))
    table = standing(evaluate(after))
    (at,) = (
        at
        for at in range(len(table.rows))
        if table.cell(at, 0).text == name_of(after, "options", "buy")
    )
    assert [cell.value for cell in table.pick("first", "latest").cells(at)] == [48_625, 43_762.5]
    assert len(after.sourcing.rounds) == 2


def test_a_lease_is_priced_at_all_that_is_paid_for_a_chip(first):
    # Without interest, the payments and the buyout add up to the price.
    after = with_values(first, {"options.lease.purchases.racks.financing.rate": 0})
    cells = row(standing(evaluate(after)), "Server maker")
    # 36 payments of €91,602 and a buyout of €311,200, for 64 chips.
    assert cells["first"].value == pytest.approx((36 * 91_602 + 311_200) / 64, abs=0.5)
    assert cells["latest"].value == pytest.approx(48_625)


def test_the_example_has_its_quotes_as_a_first_round():
    scenario = example(MUNICH)
    (kept,) = scenario.sourcing.rounds.values()
    costs = {key: o["present_cost"] for key, o in expected_report("munich")["options"].items()}
    assert kept.after.npv == to_the_cent(costs)
    assert (len(kept.bids), unrecorded_bids(scenario, evaluate(scenario))) == (5, [])


def test_a_loan_of_our_own_is_no_new_offer(first):
    loan = {"options.buy.purchases.racks.financing": {"kind": "loan", "months": 24, "rate": 0.06}}
    after = with_values(first, loan)
    assert unrecorded_bids(after, evaluate(after)) == []


def test_the_offers_for_a_removed_option_stay_on_record(first):
    results = evaluate(with_values(first, removing(first, "options.neocloud")))
    assert (len(standing(results).rows), len(replies(results).rows)) == (4, 5)


def test_the_workbook_says_what_the_cut_changed(first):
    cut = with_values(first, cutting_prices(evaluate(first), "NordCompute", 0.08))
    rows = spreadsheets.cells(io.BytesIO(workbook_bytes(evaluate(cut))))["Rounds"]
    assert any("costs €361k less in NPV" in str(each[0]) for each in rows if each)
    found = next(
        each for each in spreadsheets.table(rows, "Supplier") if each["Supplier"] == "NordCompute"
    )
    assert found["Saving won"] == to_the_cent(0.08 * 0.86 * sum(BILLS))
