"""Evaluating after one number changes, against LibreOffice recalculating the exported workbook.

    python benchmarks/evaluation.py [SCENARIO.tco]

The two sides take turns, and each is credited with its best time, so that other work on the
machine counts against neither.
"""

import argparse
import statistics
import tempfile
import time
import zipfile
from pathlib import Path

from libreoffice import Calc

import tcogui
from tcogui.export.workbook.write import workbook_bytes
from tcogui.model.results import Results, evaluate
from tcogui.scenario.checks import find_problems
from tcogui.scenario.keys import input_at, value_at

LARGE = Path(__file__).parents[1] / "tests" / "cases" / "large.tco"
TARGET = 20
_EDITS_BETWEEN_RECALCULATIONS = 100


def formula_count(workbook: Path) -> int:
    with zipfile.ZipFile(workbook) as archive:
        sheets = [name for name in archive.namelist() if name.startswith("xl/worksheets/sheet")]
        return sum(archive.read(name).count(b"<f>") for name in sheets)


def single_edits(results: Results) -> dict[str, tcogui.Scenario]:
    """For each live input that can change, the scenario with just that changed a little."""
    scenario, edits = results.scenario, {}
    for key in results.model.variables:
        value = value_at(scenario, key)
        step = 1 if input_at(key).whole else abs(value) / 100 or 0.01
        for other in (value + step, value - step):
            changes = {key: other}
            if key.startswith("bands."):
                # The bands must still add up, so a neighbour makes up the difference.
                neighbour = (int(key.removeprefix("bands.")) + 1) % len(scenario.bands)
                changes[f"bands.{neighbour}"] = scenario.bands[neighbour] + value - other
            try:
                changed = tcogui.with_values(scenario, changes)
            except tcogui.InputError:
                continue
            if not find_problems(changed):
                edits[key] = changed
                break
    return edits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenario", nargs="?", type=Path, default=LARGE)
    parser.add_argument("--rounds", type=int, default=10)
    arguments = parser.parse_args()
    results = evaluate(tcogui.load(arguments.scenario))
    edits = single_edits(results)
    best, recalculations = dict.fromkeys(edits, float("inf")), []
    with tempfile.TemporaryDirectory() as folder:
        workbook = Path(folder) / "benchmark.xlsx"
        workbook.write_bytes(workbook_bytes(results))
        formulas = formula_count(workbook)
        with Calc(workbook) as calc:
            for turn, (key, changed) in enumerate([*edits.items()] * arguments.rounds):
                if turn % _EDITS_BETWEEN_RECALCULATIONS == 0:
                    recalculations.append(calc.recalculate())
                start = time.perf_counter()
                evaluate(changed, results)
                best[key] = min(best[key], time.perf_counter() - start)
    theirs, slowest = min(recalculations), max(best, key=best.get)
    print(f"{arguments.scenario.name}: {formulas:,} formulas")
    print(f"{len(edits)} of {len(results.model.variables)} live inputs changed, one at a time")
    print(f"{calc.version}, hard recalculation: {theirs * 1000:.1f} ms")
    for label, ours in (
        ("median", statistics.median(best.values())),
        (f"worst ({slowest})", best[slowest]),
    ):
        print(f"tcogui, {label}: {ours * 1000:.2f} ms, {theirs / ours:.1f} times as fast")
    print(
        f"Target, {TARGET} times for every input: {'met' if theirs >= TARGET * best[slowest] else 'missed'}"
    )


if __name__ == "__main__":
    main()
