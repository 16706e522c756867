"""Opening each page with 1,000 rows of a list, against the same with 10.

    xvfb-run -a -s "-screen 0 1366x768x24" python benchmarks/long_pages.py [--everywhere] [LIST ...]

It takes the processor time of the interface thread, from making the page until it is painted.
"""

import argparse
import time
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from evaluation import LARGE
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QTabWidget, QWidget

import tcogui
from tcogui.gui.document import Document
from tcogui.gui.jobs import stop_all_jobs
from tcogui.gui.theme import apply_theme
from tcogui.gui.workspace import PAGES

TARGET = 2
BASE = tcogui.load(LARGE.with_name("migration.tco"))
COST = {"quantity": 1, "unit_price": 1}
TEAM = {"fte": 0.1, "yearly_cost": 1000}
CONTRACT = {"offer": "gpu", "chips": 8, "months": 12, "rate": 2}
PURCHASE = {"offer": "gpu", "chips": 8, "price": 30000, "life_months": 60}
BID = {"supplier": "Acme", "option": "move", "deal": "contracts.a", "currency": "USD", "chips": 8}
BILLED = {"accelerator": "h100", "chip_hours": 10, "cost": 40}
# Each list's row, or what makes it from its number, and the pages and tabs that show it.
LISTS: dict[str, tuple[dict[str, Any] | Callable[[int], dict[str, Any]], list[str]]] = {
    "offers": ({"accelerator": "h100", "on_demand": 4}, ["Prices"]),
    "costs": (COST, ["In place"]),
    "staff": (TEAM, ["In place"]),
    "contracts": (CONTRACT, ["In place", "Options"]),
    "purchases": (PURCHASE, ["In place", "Options"]),
    "options.stay.costs": (COST, ["Options"]),
    "options.stay.staff": (TEAM, ["Options"]),
    "options.stay.contracts": (CONTRACT, ["Options", "Results:3"]),
    "options.stay.credits": ({"offer": "gpu", "amount": 100}, ["Options"]),
    "options.stay.migration.tasks": ({"person_months": 1, "yearly_cost": 1000}, ["Options"]),
    "options.move.gates": ({"owner": "Ann"}, ["Decision:2"]),
    "record.approvers": ({"role": "CFO"}, ["Decision"]),
    "tests": ({"workload": "chat", "accelerator": "b200"}, ["Decision:3"]),
    "versions": ({"date": "2027-01-01", "scenario": BASE}, ["Decision:5"]),
    "sourcing.rounds": (
        lambda n: {"date": "2027-01-01", "bids": [{**BID, "price": 3 - n / 1000}]},
        ["Sourcing", "Sourcing:1"],
    ),
    "ranges": ({}, ["Basics", "Risk:1"]),
    "actuals": (lambda n: {**BILLED, "month": f"2027-{n % 12 + 1:02}"}, ["Results"]),
}


def document_with(key: str, rows: int) -> Document:
    row = LISTS[key][0]
    added = {f"{key}.r{n}": row(n) if callable(row) else dict(row) for n in range(rows)}
    if key == "options.stay.migration.tasks":
        added = {"options.stay.migration": {}, **added}
    if key == "ranges":
        added = {f"costs.r{n}": dict(COST) for n in range(rows)}
        added |= {f'ranges."{each}.unit_price"': {"low": 0.5, "high": 2} for each in added}
    document = Document(tcogui.with_values(BASE, added))
    document.finish_working()
    assert document.results, document.problems[0]
    return document


def made(name: str, document: Document) -> QWidget:
    page: QWidget = resolve_name(f"tcogui.gui.{PAGES[name].view}")(document)
    return page


def opening(place: str, document: Document) -> float:
    name, _, tab = place.partition(":")
    start = time.thread_time()
    page = made(name, document)
    if tab and (tabs := page.findChild(QTabWidget)):
        tabs.setCurrentIndex(int(tab))
    page.resize(870, 560)
    page.show()
    QApplication.processEvents()
    page.repaint()
    took = time.thread_time() - start
    page.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    stop_all_jobs()
    return took


def every_place(document: Document) -> list[str]:
    places = []
    for name in PAGES:
        page = made(name, document)
        tabs = page.findChild(QTabWidget)
        places += [f"{name}:{at}" for at in range(tabs.count())] if tabs else [name]
    return places


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("lists", nargs="*", default=list(LISTS))
    parser.add_argument("--everywhere", action="store_true", help="try every page and tab")
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    apply_theme(QApplication([]))
    for key in asked.lists:
        documents = [document_with(key, rows) for rows in (10, 1000)]
        stop_all_jobs()
        for place in every_place(documents[0]) if asked.everywhere else LISTS[key][1]:
            rounds = [[opening(place, each) for each in documents] for _ in range(asked.rounds)]
            few, many = map(min, zip(*rounds, strict=True))
            print(
                f"{key} on {place}: {few * 1000:.0f} ms with 10, {many * 1000:.0f} ms with 1,000, "
                f"{many / few:.2f} times{' (missed)' * (many > TARGET * few)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
