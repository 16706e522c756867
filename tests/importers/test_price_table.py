import pytest

import tcogui
from tcogui.export.price_table import price_table_bytes
from tcogui.importers.preview import Request, State
from tcogui.importers.reading import read_file
from tcogui.scenario.editing import blank_scenario
from tests.support import case

AWKWARD = {
    "offers.gpu": {
        "name": '=2+2, "Müller"; 東京',
        "accelerator": "h100",
        "currency": "EUR",
        "node_chips": 8,
        "on_demand": 0.0416,
        "spot": 1.234,
        "purchase": 248_000,
        "drift": -0.19,
        "expires": "2027-03-04",
        "rates": {"24_months": {"name": "24 months", "months": 24, "price": 1 / 3}},
    },
    "offers.api": {"token_price": 0, "provider": "007"},
}


def read_back(path, scenario):
    kind, preview = read_file(Request(path))
    assert kind == "prices"
    assert {row.state for row in preview.rows} == {State.UNDERSTOOD}
    return tcogui.with_values(scenario, preview.changes(scenario))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_it_reads_back_unchanged(tmp_path, suffix):
    scenario, path = case("migration", AWKWARD), tmp_path / f"prices{suffix}"
    path.write_bytes(price_table_bytes(scenario, path.suffix))
    assert read_back(path, scenario) == scenario
    assert read_back(path, blank_scenario()).offers == scenario.offers


def test_a_copy_saved_by_a_german_excel_with_a_new_price_updates_its_offer(tmp_path):
    scenario, path = case("migration", {"offers.tpu.drift": -0.125}), tmp_path / "prices.csv"
    path.write_bytes(price_table_bytes(scenario, path.suffix))
    text = path.read_text("utf-8-sig").replace(",", ";").replace(".", ",")
    path.write_text(text.replace(";4;2;", ";4;2,125;"), "cp1252")
    offer = read_back(path, scenario).offers["tpu"]
    assert (offer.on_demand, offer.drift) == (2.125, -0.125)


def edited(path, old, new, answers=None):
    path.write_bytes(
        price_table_bytes(case("migration", {"offers.gpu.expires": "2027-03-04"}), path.suffix)
    )
    path.write_text(path.read_text("utf-8-sig").replace(old, new, 1), "utf-8")
    return read_file(Request(path, answers=answers or {}))[1]


@pytest.mark.parametrize(
    ("saved", "answers"), [("04.03.2027", {}), ("4 Mar 2027", {}), ("3/4/2027", {"dates": "mdy"})]
)
def test_a_date_that_a_spreadsheet_saved_again(tmp_path, saved, answers):
    preview = edited(tmp_path / "prices.csv", "2027-03-04", saved, answers)
    assert preview.data["offers"][0]["expires"] == "2027-03-04"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2027-03-04", "3/4/2027", "Which comes first"),
        (",8,4,", ",8,€4,", "marked EUR"),
        (",8,4,", ",8,4,5,", "more cells"),
    ],
)
def test_a_row_that_reads_two_ways_is_in_doubt(tmp_path, old, new, cause):
    row = edited(tmp_path / "prices.csv", old, new).rows[0]
    assert row.state is State.IN_DOUBT and cause in row.reason


def test_a_total_added_below_the_table_is_no_offer(tmp_path):
    (tmp_path / "prices.csv").write_bytes(
        price_table_bytes(case("migration"), (tmp_path / "prices.csv").suffix)
    )
    with (tmp_path / "prices.csv").open("a", encoding="utf-8") as file:
        file.write("Total,,,,12,6\n")
    preview = read_file(Request(tmp_path / "prices.csv"))[1]
    assert len(preview.data["offers"]) == 2
    assert preview.rows[-1].state is State.SKIPPED
