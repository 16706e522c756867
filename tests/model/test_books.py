"""Loans, leases and the books, against arithmetic and published examples."""

import numpy as np
import pytest

import tcogui
from tcogui.model.holdings.financing import rate_for, rental_for
from tcogui.model.results import evaluate
from tcogui.scenario.rules import mend_draws
from tests.support import case, to_the_cent

RACKS = "options.loan.purchases.racks"


def leased(payment, months, rate, *, kind="finance", in_advance=True, horizon=120):
    """A lease of one chip at so much a month, from January 2027."""
    contract = {"offer": "gpu", "chips": 1, "months": months, "rate": payment / 730}
    if in_advance:
        contract |= {"prepaid": 1 / months, "prepaid_against": "last"}
    contract["lease"] = {"kind": kind, "rate": rate}
    return {
        "finance.horizon_months": horizon,
        "contracts": {},
        "options.stay.contracts": {"c": contract},
    }


def yearly_in_advance(payment, years, rate):
    """Each year is paid for on its eve: the first as a prepayment, the rest in a year's last month."""
    phases = [{"months": 11, "level": 0}, {"months": 1, "level": 1}] * years
    changes = leased(payment, 12 * years, 12 * ((1 + rate) ** (1 / 12) - 1))
    changes["options.stay.contracts"]["c"] |= {"phases": phases, "prepaid": 1 / years}
    results = evaluate(case("pwc_operating_lease", changes))
    books = results.model.books["stay"]
    [held] = results.model.baseline.holdings
    opening = held.instalments(1)[0]
    interest, depreciation = (
        results.series(line)[1:].reshape(10, 12).sum(axis=1)
        for line in (books.interest, books.depreciation)
    )
    return results.number(opening.debt), results.number(opening.asset), interest, depreciation


def test_ifrs_16_illustrative_example_13():
    debt, asset, interest, _ = yearly_in_advance(50_000, 10, 0.05)
    assert debt == pytest.approx(355_391, abs=0.5)
    # Published with direct costs of 20,000 less an incentive of 5,000, which are not modelled.
    assert asset == pytest.approx(420_391 - 15_000, abs=0.5)
    assert interest[:2] == pytest.approx([17_770, 16_158], abs=0.5)


def test_pwc_finance_lease_examples_4_2_and_4_11():
    debt, asset, interest, depreciation = yearly_in_advance(1_100, 5, 0.07)
    assert (debt, asset) == pytest.approx((3_725, 4_825), abs=1.1)
    assert interest[:5] == pytest.approx([261, 202, 139, 73, 0], abs=1.1)
    assert depreciation[:5] == pytest.approx([965] * 5, abs=1.1)


def test_pwc_operating_lease_examples_4_4_and_4_13():
    results = evaluate(case("pwc_operating_lease", leased(500, 36, 0.06, kind="operating")))
    rows = results.model.baseline.holdings[0].instalments(36)
    assert results.number(rows[0].debt) == pytest.approx(16_018, abs=1)
    assert results.number(rows[0].asset) == pytest.approx(16_518, abs=1)
    interest = np.reshape([results.number(row.interest) for row in rows[1:]], (3, 12)).sum(axis=1)
    assert interest == pytest.approx([820, 500, 162], abs=1)


@pytest.mark.parametrize(
    ("kind", "opex", "depreciation", "interest"),
    [
        ("operating", 5_606_400, 0, 0),
        ("finance", 0, 4_969_732, 1_027_250),
    ],
)
def test_a_cluster_at_8_percent(kind, opex, depreciation, interest):
    # 467,200 a month for 36 months is worth 14,909,196 at 8%/12, and the last 24 are worth 10,330,046.
    changes = leased(467_200, 36, 0.08, kind=kind, in_advance=False)
    year = tcogui.report(case("pwc_operating_lease", changes))["options"]["stay"]["books"]["2027"]
    expected = {
        "opex": opex,
        "depreciation": depreciation,
        "interest": interest,
        "debt": 10_330_046,
    }
    assert {name: year[name] for name in expected} == pytest.approx(expected, abs=0.5)


