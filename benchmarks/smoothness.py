"""The longest stall of the interface thread after an edit, with and without a full pricing table.

    xvfb-run -a -s "-screen 0 1366x768x24" python benchmarks/smoothness.py [SCENARIO.tco]

Two windows take turns, and each is credited with its best round. A stall is the edit with its
redrawing, or any later turn of the event loop while background work comes in.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QStandardPaths
from PySide6.QtWidgets import QApplication

import tcogui
from tcogui.gui.application import make_application
from tcogui.gui.jobs import stop_all_jobs
from tcogui.gui.prices.grid import PriceGrid, pasted_rows
from tcogui.gui.window import MainWindow
from tcogui.gui.workspace import PAGES
from tcogui.scenario.editing import Changes, adding
from tcogui.scenario.schema import MOST_OFFERS

LARGE = Path(__file__).parents[1] / "tests" / "cases" / "large.tco"
PASTED = 50


def with_full_table(scenario: tcogui.Scenario) -> tcogui.Scenario:
    """As many rows as leave room for the paste, which brings it to the limit."""
    chips = ("h100_sxm", "b200", "tpu_v6e", "trainium2")
    rows = {
        f"offers.row{row}": {
            "name": f"Row {row}",
            "provider": f"Supplier {row % 40}",
            "accelerator": chips[row % len(chips)],
            "on_demand": 2 + row / 1000,
            "commit_1y": 1 + row / 1000,
        }
        for row in range(MOST_OFFERS - PASTED - len(scenario.offers))
    }
    sources = {f'sources."{key}.on_demand"': {"note": "A price list"} for key in rows}
    return tcogui.with_values(scenario, rows | sources)


def pasting(scenario: tcogui.Scenario) -> Changes:
    block = "\n".join(f"Pasted {row}\tAcme\tH100 SXM\t8\tUSD\t3.{row}" for row in range(PASTED))
    rows, _, grid = pasted_rows(PriceGrid(scenario), block, 0)
    return grid.entering([(None, row) for row in rows])


def edits(turn: int) -> dict[str, Callable[[tcogui.Scenario], Changes]]:
    def option(scenario: tcogui.Scenario) -> str:
        return f"options.{list(scenario.options)[-1]}"

    text = f"Text {turn}"
    return {
        "number": lambda _: {"finance.hours_per_month": 700 + (turn + 1) / 1000},
        "title": lambda _: {"title": text},
        "note": lambda _: {"notes": text},
        "gate": lambda s: {f"{option(s)}.gates.legal": {"name": "Legal", "evidence": text}},
        "rename": lambda s: {f"{option(s)}.name": text},
        "price row": lambda s: adding(s, "offers", "New offer")[1],
        "cost row": lambda s: adding(s, "costs", "New cost", once=100)[1],
        "paste": pasting,
    }


def open_window(scenario: tcogui.Scenario) -> MainWindow:
    window = MainWindow()
    window.show()
    window.document.open(scenario)
    return window


def turn_the_loop() -> None:
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def longest_stall(window: MainWindow, edit, clock: Callable[[], float], watch: float) -> float:
    document, before = window.document, window.document.scenario
    start = clock()
    document.edit(edit(before), "Benchmark")
    turn_the_loop()
    longest, until = clock() - start, time.perf_counter() + watch
    while time.perf_counter() < until or document.working:
        time.sleep(0.005)
        start = clock()
        turn_the_loop()
        longest = max(longest, clock() - start)
    assert document.results and document.results.scenario is document.scenario is not before
    document.undo_stack.undo()
    while document.working:
        time.sleep(0.005)
        turn_the_loop()
    turn_the_loop()
    return longest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenario", nargs="?", type=Path, default=LARGE)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--pages", nargs="+", choices=PAGES, default=list(PAGES))
    parser.add_argument("--watch", type=float, default=0.4, help="seconds after each edit")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    arguments = parser.parse_args()
    clock = time.thread_time if arguments.cpu else time.perf_counter
    QStandardPaths.setTestModeEnabled(True)
    make_application()
    scenario = tcogui.load(arguments.scenario)
    windows = [open_window(scenario), open_window(with_full_table(scenario))]
    print(f"{arguments.scenario.name}: longest stall in ms, as it is / with a full pricing table")
    print(f"{'':10}", *(f"{name:>9}" for name in edits(0)))
    ratios = []
    for page in arguments.pages:
        best = {name: [float("inf")] * 2 for name in edits(0)}
        for turn in range(arguments.rounds):
            for side, window in enumerate(windows):
                window.workspace.show_page(page)
                window.raise_()
                turn_the_loop()
                for name, edit in edits(turn).items():
                    stall = longest_stall(window, edit, clock, arguments.watch)
                    best[name][side] = min(best[name][side], stall)
                window.document.simulator.cancel()
        cells = (f"{plain * 1000:.0f}/{full * 1000:.0f}" for plain, full in best.values())
        print(f"{page:10}", *(f"{cell:>9}" for cell in cells), flush=True)
        ratios += [(full / plain, name, page) for name, (plain, full) in best.items()]
    ratios.sort()
    for label, (ratio, name, page) in (("median", ratios[len(ratios) // 2]), ("worst", ratios[-1])):
        print(f"The full table, {label}: {ratio:.1f} times as long ({name}, on {page})")
    stop_all_jobs()


if __name__ == "__main__":
    main()
