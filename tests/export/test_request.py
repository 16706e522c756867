"""What a request for quotation shows, and what it keeps back."""

import io
import re
import zipfile

import openpyxl
import pytest

import tcogui
from tcogui.cli import main
from tcogui.common.errors import InputError
from tcogui.scenario.editing import with_values
from tests.importers.prices.replies.supplier import request
from tests.model.test_examples import MUNICH, example

HEAD = {"buyer": "Isar GmbH, Eva Huber", "reply_by": "2027-01-15", "region": "Germany"}
SUPPLIERS = ("AWS", "Model API", "NordCompute", "Google Cloud", "Server maker")


@pytest.fixture(scope="module")
def munich():
    return example(MUNICH, {f"sourcing.{key}": value for key, value in HEAD.items()})


def sheets(content):
    book = openpyxl.load_workbook(io.BytesIO(content))
    return {sheet.title: {row[0]: row[1:] for row in sheet.values} for sheet in book}


def test_it_asks_for_the_ramp_that_we_need(munich):
    found = sheets(request(munich, "nordcompute"))
    form, volumes = found["Quote"], found["Volumes"]
    assert [form[label][0] for label in ("Supplier", "Buyer", "Reply by", "Region")] == [
        *("NordCompute", HEAD["buyer"], "15 January 2027", "Germany")
    ]
    asked = ("Term", "Chips", *(f"Step {n}: {x}" for n in (1, 2) for x in ("from month", "chips")))
    assert [form[label][1] for label in asked] == [24, 32, 4, 64, 13, 128]
    assert [volumes[month][0] for month in ("Oct 2027", "Jan 2028", "Oct 2028")] == [32, 64, 128]


@pytest.mark.parametrize("supplier", SUPPLIERS)
def test_no_part_of_the_file_has_a_rivals_name_or_any_price(munich, supplier):
    rows = ("options", "offers", "workloads")
    secret = {
        f"{each}.{key}.name": f"Secret {key}" for each in rows for key in getattr(munich, each)
    }
    scenario = with_values(munich, secret | {"title": "Secret plan"})
    content = request(scenario, supplier, list(munich.options) if supplier == "AWS" else None)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        text = " ".join(archive.read(name).decode() for name in archive.namelist())
    banned = [*(name for name in SUPPLIERS if name != supplier), "secret", "neocloud", "google"]
    assert [
        w for w in banned if w.lower() in text.lower() and w.lower() not in supplier.lower()
    ] == []
    numbers = {float(each) for each in re.findall(r"<v>([^<]+)</v>", text)}
    assert numbers
    assert not numbers & {48_625, 91_600, 250_000, 2_000_000}
    assert all(each.is_integer() for each in numbers)


def test_aws_is_shown_only_the_case_in_which_we_stay(munich):
    volumes = sheets(request(munich, "AWS"))["Volumes"]
    assert all(heading.startswith("Case 1") for heading in volumes["Month"])
    assert [volumes[month][0] for month in ("Sep 2027", "Oct 2027", "Dec 2029")] == [96, 160, 160]


@pytest.mark.parametrize("field", ["buyer", "region"])
def test_our_own_words_may_not_name_a_rival(munich, field):
    with pytest.raises(InputError, match="would name AWS to NordCompute"):
        request(with_values(munich, {f"sourcing.{field}": "Next to aws Frankfurt"}), "NordCompute")


def test_a_formula_as_the_buyer_stays_text(munich):
    content = request(with_values(munich, {"sourcing.buyer": "=1+1"}), "AWS")
    rows = openpyxl.load_workbook(io.BytesIO(content))["Quote"].iter_rows()
    assert [(r[1].value, r[1].data_type) for r in rows if r[0].value == "Buyer"] == [("=1+1", "s")]


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        (["--request", "AWS", "--set", "sourcing.buyer=Isar"], 0, "for: Reply by, Region."),
        (["--request", "AWS", "--case", "tpu"], 0, "show AWS that work would leave"),
        (["--request", "Acme"], 2, "Choose one of: AWS"),
        (["--request", "NordCompute", "--case", "tpu"], 2, "Choose from: neocloud."),
        (["--case", "tpu"], 2, "Add --request"),
    ],
)
def test_the_command(flags, status, said, tmp_path, capsys):
    tcogui.save(example(MUNICH), tmp_path / "plan.tco")
    assert main(["export", str(tmp_path / "plan.tco"), str(tmp_path / "r.xlsx"), *flags]) == status
    assert said in capsys.readouterr().err
    assert (tmp_path / "r.xlsx").exists() == (status == 0)
