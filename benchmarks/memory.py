"""Memory over 1,000 edits of numbers and structure, while going from page to page. Linux only.

    xvfb-run -a -s "-screen 0 1366x768x24" python benchmarks/memory.py [SCENARIO.tco]

Nothing here collects garbage or clears the undo history: it is the application as it runs.
"""

import argparse
import gc
import re
import statistics
import time
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QApplication
from smoothness import LARGE, edits, open_window, turn_the_loop, with_full_table

import tcogui
from tcogui.gui.application import make_application
from tcogui.gui.jobs import stop_all_jobs
from tcogui.gui.workspace import PAGES
from tcogui.scenario.editing import removing

KINDS = ("number", "title", "number", "rename", "number", "cost row", "gate", "price row")
# One visit to every page, with each kind of edit on each.
LAP = len(PAGES) * (len(KINDS) + 2)


def resident_megabytes() -> float:
    return int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def pause(seconds: float) -> None:
    until = time.perf_counter() + seconds
    while time.perf_counter() < until:
        time.sleep(0.005)
        turn_the_loop()


def lap(window, first: int) -> float:
    document, sizes = window.document, []
    for page in PAGES:
        window.workspace.show_page(page)
        for kind in (*KINDS, "costs", "offers"):
            scenario = document.scenario
            if kind in KINDS:
                changes = edits(first + len(sizes))[kind](scenario)
            else:
                changes = removing(scenario, f"{kind}.{list(getattr(scenario, kind))[-1]}")
            document.edit(changes, "Benchmark")
            assert document.scenario is not scenario
            turn_the_loop()
            while document.working:
                time.sleep(0.005)
                turn_the_loop()
            assert document.results
            sizes.append(resident_megabytes())
        if page == "Risk":
            # Simulations wait for a pause in the typing. Every lap should pay for one.
            pause(3)
    return statistics.median(sizes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenario", nargs="?", type=Path, default=LARGE)
    parser.add_argument("--edits", type=int, default=1000)
    parser.add_argument("--full-table", action="store_true", help="with 5,000 price rows")
    arguments = parser.parse_args()
    QStandardPaths.setTestModeEnabled(True)
    make_application()
    scenario = tcogui.load(arguments.scenario)
    window = open_window(with_full_table(scenario) if arguments.full_table else scenario)
    # The first lap makes the pages.
    lap(window, 0)
    sizes = []
    for done in range(LAP, arguments.edits + 2 * LAP, LAP):
        sizes.append(lap(window, done))
        print(
            f"{done - LAP:5} edits: {sizes[-1]:.0f} MB, {len(QApplication.allWidgets()):,} widgets, "
            f"{len(gc.get_objects()):,} Python objects",
            flush=True,
        )
    print(f"The last lap against the first: {sizes[-1] / sizes[0]:.2f} times the memory")
    stop_all_jobs()


if __name__ == "__main__":
    main()
