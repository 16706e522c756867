"""Exporting the workbook, against XlsxWriter alone writing as many formulas. Times are CPU times."""

import gc
import io
import os
import re
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

import tcogui
from tcogui.analysis.simulation.result import DEFAULT_DRAWS, DEFAULT_SEED
from tcogui.analysis.simulation.simulate import simulate
from tcogui.export.workbook.write import workbook_bytes
from tcogui.model.results import evaluate
from tcogui.report.risk.grounds import grounds_of

SCENARIO = Path(__file__).parents[1] / "tests/cases/large.tco"
ROUNDS, COLUMNS = 11, 61


def seconds(work: Callable[..., object], *arguments: object) -> float:
    # Or each side would pay for the garbage of the one before.
    gc.collect()
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def xlsxwriter_alone(count: int) -> None:
    """Short formulas with their values, and nothing else."""
    with xlsxwriter.Workbook(io.BytesIO(), {"in_memory": True}) as book:
        sheet, letters = book.add_worksheet(), [xl_col_to_name(at) for at in range(COLUMNS)]
        for cell in range(count):
            row, column = divmod(cell, COLUMNS)
            formula = f"=MAX(0,{letters[column]}{row + 2}*Sheet1!$B$3)"
            sheet.write_formula(row, column, formula, None, cell / 7)


def formulas_in(content: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        sheets = (name for name in archive.namelist() if re.match(r"xl/worksheets/sheet", name))
        return sum(archive.read(name).count(b"<f>") for name in sheets)


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        # Work on a second core would not count as this process's.
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    scenario = tcogui.load(SCENARIO)
    count = formulas_in(workbook_bytes(evaluate(scenario)))
    times: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        results = evaluate(scenario)
        # What the window works out by itself, after each edit.
        simulation = simulate(results, DEFAULT_DRAWS, DEFAULT_SEED)
        results.once(grounds_of)
        for name, taken in {
            "XlsxWriter alone": seconds(xlsxwriter_alone, count),
            "From nothing, as a command": seconds(lambda: workbook_bytes(evaluate(scenario))),
            "From the window": seconds(workbook_bytes, results, simulation),
            "From the window, after the Risk page": seconds(workbook_bytes, results, simulation),
        }.items():
            times.setdefault(name, []).append(taken)
    print(f"{count:,} formulas")
    for name, each in times.items():
        # Within a round, since a shared machine's speed drifts.
        pairs = zip(each, times["XlsxWriter alone"], strict=True)
        ratio = median(ours / theirs for ours, theirs in pairs)
        print(f"{name:40}{median(each):6.2f} s{ratio:6.2f} times")


if __name__ == "__main__":
    main()
