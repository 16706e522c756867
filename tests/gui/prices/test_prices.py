import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tcogui.gui.prices.grid import FIELDS
from tests.support import to_the_cent

SHIFT = Qt.KeyboardModifier.ShiftModifier


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.presses("Ctrl+V")


def test_typing_a_price_changes_the_answer(user):
    user.opens("migration")
    user.types_in_cell("tpu", "on_demand", "3.5")
    # 30 months on 100 TPUs and two on 20, at $1.50 more.
    assert user.total("move") == to_the_cent(8_580_000 + (100 * 30 + 20 * 2) * 730 * 1.5)
    assert "“stay” is cheapest" in user.sees()


@pytest.mark.parametrize("units", [(0, 0), (1, 0), (0, 1), (1, 1)])
@pytest.mark.parametrize("price", [0.0416, 1234567.891, 1 / 3, 0.004])
def test_opening_and_closing_an_editor_changes_nothing(user, units, price):
    user.opens("migration", {"offers.gpu.on_demand": price})
    page = user.goes_to("Prices")
    page.per_thing.setCurrentIndex(units[0])
    page.per_time.setCurrentIndex(units[1])
    user.clicks_cell("gpu", "on_demand")
    user.presses("F2")
    assert isinstance(QApplication.focusWidget(), QLineEdit)
    user.presses("Return")
    QApplication.processEvents()
    assert user.value("offers.gpu.on_demand") == price
    assert user.document.undo_stack.count() == 0


def test_a_price_is_typed_per_node_and_month(user):
    user.opens("migration")
    page = user.goes_to("Prices")
    user.picks(page.per_thing, "Per node")
    user.picks(page.per_time, "Per month")
    assert user.clicks_cell("gpu", "on_demand").data() == "23,360"  # 4 × 8 × 730
    user.types_in_cell("gpu", "on_demand", "14,600")
    assert user.value("offers.gpu.on_demand") == 2.5
    user.types_in_cell("gpu", "node_chips", "4")
    assert user.value("offers.gpu.on_demand") == 5


def test_a_block_from_excel_overwrites_and_extends_in_one_step(user):
    user.opens("migration")
    before = user.document.scenario
    user.clicks_cell("tpu", "provider")
    paste(user, "Google\tv6e\t4\tUSD\t$2.70\t1.89\r\nLambda\tB200\t8\tusd\t7.69\t\r\n")
    assert user.value("offers.tpu.commit_1y") == 1.89
    assert user.value("offers.lambda_b200").to_data() == {
        "name": "Lambda B200",
        "provider": "Lambda",
        "accelerator": "b200",
        "node_chips": 8,
        "currency": "USD",
        "on_demand": 7.69,
    }
    user.presses("Ctrl+Z")
    assert user.document.scenario == before


def test_a_block_with_headings_goes_to_its_columns(user):
    user.opens("migration")
    user.picks(user.goes_to("Prices").per_thing, "Per node")
    user.clicks_cell("gpu", "name")
    paste(user, "Quotes, March\t\t\n\t\t\nON DEMAND\tchip\tChips a node\n55.04\tH100 SXM\t8\n")
    assert user.value("offers.h100_sxm.on_demand") == 6.88
    assert user.value("offers.gpu.on_demand") == 4


