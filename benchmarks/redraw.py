"""From a typed edit to redrawn charts, against LibreOffice's recalculation alone.

xvfb-run -s "-screen 0 1366x768x24" python benchmarks/redraw.py
"""

import statistics
import tempfile
import time
from pathlib import Path

from evaluation import LARGE, formula_count
from libreoffice import Calc
from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import tcogui
from tcogui.gui.theme import apply_theme
from tcogui.gui.window import MainWindow

EDITS = {
    "finance.hours_per_month": ("720", "730"),
    "workloads.chat.growth": ("30%", "40%"),
    "options.tpu.moves.chat.go_live": ("Mar 2028", "Nov 2027"),
}
ROUNDS = 15


def timed(window: MainWindow, act) -> float:
    start = time.perf_counter()
    act()
    QApplication.processEvents()
    window.repaint()
    return time.perf_counter() - start


def main() -> None:
    QStandardPaths.setTestModeEnabled(True)
    application = QApplication([])
    apply_theme(application)
    window = MainWindow()
    window.show()
    window.document.open(tcogui.load(LARGE))
    window.document.finish_working()
    ours: dict[str, list[float]] = {}
    theirs = []
    with tempfile.TemporaryDirectory() as folder:
        workbook = Path(folder) / "large.xlsx"
        tcogui.export_workbook(window.document.scenario, workbook)
        print(f"{LARGE.name}: {formula_count(workbook):,} formulas")
        with Calc(workbook) as calc:
            for turn in range(ROUNDS):
                theirs.append(calc.recalculate())
                for key, texts in EDITS.items():
                    window.workspace.reveal(key)
                    editor = window.workspace.stack.currentWidget().form.field(key).editor
                    editor.setText(texts[turn % 2])
                    QTest.qWait(20)
                    before = window.document.results
                    took = timed(window, lambda e=editor: QTest.keyClick(e, Qt.Key.Key_Return))
                    assert window.document.results and window.document.results is not before
                    ours.setdefault(key, []).append(took)
                window.workspace.show_page("Results")
                QTest.qWait(20)
                history = window.document.undo_stack
                ours.setdefault("undo on the Results page", []).append(timed(window, history.undo))
                history.redo()
    recalculation = statistics.median(theirs)
    print(f"{calc.version}, hard recalculation: {recalculation * 1000:.0f} ms")
    for edit, times in ours.items():
        median = statistics.median(times)
        print(f"{edit}: {median * 1000:.0f} ms, {recalculation / median:.1f} times as fast")


if __name__ == "__main__":
    main()
