"""Visits every page, tab and dialog, for the tests and for packaging/take_pictures.py."""

import contextlib
import io
import time
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QTabWidget

from tcogui.analysis.versions.snapshots import saving_version
from tcogui.catalog.books import open_book, save_book
from tcogui.catalog.speed.estimate import model_names
from tcogui.catalog.updates import propose
from tcogui.gui.about import AboutDialog
from tcogui.gui.dialogs import message_box, try_edit
from tcogui.gui.document import Document
from tcogui.gui.faults import Faults
from tcogui.gui.files.actions import FileActions
from tcogui.gui.files.autosave import Autosave
from tcogui.gui.files.recovery import Origin, RecoveryCopy
from tcogui.gui.forms.currency import CurrencyDialog
from tcogui.gui.forms.details import DetailsDialog
from tcogui.gui.forms.estimate.dialog import EstimateDialog
from tcogui.gui.forms.placement import PlacementDialog
from tcogui.gui.guide.alternatives import AlternativeDialog
from tcogui.gui.guide.confirm import ConfirmDialog
from tcogui.gui.guide.wizard import GuidedStart
from tcogui.gui.importing.dialog import ImportDialog
from tcogui.gui.importing.readback import ReadBackDialog
from tcogui.gui.jobs import Job
from tcogui.gui.manual import Manual
from tcogui.gui.pages.deals.lease import LeaseQuestions
from tcogui.gui.prices.browser import CatalogBrowser
from tcogui.gui.prices.paths import OffersDialog
from tcogui.gui.prices.rate_dialog import RateDialog
from tcogui.gui.prices.update_dialog import UpdateDialog
from tcogui.gui.results.budget.codes import CodesDialog
from tcogui.gui.results.explanation import ExplanationDialog
from tcogui.gui.risk.what_ifs.dialog import WhatIfDialog
from tcogui.gui.start import StartPage
from tcogui.gui.waiting import WaitDialog
from tcogui.gui.workspace import PAGES
from tcogui.guide.answers import Alternative, Answers
from tcogui.importers.readback.changes import read_workbook
from tcogui.model.explain import Figure
from tcogui.report.budget.flat import accounts_in_use
from tcogui.scenario import files
from tcogui.scenario.editing import adding, duplicating, with_values
from tcogui.start.comparison import compare
from tests.importers.readback.reviewer import PRICE, overwrite_and_comment, reviewed

QUOTE = "Name\tProvider\tChip\tOn demand\nFirst quote\tAcme\tH100\t2.49\n=2+2\tAcme\tB200\t4.10"
_PATIENCE_S = 180
_SHARED = Path("/Finance/Planning and analysis/Infrastructure/Accelerators")


def pause(milliseconds):
    # QTest.qWait holds Python's lock, which starves the workers.
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def settle(widget):
    """Wait for its background work."""
    deadline = time.monotonic() + _PATIENCE_S
    pause(20)
    while any(job.running for job in widget.findChildren(Job)):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{widget.windowTitle()} is still working")
        pause(20)
    pause(20)


def pages(window):
    """Shows each in turn, and yields its name."""
    for name in PAGES:
        tabs = window.workspace.show_page(name).findChild(QTabWidget)
        pause(1)
        if tabs is None or not tabs.isVisible():
            yield name, window
            continue
        for place in range(tabs.count()):
            tabs.setCurrentIndex(place)
            yield f"{name} {tabs.tabText(place)}", window
        tabs.setCurrentIndex(0)
    window.workspace.show_page("Basics")
    panel = window.workspace.panel
    panel.tabs.setCurrentWidget(panel.sliders)
    yield "Sliders", window
    panel.tabs.setCurrentIndex(0)


def dialogs(window, folder):
    for dialog in _dialogs(window, window.document, folder):
        name = type(dialog).__name__
        dialog.show()
        if isinstance(dialog, GuidedStart):
            for place in range(dialog.pages.count()):
                dialog._turn_to(place)
                yield f"{name} {place + 1}", dialog
        else:
            yield name, dialog
        dialog.reject()
        dialog.deleteLater()


def _dialogs(window, document, folder):
    document.finish_working()
    scenario, results = document.scenario, document.results
    yield GuidedStart(window)
    yield AboutDialog(window)
    manual = Manual(window)
    manual.show()
    manual.go_to("contents")
    yield manual
    browser = CatalogBrowser(window, document, [])
    browser.table.selectRow(1)
    yield browser
    yield WaitDialog(window, "Read back a workbook", "Reading the workbook…")
    yield ImportDialog(window, document, Path("Pasted text"), QUOTE)
    path = reviewed(folder / "reviewed.xlsx", {PRICE: 4.5}, overwrite_and_comment)
    yield ReadBackDialog(window, document, path, read_workbook(path))
    if results is None or not scenario.workloads:
        return
    offer_id, offer = next((k, o) for k, o in scenario.offers.items() if o.on_demand)
    yield DetailsDialog(document, f"offers.{offer_id}.on_demand", window)
    yield RateDialog(window, document, offer_id, None)
    yield OffersDialog(window, scenario, offer_id)
    yield CurrencyDialog(document, "CHF", window)
    workload = next(iter(scenario.workloads))
    yield PlacementDialog(
        window, scenario, duplicating(scenario, f"workloads.{workload}"), workload
    )
    chips = [each.accelerator for each in scenario.offers.values()]
    estimate = EstimateDialog(document, next(iter(scenario.workloads)), chips, window)
    estimate.form.editors["model"].setCurrentText(model_names()[0])
    yield estimate
    yield AlternativeDialog(document, window)
    for contract in list(scenario.rows("contracts"))[:1]:
        yield LeaseQuestions(window, document, contract)
    guided = Document(compare(Answers(chips=64, alternatives=(Alternative(),))).scenario, window)
    yield ConfirmDialog(guided, window)
    yield WhatIfDialog(window, document)
    yield CodesDialog(window, document, accounts_in_use(results))
    dearer = with_values(scenario, {f"offers.{offer_id}.on_demand": offer.on_demand + 1})
    save_book(dearer, folder / "dearer.tcobook")
    book = open_book(folder / "dearer.tcobook")
    yield UpdateDialog(window, document, book.name, propose(scenario, book))
    explanation = ExplanationDialog(document, window)
    explanation.start_at(Figure(next(iter(results.model.options.values())).totals.total))
    yield explanation


