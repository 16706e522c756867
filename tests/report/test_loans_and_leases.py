import pytest

import tcogui
from tcogui.analysis.decision.deadline import commitment_text
from tcogui.analysis.sensitivity.walk_away import walk_away_prices
from tcogui.export.workbook.supplier_copy import supplier_copy_bytes
from tcogui.model.results import evaluate
from tcogui.report import facts
from tcogui.report.suppliers import suppliers
from tests.export.spreadsheets import cells
from tests.small import contract, purchase, small
from tests.support import case, to_the_cent

ROW = "options.stay.purchases.p"
# $2,400,000 without interest.
LEASE = {"kind": "lease", "months": 24, "rate": 0, "buyout": 0.1}
LOAN = {"kind": "loan", "months": 24, "rate": 0, "down": 0.2}


def owning(more=None, **terms):
    return small({"offers.gpu.provider": "AWS", ROW: purchase(**terms), **(more or {})})


@pytest.mark.parametrize(
    ("terms", "said"),
    [
        ({}, "Buy 80 H100 chips for $2.4M, in service in Jan 2027."),
        ({"seller": "Dell"}, "Buy 80 H100 chips from Dell for $2.4M, in service in Jan 2027."),
        (
            {"seller": "Dell", "financing": LEASE},
            "Lease 80 H100 chips from Dell for 24 months at $90,000 a month, then buy them for "
            "$240,000. They go into service in Jan 2027.",
        ),
        (
            {"financing": LEASE | {"in_advance": True}, "handed_back": True},
            "Lease 80 H100 chips for 24 months at $90,000 a month in advance, then hand them back. "
            "They go into service in Jan 2027.",
        ),
        (
            {"financing": LOAN},
            "Buy 80 H100 chips for $2.4M, in service in Jan 2027. Pay by a loan over 24 months at "
            "$80,000 a month, with $480,000 down.",
        ),
    ],
)
def test_a_purchase_is_said_as_it_is_paid_for_and_from_whom(terms, said):
    results = evaluate(owning(**terms))
    assert facts.deals(results, results.model.baseline) == [said]


def test_an_offer_that_rents_nothing_names_its_supplier():
    shop = {"accelerator": "h100", "provider": "Dell", "purchase": 30_000}
    results = evaluate(owning({"offers.shop": shop}, offer="shop"))
    assert facts.deals(results, results.model.baseline)[0].startswith("Buy 80 H100 chips from Dell")


def test_the_table_of_deals_has_what_a_lease_pays():
    deal = tcogui.tables(owning(seller="Dell", financing=LEASE | {"down": 0.1}))["deals"].loc[
        "stay"
    ]
    assert (deal["name"], deal["offer"]) == ("p (lease)", "gpu, from Dell")
    paid = [deal[key] for key in ("up_front", "monthly", "buyout", "value", "last")]
    assert paid == to_the_cent([240_000, 80_000, 240_000, 2_400_000, 24])


def test_a_loans_schedule_repays_what_is_borrowed():
    table = tcogui.tables(case("loan"))["debts.options.loan.purchases.racks"]
    # $320,000 at 1% a month, with $40,000 left after 36 payments.
    payment = (320_000 - 40_000 / 1.01**36) * 0.01 / (1 - 1.01**-36)
    assert list(table.loc["Start", ["paid", "debt"]]) == to_the_cent([80_000, 320_000])
    assert list(table.loc["1", ["paid", "interest"]]) == to_the_cent([payment, 3200])
    assert list(table.loc["36", ["paid", "debt"]]) == to_the_cent([payment + 40_000, 0])
    in_all = [120_000 + 36 * payment, 36 * payment - 280_000, 320_000]
    assert list(table.loc["In all", ["paid", "interest", "repaid"]]) == to_the_cent(in_all)


