"""Folders and zip archives, and later bills merged into the actuals."""

import json
import random
import zipfile

import pytest

import tcogui
from tcogui.common.errors import InputError
from tcogui.importers.preview import Request
from tcogui.importers.reading import read_file
from tcogui.scenario.editing import blank_scenario
from tests.importers.bills.support import (
    BILLS,
    FOCUS,
    bill,
    into,
    open_questions,
    usage,
    warns,
    written,
)
from tests.support import case

JANUARY, FEBRUARY = (
    BILLS / "google_invoice_jan.jsonl",
    BILLS / "google_invoice_feb_with_late_row.jsonl",
)


def days(numbers, month="2027-01", hours=10, **more):
    start = "".join(f"{value}," for value in more.values())
    rows = [
        f"{start}USD,{month}-{n:02},Usage,p5.4xlarge,,,{hours},Hours,{5 * hours},{5 * hours}\n"
        for n in numbers
    ]
    return "".join(f"{heading}," for heading in more) + FOCUS + "".join(rows)


def joined(*texts):
    return texts[0] + "".join(text.partition("\n")[2] for text in texts[1:])


def hours(preview):
    return [row[2] for row in usage(preview)]


def test_any_exports_of_the_same_usage_count_each_day_once(tmp_path):
    chance = random.Random(16)
    for turn in range(5):
        spans = [sorted(chance.sample(range(1, 29), 2)) for _ in range(3)]
        files = {f"{turn}/{n}x.csv": days(range(a, b + 1)) for n, (a, b) in enumerate(spans)}
        covered = {day for a, b in spans for day in range(a, b + 1)}
        assert hours(bill(written(tmp_path, files) / str(turn))) == [10 * len(covered)]


def test_two_files_that_share_a_month(tmp_path):
    months = [days([1], month, 100) for month in ("2026-10", "2026-11", "2026-12")]
    preview = bill(written(tmp_path, {"z.csv": joined(*months[:2]), "a.csv": joined(*months[1:])}))
    assert (hours(preview), warns(preview, "a.csv replaces z.csv")) == ([100] * 3, True)


@pytest.mark.parametrize(
    ("one", "other", "expected", "asked"),
    [
        ({"SubAccountId": 1}, {"SubAccountId": 2}, 60, []),
        ({"ResourceId": "a"}, {"ResourceId": "b"}, 60, []),
        pytest.param({"ResourceId": "a"}, {"ResourceId": "a", "hours": 12}, 36, [], id="restated"),
        pytest.param({}, {"hours": 12}, 36, ["overlap"], id="nothing tells them apart"),
    ],
)
def test_the_same_days_are_not_always_the_same_usage(tmp_path, one, other, expected, asked):
    preview = bill(
        written(tmp_path, {"a.csv": days([1, 2, 3], **one), "b.csv": days([1, 2, 3], **other)})
    )
    assert (hours(preview), open_questions(preview)) == ([expected], asked)


def test_the_parts_of_one_export_are_added(tmp_path):
    files = {"report-00001.csv": days([1, 2]), "report-00002.csv": days([1, 2])}
    assert hours(bill(written(tmp_path, files))) == [40]


def test_a_data_exports_manifest_is_followed_and_what_it_lacks_is_named(tmp_path):
    files = {
        f"data/P=2027-01/{run}/e-00001.csv": days([1], hours=n) for run, n in (("a", 7), ("b", 9))
    }
    listed = [f"s3://b/e/data/P=2027-01/a/e-0000{n}.csv.gz" for n in (1, 2)]
    files["metadata/P=2027-01/e-Manifest.json"] = json.dumps({"dataFiles": listed})
    preview = bill(written(tmp_path, files))
    assert (hours(preview), warns(preview, "e-00002.csv.gz")) == ([7], True)


def test_azures_last_run_holds_and_its_rows_are_counted(tmp_path):
    for run, time, amount in (("a", "2027-02-03", 7), ("b", "2027-02-01", 9)):
        manifest = {
            "runInfo": {"submittedTime": time, "startDate": "2027-01-01T00:00:00"},
            "blobs": [{"blobName": f"x/{run}/part_0_0001.csv", "dataRowCount": 2}],
        }
        written(
            tmp_path / run,
            {"manifest.json": json.dumps(manifest), "part_0_0001.csv": days([1], hours=amount)},
        )
    preview = bill(tmp_path)
    assert (hours(preview), warns(preview, "has 2 rows, but it has 1")) == ([7], True)


