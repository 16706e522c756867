import pytest
from PySide6.QtCore import Qt

from tcogui.model.explain import Figure
from tests.gui.results.driving import LEFT, click_cell, dialog_of, texts
from tests.small import purchase, small
from tests.support import case

TO_THE_PRICE = ("Feb 2027", "Idle", "idle part", "bill for rented", "on-demand price", "On")


@pytest.fixture
def dialog(qtbot, open_page):
    """Open on the total cost of the rental case."""
    source = {"basis": "quoted", "source": "<b>Order</b> form"}
    page = open_page(case("rental", {'sources."offers.gpu.on_demand"': source}))
    table = page.overview.table
    table.setCurrentIndex(table.model().index(0, 4))
    qtbot.keyClick(table, Qt.Key.Key_Return)
    return dialog_of(page)


def walk(dialog, *names):
    for name in names:
        rows = [row[0] for row in texts(dialog.parts)]
        click_cell(dialog.parts, next(at for at, text in enumerate(rows) if name in text))


def test_walking_down_to_an_input_and_jumping_to_it(qtbot, dialog):
    assert dialog.value.text() == "$280,320"
    walk(dialog, *TO_THE_PRICE)
    assert dialog.value.text().startswith("$4.00")
    assert dialog.source.text() == "Source: Quoted. <b>Order</b> form"
    with qtbot.waitSignal(dialog.document.reveal, timeout=500) as revealed:
        qtbot.mouseClick(dialog.jump, LEFT)
    assert revealed.args == ["offers.gpu.on_demand"]


def test_keys_walk_down_and_back_to_the_same_row(qtbot, dialog):
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(dialog.parts, key)
    assert (dialog.context.text(), dialog.value.text()) == ("stay · Feb 2027", "$23,360")
    qtbot.keyClick(dialog.parts, Qt.Key.Key_Backspace)
    assert dialog.value.text() == "$280,320"
    assert dialog.parts.currentIndex().data() == "Feb 2027"
    assert not dialog.back.isEnabled()


def test_it_follows_edits_and_shows_nothing_stale(dialog):
    document = dialog.document
    walk(dialog, "Feb 2027", "Idle")
    document.edit({"offers.gpu.on_demand": 5}, "Price")
    assert dialog.value.text() == "$7,300"  # 2 × 730 × 5
    document.edit({"workloads.work.runs_on": None}, "Clear")
    assert (dialog.value.text(), texts(dialog.parts)) == ("", [])
    document.undo_stack.undo()
    assert dialog.value.text() == "$7,300"
    document.edit({"finance.horizon_months": 1}, "Horizon")
    assert dialog.value.text() == "$29,200"  # back at the total: 8 × 730 × 5
    document.open(case("idle"))
    assert not dialog.isVisible()


def test_months_of_nothing_are_folded_into_one_row(qtbot, open_page):
    page = open_page(small({"options.stay.purchases.p": purchase(life_months=48)}))
    page.explain(Figure(page.document.results.model.baseline.totals.category_totals["residual"]))
    dialog = dialog_of(page)
    # 80 chips at $30,000 have served half of their life.
    rows = [row[:2] for row in texts(dialog.parts)]
    assert rows == [["Signing to Nov 2028", "$0"], ["Dec 2028", "−$1,200,000"]]
    walk(dialog, "Dec 2028")
    qtbot.keyClick(dialog.parts, Qt.Key.Key_Backspace)
    assert dialog.parts.currentIndex().data() == "Dec 2028"