@pytest.mark.parametrize("in_advance", [False, True])
def test_a_rental_and_its_rate_give_each_other(in_advance):
    # A fifth down, and a tenth at the end of 36 months, at 1% a month.
    rental = (0.8 - 0.1 / 1.01**36) * 0.01 / (1 - 1.01**-36) / (1.01 if in_advance else 1)
    assert rental_for(0.12, 36, 0.2, 0.1, in_advance) == pytest.approx(rental)
    assert rate_for(rental, 36, 0.2, 0.1, in_advance) == pytest.approx(0.12)


def test_a_rental_that_repays_just_the_price_has_no_interest_and_a_lower_one_has_no_rate():
    assert rate_for(1 / 36, 36, 0, 0, False) == 0
    assert rate_for(1 / 40, 36, 0, 0, False) is None


def test_what_used_hardware_fetches_leaves_a_handed_back_server_alone():
    changes = {"finance.horizon_months": 48, "finance.used_hardware_value": 0.5}
    kept, back = (
        tcogui.report(
            case(
                "loan",
                changes
                | {
                    f"{RACKS}.life_months": 36,
                    f"{RACKS}.resale": 0.1,
                    f"{RACKS}.handed_back": flag,
                },
            )
        )
        for flag in (False, True)
    )
    assert kept["options"]["loan"]["categories"]["resale"] == to_the_cent(-20_000)
    assert back["options"]["loan"]["categories"]["resale"] == to_the_cent(-40_000)


def test_the_first_payment_of_a_loan_is_its_down_payment():
    results = evaluate(case("loan", {f"{RACKS}.in_service": 4}))
    lock_in = results.model.options["loan"].lock_in
    assert results.number(lock_in.first_payment) == to_the_cent(80_000)
    assert results.number(lock_in.first_payment_month) == 3


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"financing.down": 0.95}, "financing.buyout"),
        ({"financing.months": 49}, "financing.months"),
        ({"financing.rate": None}, "financing.rate"),
        ({"financing": None, "handed_back": True}, "handed_back"),
    ],
)
def test_impossible_terms_are_refused_by_key(changes, key):
    with pytest.raises(tcogui.InputError) as refusal:
        tcogui.report(case("loan", {f"{RACKS}.{name}": value for name, value in changes.items()}))
    assert [problem.key for problem in refusal.value.problems] == [f"{RACKS}.{key}"]


def test_nine_tenths_down_and_a_tenth_at_the_end_are_the_whole_price():
    assert tcogui.report(case("loan", {f"{RACKS}.financing.down": 0.9}))["options"]["loan"][
        "eligible"
    ]


@pytest.mark.parametrize(
    ("name", "drawn", "mended"),
    [
        ("financing.down", [0.1, 0.95], [0.1, 0.9]),
        ("financing.buyout", [0, 0.9], [0, 0.8]),
        ("financing.months", [24, 60], [24, 48]),
        ("life_months", [24, 60], [36, 60]),
    ],
)
def test_a_draw_that_breaks_a_rule_is_brought_back(name, drawn, mended):
    key = f"{RACKS}.{name}"
    scenario = case("loan", {f'ranges."{key}"': {"low": drawn[0], "high": drawn[1]}})
    draws = {key: np.array(drawn, dtype=float)}
    mend_draws(scenario, draws)
    assert list(draws) == [key]
    assert draws[key] == pytest.approx(mended)


def test_a_loan_can_be_entered_and_removed_key_by_key():
    terms = "options.cash.purchases.racks.financing"
    borrowed = case("loan", {f"{terms}.months": 12, f"{terms}.rate": 0})
    assert tcogui.report(borrowed)["options"]["cash"]["cash_at_signing"] == to_the_cent(0)
    assert tcogui.with_values(borrowed, {f"{terms}.months": None, f"{terms}.rate": None}) == case(
        "loan"
    )
    assert case("loan", {f"{terms}.down": None}) == case("loan")