def test_a_zipped_folder_of_zipped_parts(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as outer:
        for number in (1, 2):
            with zipfile.ZipFile(tmp_path / "part", "w", zipfile.ZIP_DEFLATED) as inner:
                inner.writestr("../report.csv", days([1]))
            outer.write(tmp_path / "part", f"month/report-0000{number}.csv.zip")
        outer.writestr("__MACOSX/._report.csv", "\0")
    assert hours(bill(tmp_path / "all.zip")) == [20]


def test_a_zip_is_called_damaged_only_if_it_is(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr("quote.csv", "GPU,Price per hour\nH100,2.50\n")
    with pytest.raises(InputError, match="import it alone"):
        read_file(Request(path), "bill")
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match="cut short"):
        bill(path)


def billed_hours(scenario, month="2027-01"):
    return sum(each.chip_hours for each in scenario.actuals.values() if each.month == month)


def after(scenario, *paths, **answers):
    for path in paths:
        scenario = into(scenario, path, use="actuals", **answers)[0]
    return scenario


@pytest.mark.parametrize("order", [(JANUARY, FEBRUARY), (FEBRUARY, JANUARY)])
def test_late_rows_are_added_and_a_second_import_changes_nothing(tmp_path, order):
    scenario = after(case("stranded"), *order)
    assert (billed_hours(scenario), billed_hours(scenario, "2027-02")) == (5768, 5376)
    tcogui.save(scenario, tmp_path / "a.tco")
    assert after(tcogui.load(tmp_path / "a.tco"), *order) == scenario


def test_late_rows_are_added_to_actuals_that_an_earlier_release_stored():
    held = {"accelerator": "h100_sxm", "month": "2027-01", "chip_hours": 5000, "cost": 50_000}
    plan = tcogui.with_values(
        case("stranded"), {"actuals.2027-01_billed_google_cloud_h100_sxm": held}
    )
    assert [billed_hours(after(plan, path)) for path in (FEBRUARY, JANUARY)] == [5008, 5760]


def test_late_rows_set_no_trend():
    workload = into(blank_scenario(), FEBRUARY)[0].workloads["billed_google_cloud_h100_sxm"]
    assert (workload.chip_hours, workload.growth) == (5376, 0)


WHOLE = days(range(1, 32))


@pytest.mark.parametrize(
    ("first", "second", "expected", "said"),
    [
        (days(range(1, 11)), WHOLE, 310, "310 chip-hours for $1,550.00 replace the 100"),
        (WHOLE, days(range(1, 32), hours=9), 279, "replace"),
        (WHOLE, days(range(1, 11)), 310, "are left out"),
        (days(range(1, 11)), days(range(11, 32)), 310, "are added"),
        (WHOLE, days([9], hours=-4, ChargeClass="Correction"), 306, "are added"),
        (WHOLE, joined(days([31], hours=2), days([1, 28], "2027-02")), 312, "are added"),
    ],
    ids=["longer", "restated", "older", "next days", "correction", "late, with no invoice month"],
)
def test_a_second_bill_for_a_month(tmp_path, first, second, expected, said):
    written(tmp_path, {"a.csv": first, "b.csv": second})
    scenario, preview = into(
        after(case("stranded"), tmp_path / "a.csv"), tmp_path / "b.csv", use="actuals"
    )
    assert (billed_hours(scenario), said in preview.warnings[0]) == (expected, True)
    assert after(scenario, tmp_path / "b.csv") == scenario


def test_days_that_are_partly_new_are_asked_about(tmp_path):
    written(tmp_path, {"a.csv": days(range(1, 21)), "b.csv": days(range(15, 32))})
    plan = after(case("stranded"), tmp_path / "a.csv")
    with pytest.raises(InputError, match="imported before"):
        after(plan, tmp_path / "b.csv")
    answered = [after(plan, tmp_path / "b.csv", merge=how) for how in ("add", "replace", "keep")]
    assert list(map(billed_hours, answered)) == [370, 170, 200]
