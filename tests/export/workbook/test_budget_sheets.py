import openpyxl
import pytest

import tcogui
from tcogui.importers.readback.changes import read_workbook
from tests.export.spreadsheets import cells, copy_without_values, differences, recalculate, table
from tests.support import case, to_the_cent

RATE = "options.loan.purchases.racks.financing.rate"
CHOSEN = {
    "what_ifs.dear": {"name": "Dear money", "values": {RATE: 0.18}, "exported": True},
    "budget.accounts.interest": {"code": "07300", "cost_centre": "=1+1"},
}


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    path = tmp_path_factory.mktemp("budget") / "loan.xlsx"
    tcogui.export_workbook(case("loan", CHOSEN), path)
    return path


def recalculated(exported, folder, inputs=None, edit=None):
    copy = copy_without_values(exported, folder / "copy.xlsx", inputs, edit)
    return cells(recalculate([copy], folder, "IronCalc")["copy"])


def first_interest(sheets):
    rows = [row for row in table(sheets["Flat table"], "Month") if row["Account"] == "Interest"]
    return {row["Case"]: row for row in reversed(rows)}


def test_the_base_case_follows_an_input_and_a_what_if_stays(exported, tmp_path):
    found = recalculated(exported, tmp_path, {RATE: 0.06})
    tcogui.export_workbook(case("loan", CHOSEN | {RATE: 0.06}), tmp_path / "fresh.xlsx")
    fresh = cells(tmp_path / "fresh.xlsx")
    live = ("Budget", "Budget by quarter", "Flat table", "Loans and leases", "Fiscal years")
    assert differences(found, {name: fresh[name] for name in live}) == []
    # Of $320,000, a twelfth of 6% and of 18%.
    rows = first_interest(found)
    assert [rows[name]["Amount"] for name in ("Base case", "Dear money")] == to_the_cent(
        [1600, 4800]
    )
    assert (rows["Base case"]["Account code"], rows["Base case"]["Cost centre"]) == (
        "07300",
        "=1+1",
    )
    assert "Dear money: loan, against the baseline" in [row[0] for row in found["What-if budgets"]]


def test_books_that_do_not_balance_fail_their_check(exported, tmp_path):
    def overwrite_debt(book):
        label = "Loans and lease liabilities"
        next(row for row in book["loan"].iter_rows() if row[0].value == label)[8].value = 1

    found = recalculated(exported, tmp_path, edit=overwrite_debt)
    checks = [row[1] for row in found["Checks"] if str(row[0]).startswith("The books balance")]
    assert checks == ["OK", "FAILS"]


def test_read_back_finds_an_overwritten_amount_in_a_flat_table_that_was_sorted(exported, tmp_path):
    book = openpyxl.load_workbook(exported)
    sheet = book["Flat table"]
    for at, row in enumerate(reversed(list(sheet.iter_rows(min_row=2, values_only=True))), start=2):
        for column, value in enumerate(row, start=1):
            cell = sheet.cell(at, column)
            cell.value = value
            cell.data_type = "s" if value == "=1+1" else cell.data_type
    sheet.cell(sheet.max_row, 4).value = 5
    book.save(tmp_path / "sorted.xlsx")
    [cell] = read_workbook(tmp_path / "sorted.xlsx").overwritten
    assert (cell.sheet, cell.cell) == ("Flat table", f"D{sheet.max_row}")