def popups(window):
    """The lists and menus that open over the window."""
    document, workspace = window.document, window.workspace
    last = list(document.scenario.options)[-1]
    unfinished = adding(document.scenario, f"options.{last}.purchases", "New servers")[1]
    for name, changes in (("fix", unfinished), ("check", {"finance.horizon_months": 120})):
        with _edited(document, changes):
            window.findings.button.click()
            yield from _popup(f"Things to {name}")
    for name, words in (("Search", "month"), ("Search in vain", "zebra")):
        QTest.keyClicks(window.search, words)
        yield from _popup(name)
        window.search.clear()
    workspace.show_page("Basics").form.field("baseline").editor.showPopup()
    yield from _popup("List of baselines")
    table = workspace.show_page("Prices").table
    if table.prices.rows:
        table.go_to(table.prices.rows[0], "accelerator")
        table.edit(table.currentIndex())
        table.indexWidget(table.currentIndex()).completer().complete()
        yield from _popup("List of chips")
        table.commit_editor()
    cell_menu = QMenu(table)
    cell_menu.addActions(table.actions())
    for name, menu in (
        ("prices", cell_menu),
        ("file", window.menuBar().actions()[0].menu()),
        ("workloads", workspace.show_page("Workloads").add_button.menu()),
        ("options", workspace.show_page("Options").add_button.menu()),
    ):
        menu.popup(window.pos())
        yield from _popup(f"Menu of {name}")


def _popup(name):
    if popup := QApplication.activePopupWidget():
        yield name, popup
        popup.hide()


@contextlib.contextmanager
def _edited(document, changes):
    before = document.undo_stack.index()
    document.edit(changes, "Tour")
    document.finish_working()
    yield
    document.undo_stack.setIndex(before)
    document.finish_working()


def after_some_work(window):
    """The views that a new user finds empty."""
    document = window.document
    with _edited(document, saving_version(document.scenario, "As sent to the CFO in March")):
        document.edit({"finance.discount_rate": 0.12}, "Tour")
        document.edit(saving_version(document.scenario, "With treasury's discount rate"), "Tour")
        document.edit({"finance.horizon_months": 60, "finance.wage_growth": 0.04}, "Tour")
        document.finish_working()
        window.workspace.reveal("versions")
        yield "Saved versions", window
    QSettings().setValue("recent", [str(_SHARED / f"Budget {n}.tco") for n in range(2024, 2030)])
    start = StartPage(window.files)
    start.resize(window.centralWidget().size())
    start.show()
    yield "Recent files", start
    start.close()


def messages(window, folder):
    """The longest message boxes, with the words that the product itself puts in them."""
    for name, provoke in (
        ("Changed outside", _change_outside),
        ("Recovery", _leave_a_copy),
        ("Fault", _raise_a_fault),
        ("Refused", _make_bad_edits),
    ):
        document = Document(window.document.scenario, window)
        with patch("tcogui.gui.dialogs.ask", side_effect=_escaping) as ask:
            provoke(window, document, folder)
        box = message_box(*ask.call_args.args, **ask.call_args.kwargs)
        box.show()
        yield f"Message {name}", box
        box.escapeButton().click()


def _escaping(*words, escape=""):
    return escape or words[-1]


def _change_outside(window, document, folder):
    path, actions = folder / "Accelerator budget.tco", FileActions(window, document, lambda: True)
    files.save(document.scenario, path)
    actions.open(path)
    files.save(with_values(document.scenario, {"title": "Theirs"}), path)
    actions.save()


def _leave_a_copy(window, document, folder):
    copy = RecoveryCopy(folder / "recovery")
    copy.write(document.scenario, Origin(_SHARED / "Accelerator budget.tco"))
    copy.release()
    with patch("tcogui.gui.files.autosave.data_folder", return_value=folder):
        autosave = Autosave(window, document, FileActions(window, document, lambda: True))
    autosave.offer_recovery()
    autosave.stop(discard=True)


def _raise_a_fault(window, document, folder):
    with contextlib.redirect_stderr(io.StringIO()):
        Faults(window, lambda: True, document.notice.emit).report(RuntimeError())
    pause(20)


def _make_bad_edits(window, document, folder):
    changes = {f"options.{key}.migration.contingency": -1 for key in document.scenario.options}
    try_edit(window, document, changes, "Tour")
