import re
import zipfile

import pytest

import tcogui
from tcogui.export.workbook.supplier_copy import supplier_copy_bytes
from tcogui.export.workbook.write import workbook_bytes
from tcogui.model.results import evaluate
from tcogui.report.suppliers import suppliers
from tcogui.scenario.declare import Text
from tcogui.scenario.keys import inputs_in_use
from tests.export.spreadsheets import cells
from tests.small import contract, purchase, small

TERMS = {
    "offers.gpu.provider": "Rivalco",
    "offers.gpu.on_demand": 7.3197,
    "offers.tpu.provider": "Ourco",
    "offers.tpu.on_demand": 2.4681,
    "offers.tpu.rates.rivalco": {"price": 1.25, "months": 24},
    "contracts.old": contract(rate=5.8642),
    "options.move.contracts.rivalco": contract(offer="tpu", chips=16, rate=None, plan="rivalco"),
    "options.move.purchases.rivalco": purchase(offer="tpu"),
    "options.move.credits.rivalco": {"offer": "tpu", "amount": 9000, "expires": 12},
    "options.move.gates.rivalco": {},
    'sources."offers.tpu.on_demand"': {"basis": "quoted", "note": "Rivalco asks 7.3197"},
}
SECRETS = re.compile(r"rivalco|7\.3197|5\.8642|h100", re.IGNORECASE)


def gossiping():
    """Every free text names the rival and its price."""
    scenario = small(TERMS)
    keys = [
        key
        for key, given, _ in inputs_in_use(scenario)
        if type(given) is Text and not given.pattern and not key.endswith("provider")
    ]
    assert {"title", "notes", "options.move.name", "offers.tpu.region"} <= set(keys)
    return tcogui.with_values(scenario, dict.fromkeys(keys, "Rivalco 7.3197"))


def leaks(path):
    with zipfile.ZipFile(path) as archive:
        parts = [name + archive.read(name).decode() for name in archive.namelist()]
    return {found.lower() for part in parts for found in SECRETS.findall(part)}


def copy_for(supplier, scenario, tmp_path):
    (tmp_path / "copy.xlsx").write_bytes(supplier_copy_bytes(evaluate(scenario), supplier))
    return cells(tmp_path / "copy.xlsx")


def test_no_rivals_name_or_price_is_anywhere_in_the_file(tmp_path):
    sheets = copy_for("ourco ", gossiping(), tmp_path)
    assert leaks(tmp_path / "copy.xlsx") == set()
    # The packed scenario could not be searched, so there must be no sheet for it.
    assert list(sheets) == ["Terms", "Volumes"]
    assert {"Terms for Ourco", "$2.4681 a chip-hour"} <= {c for row in sheets["Terms"] for c in row}
    (tmp_path / "ours.xlsx").write_bytes(workbook_bytes(evaluate(gossiping())))
    assert leaks(tmp_path / "ours.xlsx") == {"rivalco", "7.3197", "5.8642", "h100"}


def test_a_suppliers_own_name_is_left_out_if_it_names_a_rival(tmp_path):
    name = "Ourco (beats Rivalco)"
    copy_for(name, small(TERMS | {"offers.tpu.provider": name}), tmp_path)
    assert leaks(tmp_path / "copy.xlsx") == set()


def test_volumes_are_that_suppliers(tmp_path):
    rows = copy_for("Rivalco", small({"offers.gpu.provider": "Rivalco"}), tmp_path)["Volumes"]
    assert next(row[2] for row in rows if row[0] == "Jan 2027") == 80 * 730


def test_our_guess_at_a_price_is_withheld_and_asked_for(tmp_path):
    guess = {'sources."offers.tpu.on_demand"': {"basis": "assumed", "confirmed": False}}
    text = str(copy_for("Ourco", small(TERMS | guess), tmp_path)["Terms"])
    assert "2.4681" not in text
    assert "what do you quote for “On-demand price”?" in text


@pytest.mark.parametrize("known", [{"basis": "published"}, {"confirmed": False}])
def test_a_seller_sees_its_deliveries_and_nothing_of_the_rented_peaks(tmp_path, known):
    changes = {"offers.tpu.provider": "Ourco", "offers.tpu.on_demand": 2.4681}
    changes['sources."offers.tpu.on_demand"'] = known
    changes["options.move.purchases.p"] = purchase(offer="tpu", chips=40, in_service=7)
    sheets = copy_for("Ourco", small(changes), tmp_path)
    assert not re.search(r"2\.4681|demand|spot|1-year|region", str(sheets), re.IGNORECASE)
    assert "Is delivery by these dates guaranteed?" in str(sheets["Terms"])
    months = [(row[0], row[2]) for row in sheets["Volumes"] if row[2]]
    assert months == [("Month", "Chips delivered"), ("Jul 2027", 40)]


def test_a_supplier_that_also_rents_out_sees_both(tmp_path):
    changes = {"offers.gpu.provider": "Acme", "options.move.purchases.p": purchase(chips=40)}
    sheets = copy_for("Acme", small(changes), tmp_path)
    assert "On-demand price" in str(sheets["Terms"])
    assert ("Jan 2027", 40, 40 * 730) in [(row[0], *row[2:4]) for row in sheets["Volumes"]]


def test_suppliers_are_listed_once_and_a_stranger_is_refused(tmp_path):
    results = evaluate(small({"offers.gpu.provider": "Acme", "offers.tpu.provider": " ACME"}))
    assert suppliers(results) == ["Acme"]
    with pytest.raises(tcogui.InputError, match="Choose one of: Acme"):
        (tmp_path / "copy.xlsx").write_bytes(supplier_copy_bytes(results, "Other"))
    assert list(tmp_path.iterdir()) == []


def test_the_supplier_of_an_owned_fleets_peaks_sees_them(tmp_path):
    changes = {"offers.gpu.provider": "Acme", "purchases.old": purchase(chips=40)}
    assert "On-demand price" in str(copy_for("Acme", small(changes), tmp_path)["Terms"])


def test_plans_that_read_the_same_are_listed_once(tmp_path):
    changes = {f"offers.tpu.rates.{plan}": {"price": 1} for plan in "ab"}
    changes |= {f'sources."{key}.price"': {"confirmed": False} for key in changes}
    assert str(copy_for("tpu", small(changes), tmp_path)["Terms"]).count("Another plan") == 1
