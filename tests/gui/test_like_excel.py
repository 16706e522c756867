import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication, QTreeWidget, QTreeWidgetItem

from tcogui.gui.copying import make_copyable
from tcogui.text import display


@pytest.fixture(autouse=True)
def usual_locale_and_clipboard():
    before = str(display.locale())
    yield
    display.use_locale(before)
    QApplication.clipboard().clear()


@pytest.mark.parametrize(
    ("locale", "typed"),
    [
        ("de_DE", {"1,2m": 1.2e6, "$4,10": 4.1, "1.234,5": 1234.5}),
        ("fr_FR", {"1,2m": 1.2e6, "1.2m": 1.2e6, "4,10 $": 4.1, "$4.10": 4.1, "1 234,5": 1234.5}),
        ("en_IN", {"1.2m": 1.2e6, "$4.10": 4.1, "12,34,567": 1_234_567}),
    ],
)
def test_fields_and_cells_take_shorthand_in_each_locale(user, locale, typed):
    display.use_locale(locale)
    user.opens("migration", {"costs.fee": {"name": "Fee", "unit_price": 1}})
    for text, value in {**typed, "250k": 250_000, "8*730": 5840}.items():
        user.types("costs.fee.unit_price", "7")
        user.types("costs.fee.unit_price", text)
        assert user.value("costs.fee.unit_price") == value, text
    user.types("finance.discount_rate", "15%")
    assert user.value("finance.discount_rate") == 0.15
    for text, value in ((next(t for t in typed if "$" in t), 4.1), ("8*730", 5840)):
        user.types_in_cell("gpu", "on_demand", text)
        assert user.value("offers.gpu.on_demand") == value


def test_a_german_field_refuses_a_decimal_point_and_says_what_to_type(user):
    display.use_locale("de_DE")
    user.opens("migration")
    user.types("finance.discount_rate", "1.5%")
    assert "Type it like 12,5%" in user.sees()
    assert not user.document.modified


def test_enter_shift_enter_and_tab_move_whether_typing_or_not(user):
    user.opens("migration")
    start = user.clicks_cell("gpu", "on_demand")
    table = user.page.table
    for keys, down, right in (
        ("Return", 1, 0),
        ("Shift+Return", 0, 0),
        ("5,Return", 1, 0),
        ("2,Shift+Return", 0, 0),
        ("6,Tab", 0, 1),
        ("Shift+Backtab", 0, 0),
    ):
        for key in keys.split(","):
            user.presses(key)
        QApplication.processEvents()
        assert table.currentIndex() == start.sibling(start.row() + down, start.column() + right), (
            keys
        )
    assert (user.value("offers.gpu.on_demand"), user.value("offers.tpu.on_demand")) == (6, 2)


def test_cut_moves_a_price(user):
    user.opens("migration")
    user.clicks_cell("gpu", "on_demand")
    user.presses("Ctrl+X")
    assert user.value("offers.gpu.on_demand") is None
    user.clicks_cell("tpu", "on_demand")
    user.presses("Ctrl+V")
    assert user.value("offers.tpu.on_demand") == 4


def test_a_copied_table_keeps_text_as_text_and_amounts_as_amounts(qtbot):
    table = QTreeWidget()
    qtbot.addWidget(table)
    table.setHeaderLabels(["Name", "Effect"])
    for texts in (["=2+2", "−$1,200"], ["<b>R&D</b>", "+$5"], ["+A1", "-1+1"]):
        QTreeWidgetItem(table, texts)
    make_copyable(table)
    table.actions()[0].trigger()
    data = QApplication.clipboard().mimeData()
    assert data.text() == "Name\tEffect\n'=2+2\t-$1,200\n<b>R&D</b>\t$5\n'+A1\t'-1+1\n"
    assert "&lt;b&gt;R&amp;D&lt;/b&gt;" in data.html()
    assert data.html().count("<tr>") == 4


def test_a_program_that_copied_a_table_ends_cleanly():
    code = (
        "from PySide6.QtWidgets import QApplication; from tcogui.gui.copying import copy_rows; "
        "application = QApplication([]); copy_rows([['a', '1']]); "
        "print(*application.clipboard().mimeData().formats())"
    )
    formats = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=120)
    assert formats.split() == ["text/plain", "text/html"]
