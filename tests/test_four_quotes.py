"""The Munich example's terms in the analyses and in what is handed on."""

import io

import openpyxl
import pytest

import tcogui
from tcogui.analysis.sensitivity.walk_away import walk_away_prices
from tcogui.export.workbook.supplier_copy import supplier_copy_bytes
from tcogui.export.workbook.write import workbook_bytes
from tcogui.importers.readback.changes import read_workbook
from tcogui.model.results import evaluate
from tests.importers.readback.reviewer import value_cell
from tests.model.test_deal_terms import what_if
from tests.model.test_examples import MUNICH, costs, example
from tests.support import to_the_cent

ORDER = "options.neocloud.contracts.order"
# In euros: the order form's paid months, and the deal after it.
ORDER_VALUE = 0.86 * 730 * (4.20 * (32 * 2 + 64 * 9) + 3.70 * 128 * 12)
NEXT_VALUE = 0.86 * 730 * 4.20 * 64 * 12


@pytest.mark.parametrize(("off_agreed", "left"), [(False, 1), (True, 0.92)])
def test_the_whole_ramp_is_committed_and_a_cut_in_price_reaches_all_of_it(off_agreed, left):
    cut = {"provider": "NordCompute", "share": 0.08, "off_agreed": off_agreed}
    results = evaluate(example(MUNICH, {"discounts.cut": cut}))
    locked = results.model.options["neocloud"].lock_in
    assert results.number(locked.committed_first) == to_the_cent(ORDER_VALUE * left)
    assert results.number(locked.committed) == to_the_cent((ORDER_VALUE + NEXT_VALUE) * left)


def test_at_its_walk_away_price_the_ramp_ties_with_the_winner():
    prices = {price.supplier: price for price in walk_away_prices(evaluate(example(MUNICH)))}
    factor = prices["NordCompute"].factor
    found = costs(MUNICH, {f"{ORDER}.rate": 4.2 * factor})
    assert found["neocloud"] == pytest.approx(found["lease"], abs=20)


def test_if_growth_stops_the_order_form_is_left_as_soon_as_it_may_be():
    # Its twelfth month is the comparison's 21st.
    assert what_if(example(MUNICH), "Growth stops").changes[f"{ORDER}.exit_month"] == 21


def test_a_reviewers_changes_to_the_terms_are_read_back(tmp_path):
    edits = {
        f"{ORDER}.phases.2.share": 0.75,
        f"{ORDER}.phases.3.level": 0.8,
        f"{ORDER}.exit_share": 0.25,
        f"{ORDER}.lease.rate": 0.06,
        "workloads.serving.path.3.amount": 80_000,
        "workloads.assistant.cached_share": 0.7,
        "offers.api.input_token_price": 1,
        "options.tpu.credits.second.amount": 300_000,
        "spend_commitments.aws.periods.1.amount": 7_000_000,
        "options.lease.purchases.racks.financing.buyout": 0.2,
    }
    book = openpyxl.load_workbook(io.BytesIO(workbook_bytes(evaluate(example(MUNICH)))))
    for key, value in edits.items():
        value_cell(book, key).value = value
    book.save(tmp_path / "reviewed.xlsx")
    review = read_workbook(tmp_path / "reviewed.xlsx")
    assert (review.changes, list(review.overwritten)) == (edits, [])


@pytest.mark.parametrize(
    ("supplier", "terms"),
    [
        ("NordCompute", ["32 chips, free", "128 chips at $3.70", "the last bills", "50%"]),
        ("Google Cloud", ["$2,000,000 in each of 3", "$250,000, from Oct 2028"]),
    ],
)
def test_a_supplier_sees_the_terms_that_it_quoted(supplier, terms):
    quoted = tcogui.with_values(example(MUNICH), {"sources": None, "ranges": None})
    book = openpyxl.load_workbook(io.BytesIO(supplier_copy_bytes(evaluate(quoted), supplier)))
    text = "\n".join(str(cell) for row in book["Terms"].values for cell in row)
    assert [term for term in terms if term not in text] == []
    assert "AWS" not in text
