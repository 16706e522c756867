import pytest

from tcogui.analysis.decision.unconfirmed import twins
from tcogui.analysis.warnings.mismatches import invoice_agreement, mismatch_warnings
from tcogui.model.results import evaluate
from tests.support import case

RATE, LISTED = "options.move.contracts.tpu.rate", "offers.tpu.commit_3y"
QUOTED = {f'sources."{key}"': {"basis": "quoted"} for key in (RATE, LISTED)}


@pytest.mark.parametrize(
    ("changes", "keys"),
    [
        ({}, []),
        ({"options.move.moves.work.go_live": 9}, ["options.move.contracts.tpu.start"]),
        ({LISTED: 1.2, **QUOTED}, []),
        ({LISTED: 1.0, **QUOTED}, [RATE]),
        ({LISTED: 1.0}, []),
        ({"record.last_invoice": 170_000}, []),
        ({"record.last_invoice": 150_000}, ["record.last_invoice"]),
    ],
)
def test_what_has_drifted_apart_is_warned_of(changes, keys):
    assert [each.key for each in mismatch_warnings(evaluate(case("stranded", changes)))] == keys


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        # 80 chips for 730 hours at $3.
        ({}, "$175,200 on contract: $15,200 (9.5%) above the invoice of $160,000."),
        ({"record.last_invoice": 175_200}, "$175,200 on contract, the same as the invoice."),
        # Of the 64 chips needed, 40 are on contract at $3 and 24 are rented at $4.
        (
            {"contracts.signed.chips": 40},
            "$87,600 on contract + $70,080 rented beyond it = $157,680: "
            "$2,320 (1.5%) below the invoice of $160,000.",
        ),
    ],
)
def test_the_first_month_is_set_against_the_invoice(changes, said):
    results = evaluate(case("stranded", {"record.last_invoice": 160_000, **changes}))
    assert invoice_agreement(results) == f"The baseline's first month bills {said}"


def test_the_invoices_warning_names_the_page_that_has_the_field():
    [warning] = mismatch_warnings(evaluate(case("stranded", {"record.last_invoice": 1})))
    assert warning.place == "In place › Last month's invoice"


def test_one_assumption_in_several_places_is_one_figure():
    keys = ["offers.gpu.drift", "offers.tpu.drift"]
    changes = {f'ranges."{key}"': {"low": -0.2, "high": 0, "group": "market"} for key in keys}
    changes |= {f'sources."{key}"': {"confirmed": False} for key in keys}
    assert twins(case("stranded", changes), keys[0]) == keys
    assert twins(case("stranded", {**changes, keys[1]: -0.1}), keys[0]) == keys[:1]
