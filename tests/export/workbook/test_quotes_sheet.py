import openpyxl
import pytest

from tcogui.export.workbook.write import workbook_bytes
from tcogui.model.results import evaluate
from tests.small import contract, purchase, small


def quotes(tmp_path, changes):
    (tmp_path / "out.xlsx").write_bytes(workbook_bytes(evaluate(small(changes))))
    return openpyxl.load_workbook(tmp_path / "out.xlsx", data_only=True)["Quotes"]


def test_a_purchase_has_a_price_for_the_same_work(tmp_path):
    sheet = quotes(tmp_path, {"options.stay.purchases.p": purchase(price=26_280)})
    row = next(row for row in sheet.values if row[1] == "Bought: p, fully used")
    # 36 months have 26,280 hours, and each makes 7.2 million tokens.
    assert [cell for cell in row[2:] if cell] == pytest.approx([1, 2000, 1 / 7.2])


def test_a_long_list_of_contracts_starts_on_a_new_page(tmp_path):
    sheet = quotes(tmp_path, {f"options.stay.contracts.c{n}": contract() for n in range(45)})
    # A break comes before the gap above a heading.
    headings = [sheet.cell(each.id + 2, 1).value for each in sheet.row_breaks.brk]
    assert headings[0].startswith("Contracts and purchases")


def test_short_sections_share_a_page(tmp_path):
    sheet = quotes(tmp_path, {f"options.stay.contracts.c{n}": contract() for n in range(3)})
    assert not sheet.row_breaks.brk


def test_a_deal_priced_along_the_trend_is_marked(tmp_path):
    changes = {"offers.gpu.drift": -0.1, "options.stay.contracts.agreed": contract(start=13)}
    changes["options.stay.contracts.later"] = contract(start=13, rate=None, plan="commit_1y")
    priced = {row[1]: row[3] for row in quotes(tmp_path, changes).values}
    assert (priced["agreed"], priced["later"]) == ("at its own price", "at a forecast price")
