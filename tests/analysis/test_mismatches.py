import pytest

from tcogui.analysis.mismatches import invoice_agreement, mismatch_warnings
from tcogui.analysis.unconfirmed import twins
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


def test_the_first_month_is_set_against_the_invoice():
    # 80 chips for 730 hours at $3.
    results = evaluate(case("stranded", {"record.last_invoice": 160_000}))
    assert "$175,200 for chips and tokens, $15,200 (9.5%) above" in invoice_agreement(results)


def test_one_assumption_in_several_places_is_one_figure():
    keys = ["offers.gpu.drift", "offers.tpu.drift"]
    changes = {f'ranges."{key}"': {"low": -0.2, "high": 0, "group": "market"} for key in keys}
    changes |= {f'sources."{key}"': {"confirmed": False} for key in keys}
    assert twins(case("stranded", changes), keys[0]) == keys
    assert twins(case("stranded", {**changes, keys[1]: -0.1}), keys[0]) == keys[:1]
