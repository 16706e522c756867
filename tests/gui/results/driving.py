"""Reading and clicking the results as a user does."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from tcogui.gui.results.explanation import ExplanationDialog
from tests.support import case

LEFT = Qt.MouseButton.LeftButton


def texts(table):
    model = table.model()
    columns = range(model.columnCount())
    return [[model.index(r, c).data() for c in columns] for r in range(model.rowCount())]


def by_heading(table):
    grid = table.figures.table
    return {
        heading.text: dict(zip((c.text for c in grid.columns), cells, strict=True))
        for heading, cells in zip(grid.rows, texts(table), strict=True)
    }


def click_cell(table, row, column=0):
    index = table.model().index(row, column)
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
    QApplication.processEvents()


def click_chart(chart, x, y):
    QTest.mouseClick(chart.canvas.viewport(), LEFT, pos=chart.pixel_of(x, y))


def hover(chart, x, y):
    QTest.mouseMove(chart.canvas.viewport(), chart.pixel_of(x, y))
    QApplication.processEvents()
    return QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()


def choose(picker, text):
    picker.setCurrentText(text)
    assert picker.currentText() == text
    picker.activated.emit(picker.currentIndex())


def open_tab(page, tab):
    bar = page.tabs.tabBar()
    if tab in page.tabs.in_menu:
        page.tabs.in_menu[tab].trigger()
    else:
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(page.tabs.indexOf(tab)).center())
    QTest.qWait(1)
    return tab


def dialog_of(view):
    dialog = view.findChild(ExplanationDialog)
    assert dialog.isVisible()
    return dialog


def crowded(horizon):
    name = "<b>Move</b> everything to a supplier with a very long name & more, variant"
    options = {
        f"options.o{n}": {"name": f"{name} {n}", "moves": {"chat": {"to": "tpu", "go_live": n + 1}}}
        for n in range(18)
    }
    return case("migration", {**options, "finance.horizon_months": horizon})
