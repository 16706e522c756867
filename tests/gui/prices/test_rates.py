"""Other terms and plans, regions, expiry dates, chips' names and discounts on the Prices page."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support import to_the_cent

LEFT = Qt.MouseButton.LeftButton
FIELD = "rates.24_months.price"
TERM = {"name": "24 months", "months": 24}


def type_here(user, text):
    for character in text:
        QTest.keyClicks(user.window.focusWidget(), character)
    user.presses("Return")
    QApplication.processEvents()


def test_a_term_is_added_typed_per_node_copied_changed_and_removed(user):
    user.opens("migration")
    user.clicks_cell("gpu", "name")
    page = user.page
    user.picks(page.per_thing, "Per node")

    def add(dialog):
        user.types_over(dialog.name, "1 year")
        user.clicks("OK", dialog)
        assert "already" in user.sees(dialog)
        user.types_over(dialog.name, "24 months")
        user.clicks("OK", dialog)

    user.in_next_dialog(add)
    QTest.mouseClick(page.plan_button, LEFT)
    user.presses("Shift")
    type_here(user, "20")
    assert user.value("offers.gpu.rates.24_months").to_data() == {**TERM, "price": 2.5}
    user.picks(page.per_thing, "Per chip")
    page.reveal(f"offers.gpu.{FIELD}")
    user.presses("Ctrl+C")
    user.presses("Down")
    user.presses("Ctrl+V")
    assert user.value("offers.tpu.rates") == user.value("offers.gpu.rates")

    def change(dialog):
        user.types_over(dialog.months, "18")
        user.clicks("OK", dialog)

    user.in_next_dialog(change)
    page.change_plan_action.trigger()
    assert user.value("offers.gpu.rates.24_months.months") == 18
    user.in_next_dialog(lambda dialog: user.clicks("Remove the column", dialog))
    page.change_plan_action.trigger()
    assert user.value("offers.tpu.rates") == {} and FIELD not in page.model.grid.fields


def test_pasted_headings_bring_their_columns(user):
    user.opens("migration")
    user.clicks_cell("gpu", "name")
    QApplication.clipboard().setText(
        "Name\tChip\tRegion\t12 months\t2 years\tFlex\tQuote expires\n"
        "Q\tTPU7x\tIowa\t8\t7\t6\t31 Mar 2027\n"
    )
    user.presses("Ctrl+V")
    assert user.value("offers.q").to_data() == {
        "name": "Q",
        "accelerator": "tpu_v7",
        "region": "Iowa",
        "commit_1y": 8,
        "expires": "2027-03-31",
        "rates": {"24_months": {**TERM, "price": 7}, "flex": {"name": "Flex-start", "price": 6}},
    }


def test_a_date_that_could_be_two_days_is_refused(user):
    user.opens("migration")
    user.types_in_cell("gpu", "expires", "3/4/2027")
    assert "could be 3 April 2027 or 4 March 2027" in user.sees()
    assert user.value("offers.gpu.expires") is None


def test_the_chip_cell_completes_catalog_names(user):
    user.opens("migration")
    user.clicks_cell("gpu", "accelerator")
    for character in "iron":
        QTest.keyClicks(user.window.focusWidget(), character)
    popup = user.window.focusWidget().completer().popup()
    QTest.mouseClick(
        popup.viewport(), LEFT, pos=popup.visualRect(popup.model().index(0, 0)).center()
    )
    user.presses("Return")
    QApplication.processEvents()
    assert user.value("offers.gpu.accelerator") == "tpu_v7"


def test_names_stay_in_view_and_never_cover_the_current_cell(user):
    user.opens("migration")
    user.clicks_cell("tpu", "goodput")
    table = user.page.table
    assert table.names.isVisible() and table.columnViewportPosition(0) < 0
    index = user.clicks_cell("tpu", "node_chips")
    assert table.visualRect(index).left() >= table.names.width()
    name = table.names.visualRect(table.prices.index(0, 0))
    QTest.mouseClick(table.names.viewport(), LEFT, pos=name.center())
    type_here(user, "Ours")
    assert user.value("offers.gpu.name") == "Ours"


def test_a_discount_lowers_its_suppliers_prices(user):
    user.opens("rental", {"offers.gpu.provider": "Acme"})
    (option,) = user.value("options")
    before, page = user.total(option), user.goes_to("Prices")
    QTest.mouseClick(page.tabs.tabBar(), LEFT, pos=page.tabs.tabBar().tabRect(1).center())
    user.clicks("Add a discount")
    type_here(user, "Acme")
    user.types_over(user.form.field("discounts.discount.share").editor, "25")
    user.window.workspace.finish_typing()
    assert user.total(option) == to_the_cent(before * 0.75)
    user.clicks("Remove")
    assert user.value("discounts") == {}
