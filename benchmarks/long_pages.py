"""Opening the In place page with 1,000 rows, against the same with 10.

xvfb-run -s "-screen 0 1366x768x24" python benchmarks/long_pages.py
"""

import time

from evaluation import LARGE
from PySide6.QtWidgets import QApplication

import tcogui
from tcogui.gui.document import Document
from tcogui.gui.pages.in_place import InPlacePage
from tcogui.gui.theme import apply_theme

ROUNDS = 9


def opening(document: Document) -> float:
    start = time.perf_counter()
    page = InPlacePage(document)
    page.resize(870, 560)
    page.show()
    QApplication.processEvents()
    page.repaint()
    took = time.perf_counter() - start
    page.close()
    return took


def main() -> None:
    apply_theme(QApplication([]))
    documents = {}
    for rows in (10, 1000):
        costs = {f"c{number}": {"quantity": number, "unit_price": 1} for number in range(rows)}
        documents[rows] = Document(tcogui.with_values(tcogui.load(LARGE), {"costs": costs}))
        documents[rows].finish_working()
    rounds = [[opening(document) for document in documents.values()] for _ in range(ROUNDS)]
    few, many = map(min, zip(*rounds, strict=True))
    print(f"10 rows: {few * 1000:.0f} ms. 1,000 rows: {many * 1000:.0f} ms, {many / few:.2f} times")


if __name__ == "__main__":
    main()
