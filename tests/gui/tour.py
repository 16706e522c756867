"""Visits every page, tab and dialog, for the tests and for packaging/take_pictures.py."""

import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QTabWidget

from tcogui.catalog.books import open_book, save_book
from tcogui.catalog.updates import propose
from tcogui.gui.about import AboutDialog
from tcogui.gui.document import Document
from tcogui.gui.forms.details import DetailsDialog
from tcogui.gui.forms.estimate import EstimateDialog
from tcogui.gui.guide.alternatives import AlternativeDialog
from tcogui.gui.guide.confirm import ConfirmDialog
from tcogui.gui.guide.wizard import GuidedStart
from tcogui.gui.importing.dialog import ImportDialog
from tcogui.gui.jobs import Job
from tcogui.gui.manual import Manual
from tcogui.gui.prices.browser import CatalogBrowser
from tcogui.gui.prices.rate_dialog import RateDialog
from tcogui.gui.prices.update_dialog import UpdateDialog
from tcogui.gui.results.explanation import ExplanationDialog
from tcogui.gui.review.workbook import ReadBackDialog
from tcogui.gui.risk.what_if_dialog import WhatIfDialog
from tcogui.gui.workspace import PAGES
from tcogui.guide.alternatives import build_scenario
from tcogui.guide.answers import Alternative, Answers
from tcogui.importers.workbook import read_workbook
from tcogui.model.explain import Figure
from tcogui.scenario.editing import with_values
from tests.importers.reviewer import PRICE, overwrite_compute, reviewed

QUOTE = "Name\tProvider\tChip\tOn demand\nFirst quote\tAcme\tH100\t2.49\n=2+2\tAcme\tB200\t4.10"
_PATIENCE_S = 180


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
    scenario, results = document.scenario, document.results
    yield GuidedStart(window)
    yield AboutDialog(window)
    manual = Manual(window)
    manual.show()
    manual.go_to("guide")
    yield manual
    yield CatalogBrowser(window, document, [])
    yield ImportDialog(window, document, Path("Pasted text"), QUOTE)
    path = reviewed(folder / "reviewed.xlsx", {PRICE: 4.5}, overwrite_compute)
    yield ReadBackDialog(window, document, path, read_workbook(path))
    if results is None or not scenario.workloads:
        return
    offer_id, offer = next((k, o) for k, o in scenario.offers.items() if o.on_demand)
    yield DetailsDialog(document, f"offers.{offer_id}.on_demand", window)
    yield RateDialog(window, document, offer_id, None)
    yield EstimateDialog(document, next(iter(scenario.workloads)), [offer.accelerator], window)
    yield AlternativeDialog(document, window)
    guided = Document(build_scenario(Answers(chips=64, alternatives=(Alternative(),))), window)
    yield ConfirmDialog(guided, window)
    yield WhatIfDialog(window, document)
    dearer = with_values(scenario, {f"offers.{offer_id}.on_demand": offer.on_demand + 1})
    save_book(dearer, folder / "dearer.tcobook")
    book = open_book(folder / "dearer.tcobook")
    yield UpdateDialog(window, document, book.name, propose(scenario, book))
    explanation = ExplanationDialog(document, window)
    explanation.start_at(Figure(next(iter(results.model.options.values())).totals.total))
    yield explanation
