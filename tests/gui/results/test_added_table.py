"""A table that is added to the registry reaches every output, with no other edit."""

import pytest
from pypdf import PdfReader

import tcogui
from tcogui.formula import Line
from tcogui.model.results import evaluate
from tcogui.report.tables.registry import TABLES, Output, Topic
from tcogui.report.tables.table import Heading, Table, live
from tcogui.report.terminal import report_text
from tests.export.spreadsheets import cells, copy_without_values, recalculate, table
from tests.gui.results.driving import by_heading, click_cell, dialog_of, open_tab
from tests.support import case

TITLE = "Bills tripled"
# Of the rental: 8 chips × 730 hours × $4, three times.
AMOUNT = 70_080


def tripled(results):
    def of(option):
        line = Line("Tripled", option.totals.total.unit, 3 * option.totals.monthly, sheet=option.id)
        months = range(1, results.model.calendar.horizon + 1)
        return Table(
            [Heading(f"Month {month}") for month in months],
            [Heading("Tripled", id="tripled")],
            lambda row, _: live(results, line, months[row]),
            corner="When",
            id=option.id,
            title=option.name,
        )

    return [of(option) for option in results.options]


@pytest.fixture
def add(monkeypatch):
    return lambda *topic: monkeypatch.setitem(TABLES, "tripled", Topic(TITLE, *topic))


def memo_pages(scenario, folder):
    tcogui.export_memo(scenario, folder / "memo.pdf")
    return [" ".join(page.extract_text().split()) for page in PdfReader(folder / "memo.pdf").pages]


def showing(open_page, scenario, folder):
    page = open_page(scenario)
    tcogui.export_workbook(scenario, folder / "book.xlsx")
    found = {
        "window": page.tabs.in_menu[page.added[-1]].isVisible(),
        "workbook": TITLE in cells(folder / "book.xlsx"),
        "memo": TITLE in " ".join(memo_pages(scenario, folder)),
        "terminal": TITLE in report_text(evaluate(scenario)),
        "python": "tripled.stay" in tcogui.tables(scenario),
    }
    return {output for output, shown in found.items() if shown}


def test_it_reaches_all_five(add, open_page, tmp_path):
    add(tripled)
    scenario = case("rental")
    page = open_page(scenario)
    shown = open_tab(page, page.added[-1]).table
    assert by_heading(shown)["Month 2"] == {"Tripled": "$70,080"}
    click_cell(shown, 1)
    assert dialog_of(page).value.text().startswith("$70,080")

    tcogui.export_workbook(scenario, tmp_path / "book.xlsx")
    assert table(cells(tmp_path / "book.xlsx")[TITLE], "When")[1]["Tripled"] == AMOUNT
    dearer = {"offers.gpu.on_demand": 8}
    copy = copy_without_values(tmp_path / "book.xlsx", tmp_path / "dearer.xlsx", dearer)
    sheet = cells(recalculate([copy], tmp_path)["dearer"])[TITLE]
    assert table(sheet, "When")[1]["Tripled"] == pytest.approx(2 * AMOUNT)

    assert "Month 2 $70.1k" in " ".join(memo_pages(scenario, tmp_path))
    assert "Month 2 $70,080" in " ".join(report_text(evaluate(scenario)).split())
    assert tcogui.tables(scenario)["tripled.stay"].loc["Month 2", "tripled"] == AMOUNT


def test_without_rows_it_is_absent(add, open_page, tmp_path):
    add(lambda _: [Table(columns=[Heading("Tripled")], id="stay")])
    assert showing(open_page, case("rental"), tmp_path) == set()


def test_a_long_one_can_stay_out_of_the_memo_and_the_terminal(add, open_page, tmp_path):
    add(tripled, Output.WINDOW | Output.WORKBOOK)
    assert showing(open_page, case("rental"), tmp_path) == {"window", "workbook", "python"}


def test_many_long_ones_are_all_in_the_memos_appendix(add, tmp_path):
    add(tripled)
    scenario = case("migration")
    first, *appendix = memo_pages(scenario, tmp_path)
    assert TITLE not in first and " ".join(appendix).count(f"{TITLE}: ") == len(scenario.options)