def test_a_leased_contract_that_is_signed_has_one_schedule():
    leased = contract(lease={"kind": "finance", "rate": 0.12, "share": 0.5})
    tables = tcogui.tables(small({"contracts.c": leased}))
    [table] = (table for name, table in tables.items() if name.startswith("debts."))
    # Half of $175,200 a month, for 24 months.
    opening = 87_600 * (1 - 1.01**-24) / 0.01
    assert list(table.loc["Start", ["debt", "asset"]]) == to_the_cent([opening, opening])
    first = [87_600, opening / 100, opening / 24]
    assert list(table.loc["1", ["paid", "interest", "charge"]]) == to_the_cent(first)


def test_the_first_and_the_largest_payment_stand_beside_cash_at_signing():
    deals = {"a": contract(chips=8, start=3), "b": contract(start=10, prepaid=0.5)}
    scenario = small({"options.stay.contracts": deals})
    stay = tcogui.report(scenario)["options"]["stay"]
    # 8 chips at $3 for 730 hours. Then that, and half of 24 months at $175,200.
    assert stay["first_payment"] == {"amount": to_the_cent(17_520), "month": 3}
    assert stay["largest_payment"] == {"amount": to_the_cent(2_119_920), "month": 9}
    assert tcogui.report(scenario)["options"]["move"]["first_payment"] is None
    results = evaluate(scenario)
    assert (
        "the first payment is $17.5k, in Mar 2027, and the largest $2.12M, in Sep 2027. Cash at signing: $0."
    ) in commitment_text(results, results.model.baseline)


@pytest.mark.parametrize(
    ("rate", "price", "said"),
    [
        (0.02, 50_000, "“cash” costs the same."),
        # 8 chips at $100 more, less the three quarters of that which is left after a year, at 10%.
        (0.02, 50_100, f"“cash” wins by ${800 - 600 / 1.1:.0f}."),
        (0.30, 49_900, f"“loan” wins by ${800 - 600 / 1.1:.0f}."),
        (0.02, 49_000, None),
        (0.30, 50_000, None),
        (0.02, 90_000, None),
    ],
)
def test_a_winner_that_borrowing_chose_is_flagged(rate, price, said):
    row = "options.loan.purchases.racks"
    changes = {f"{row}.financing.rate": rate, f"{row}.price": price, "finance.discount_rate": 0.1}
    found = [w for w in tcogui.report(case("loan", changes))["warnings"] if "borrowing" in w]
    assert [f"paid for in cash, {said}" in text for text in found] == [True] * bool(said)


def test_the_seller_has_the_walk_away_price_and_a_lease_its_payment():
    results = evaluate(owning({"offers.tpu.provider": "Google"}, seller="Dell", financing=LEASE))
    prices = {each.supplier: each for each in walk_away_prices(results)}
    dell = prices["Dell"]
    assert (dell.key, dell.wins_today) == (f"{ROW}.price", True)
    assert f"${int(90_000 * dell.factor):,} a month (now $90,000)" in dell.sentence
    assert not prices["AWS"].wins_today


def test_a_sellers_terms_go_to_it_and_not_to_whoever_rents_out_the_peaks(tmp_path):
    def copy(results, supplier):
        (tmp_path / "copy.xlsx").write_bytes(supplier_copy_bytes(results, supplier))
        return str(cells(tmp_path / "copy.xlsx"))

    listed = {"offers.gpu.purchase": 30_000, "offers.gpu.on_demand": 7.31}
    results = evaluate(owning(listed, price=None, seller="Dell", financing=LEASE))
    assert "Dell" in suppliers(results)
    dell, aws = copy(results, "dell"), copy(results, "AWS")
    assert "Terms for Dell" in dell and "24 months at $90,000 a month" in dell
    assert "7.31" in aws and "7.31" not in dell and "AWS" not in dell
    assert not any(secret in aws for secret in ("30,000", "90,000", "Dell", "owned"))
    assert "a month" not in copy(evaluate(owning(seller="Dell", financing=LOAN)), "Dell")