@pytest.mark.parametrize(
    ("column", "block", "cause"),
    [
        ("on_demand", "3\nabout 2\n", "Row 2, On demand: “about 2” is not a number"),
        ("on_demand", "3\n-1\n", "Row 2, On demand: It is -1"),
        ("on_demand", "€3\n2\n", "not in USD"),
        ("on_demand", "2,49\n2\n", "not a number"),
        ("carbon_intensity", "90\t1\n", "wider than the columns"),
        ("name", "Name\tChip\tColour\na\tb\tc\n", "no column “Colour”"),
        ("name", "a\n" * 5001, "at most 5,000 offers"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_paste_names_the_cause_and_changes_nothing(user, column, block, cause):
    user.opens("migration")
    user.clicks_cell("gpu", column)
    paste(user, block)
    assert cause in user.sees()
    assert user.document.undo_stack.count() == 0


def test_copied_cells_paste_back_and_never_as_formulas(user):
    user.opens("migration", {"offers.gpu.name": "=2+2", "offers.gpu.drift": -0.19})
    user.clicks_cell("gpu", "name")
    user.clicks_cell("gpu", "goodput", SHIFT)
    user.presses("Ctrl+C")
    assert QApplication.clipboard().text().startswith("'=2+2\t\tH100\t8\tUSD\t4.00\t")
    user.clicks_cell("tpu", "name")
    user.presses("Ctrl+V")
    assert user.value("offers.tpu") == user.value("offers.gpu")


def test_sorting_and_filtering_keep_edits_on_the_right_row(user):
    user.opens("large")
    page = user.goes_to("Prices")
    header = page.table.horizontalHeader()
    at = header.sectionViewportPosition(FIELDS.index("on_demand")) + 20
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(at, 10))
    assert page.model.rows == ["trn2", "v6e", "h100", "v7", "b200"]
    user.types_over(page.filter, "V")
    assert page.model.rows == ["v6e", "v7"]
    user.types_in_cell("v7", "spot", "3")
    assert user.value("offers.v7.spot") == 3


def test_fill_down_and_delete(user):
    user.opens("migration", {"offers.gpu.drift": -0.1})
    user.clicks_cell("gpu", "drift")
    user.clicks_cell("tpu", "drift", SHIFT)
    user.presses("Ctrl+D")
    assert user.value("offers.tpu.drift") == -0.1
    user.presses("Delete")
    assert user.value("offers.gpu.drift") == user.value("offers.tpu.drift") == 0


def test_removing_an_offer_in_use_says_who_needs_it(user):
    user.opens("migration")
    user.clicks_cell("tpu", "name")
    user.clicks("Remove the selected rows")
    assert list(user.value("offers")) == ["gpu"]
    assert "does not exist" in user.field("options.move.moves.chat.to").message.text()


def test_the_selected_quotes_terms_are_entered_beneath_the_table(user):
    user.opens("migration")
    user.clicks_cell("tpu", "on_demand")
    user.types_over(user.form.field("offers.tpu.exclusions").editor, "Storage")
    user.clicks_cell("gpu", "on_demand")
    assert (user.value("offers.tpu.exclusions"), user.value("offers.gpu.exclusions")) == (
        "Storage",
        "",
    )
    user.types_over(user.form.field("offers.gpu.expires").editor, "soon")
    user.presses("Return")
    assert user.form.field("offers.gpu.expires").refused
    user.document.edit({"offers.gpu": None}, "Remove")
    assert "Terms of “tpu”" in user.sees()


@pytest.mark.parametrize(("agreed", "follows"), [(1.8, 1.5), (1.7, 1.7)])
def test_a_quote_typed_over_reaches_the_contract_that_had_it(user, agreed, follows):
    listed, rate = "offers.tpu.commit_1y", "options.move.contracts.deal.rate"
    deal = {"offer": "tpu", "chips": 100, "start": 7, "months": 12, "rate": agreed}
    quoted = {f'sources."{key}"': {"basis": "quoted"} for key in (listed, rate)}
    user.opens("migration", {listed: 1.8, "options.move.contracts.deal": deal, **quoted})
    user.types_in_cell("tpu", "commit_1y", "1.5")
    assert (user.value(listed), user.value(rate)) == (1.5, follows)
    user.document.undo_stack.undo()
    assert (user.value(listed), user.value(rate)) == (1.8, agreed)


def test_a_pasted_purchase_price_is_in_view(user):
    user.opens("migration")
    table = user.goes_to("Prices").table
    user.clicks_cell("gpu", "on_demand")
    paste(user, "4\t3\t2\t52,000\t1\r\n")
    assert (user.value("offers.gpu.purchase"), user.value("offers.gpu.spot")) == (52_000, 1)
    cell = table.visualRect(table.model().index(0, FIELDS.index("purchase")))
    assert table.horizontalScrollBar().value() == 0 and table.viewport().rect().contains(cell)
